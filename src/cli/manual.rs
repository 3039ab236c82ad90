//! Writes the manual's page of commands from their help, so that the two cannot differ.

use std::fmt::Write;

use clap::{Arg, Args, Command, CommandFactory};

use super::args::RuleArgs;
use super::dispatch::Cli;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference/commands.md");
const INTRODUCTION: &str = "\
# Commands

This page has the help of every command. `rectangles COMMAND --help` prints the same in a terminal. With no command,
`rectangles` opens the window on a match, or plays that match in the terminal if there is no display.

Every command takes `--json`, which prints [one JSON object a line](files.md#json-and-exit-codes). A BOT is
[a name, a file or a command](bots.md#naming-a-bot).
";

fn page() -> String {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let mut shared = RuleArgs::augment_args(Command::new("shared"));
    shared.build();
    let shared_rows = rows_of(&shared);

    let mut text = format!("{INTRODUCTION}\n| Command | What it does |\n|---|---|\n");
    for command in root.get_subcommands() {
        let name = command.get_name();
        _ = writeln!(text, "| [`{name}`](#{name}) | {} |", command.get_about().unwrap_or_default());
    }
    text += "\n## Flags for matches\n\nThe commands that play matches take these flags.\n";
    write_table(&mut text, &shared_rows);
    for command in root.get_subcommands() {
        write_command(&mut text, command, &shared_rows);
    }
    text
}

fn write_command(text: &mut String, command: &Command, shared_rows: &[String]) {
    let name = command.get_bin_name().unwrap_or_default().trim_start_matches("rectangles ");
    let level = "#".repeat(1 + name.split(' ').count());
    let about = command.get_long_about().or(command.get_about()).unwrap_or_default().to_string();
    _ = writeln!(text, "\n{level} `{name}`\n\n{}.", about.trim_end_matches('.').replacen("\n\n", ".\n\n", 1));
    if let Some(help) = command.get_after_help().map(ToString::to_string) {
        let examples: Vec<&str> = help.lines().filter_map(|line| line.strip_prefix("  ")).collect();
        _ = writeln!(text, "\n```sh\n{}\n```", examples.join("\n"));
    }

    let mut rows = rows_of(command);
    let plays_matches = command.get_arguments().any(|arg| arg.get_id() == "move_ms");
    if plays_matches {
        rows.retain(|row| !shared_rows.contains(row));
    }
    write_table(text, &rows);
    if plays_matches {
        *text += "\nIt also takes the [flags for matches](#flags-for-matches).\n";
    }
    for inner in command.get_subcommands().filter(|inner| inner.get_name() != "help") {
        write_command(text, inner, shared_rows);
    }
}

fn write_table(text: &mut String, rows: &[String]) {
    if !rows.is_empty() {
        _ = writeln!(text, "\n| Argument | Meaning |\n|---|---|\n{}", rows.join("\n"));
    }
}

fn rows_of(command: &Command) -> Vec<String> {
    let is_listed = |arg: &&Arg| !arg.is_hide_set() && !["help", "json"].contains(&arg.get_id().as_str());
    command.get_arguments().filter(is_listed).map(row).collect()
}

fn row(arg: &Arg) -> String {
    let mut meaning = arg.get_help().unwrap_or_else(|| panic!("{arg} has no help")).to_string();
    if arg.get_action().takes_values() {
        let choices = Vec::from_iter(arg.get_possible_values().iter().map(|value| format!("`{}`", value.get_name())));
        let defaults = Vec::from_iter(arg.get_default_values().iter().map(|value| value.to_string_lossy()));
        if !choices.is_empty() {
            meaning += &format!(": {}", choices.join(", "));
        }
        if !defaults.is_empty() {
            meaning += &format!(" [default: {}]", defaults.join(","));
        }
    }
    format!("| `{}` | {} |", arg.to_string().replace('|', "\\|"), meaning.replace('|', "\\|"))
}

#[test]
fn the_page_of_commands_is_their_help() {
    if std::env::var_os("RECTANGLES_WRITE_DOCS").is_some() {
        std::fs::write(PAGE, page()).unwrap();
    }
    let written = std::fs::read_to_string(PAGE).unwrap();
    assert!(written.lines().eq(page().lines()), "run this test with RECTANGLES_WRITE_DOCS=1 to update {PAGE}");
}
