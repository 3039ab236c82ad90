//! The list of commands, and the way from `main` to each.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use rectangles_base::{Activity, Error, Notice, Result};
use rectangles_bots::Resolver;
use rectangles_sim::recipe::Registry;

use super::{
    Context, bots, check, duel, matches, measure, merge, new_bot, output, play, progress, puzzles, replay, report,
    serve, similar, sweep, tournament, tune, watch,
};

/// A bot arena: teams of robots paint a grid and score by closing rectangles.
///
/// With no command it opens the window on a match, or plays that match in the terminal if there is no display.
#[derive(Parser)]
#[command(
    name = "rectangles",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  rectangles play mondrian diamond
  rectangles watch mondrian chaser --vision 4
  rectangles tournament mondrian diamond chaser --games 200"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print JSON, one object a line, and nothing else
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Watch(watch::Args),
    Play(play::Args),
    Replay(replay::Args),
    Bots(bots::Args),
    NewBot(new_bot::Args),
    Check(check::Args),
    Serve(serve::Args),
    Tournament(tournament::Args),
    Duel(duel::Args),
    Sweep(sweep::Args),
    Tune(tune::Args),
    Measure(measure::Args),
    Report(report::Args),
    Matches(matches::Args),
    Merge(merge::Args),
    Similar(similar::Args),
    #[cfg(feature = "league")]
    #[command(subcommand)]
    League(super::league::Command),
    #[cfg(feature = "league")]
    Submit(super::submit::Args),
    #[cfg(not(feature = "league"))]
    #[command(hide = true, alias = "submit")]
    League {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        _words: Vec<String>,
    },
    #[command(subcommand)]
    Boxoff(puzzles::boxoff::Command),
    #[command(subcommand)]
    Peg(puzzles::peg::Command),
    #[command(subcommand)]
    Virus(puzzles::virus::Command),
    #[command(subcommand)]
    MicroRobots(puzzles::micro_robots::Command),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  rectangles completions bash > ~/.local/share/bash-completion/completions/rectangles"
    )]
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}

/// Runs the `rectangles` command line, with these strategies in it. Return the result from `main`.
pub fn run(registry: Registry) -> ExitCode {
    ExitCode::from(run_words(registry, std::env::args_os().collect()))
}

/// Runs a command line whose first word is the program, and returns the exit code.
#[doc(hidden)]
pub fn run_words(registry: Registry, words: Vec<OsString>) -> u8 {
    let cli = Cli::parse_from(words);
    let context = Context { resolver: Resolver::new(registry, &crate::shipped::KITS), json: cli.json };
    Notice::listen(|notice, text| match notice {
        Notice::Note => output::note(text),
        Notice::Warning => output::warn(text),
    });

    // Whatever takes long shows at least this. A command that has more to say starts an activity of its own.
    let activity = cli.command.as_ref().is_some_and(Command::shows_progress).then(|| Activity::start("Working"));
    if activity.is_some() {
        progress::show();
    }
    let result = dispatch(cli.command, &context);
    progress::hidden(|| drop(activity));

    match result {
        Ok(()) => 0,
        Err(error) => {
            if error != Error::OutputClosed {
                output::error(&error);
            }
            error.exit_code()
        }
    }
}

impl Command {
    /// Some commands last for as long as their user likes, or have standard error for a log.
    fn shows_progress(&self) -> bool {
        #[cfg(feature = "league")]
        if matches!(self, Self::League(super::league::Command::Serve(_))) {
            return false;
        }
        !matches!(self, Self::Watch(_) | Self::Serve(_) | Self::Play(play::Args { logs: true, .. }))
    }
}

fn dispatch(command: Option<Command>, context: &Context) -> Result<()> {
    match command {
        None => watch::run_default(context),
        Some(Command::Watch(args)) => watch::run(args, context),
        Some(Command::Play(args)) => play::run(args, context),
        Some(Command::Replay(args)) => replay::run(args, context),
        Some(Command::Bots(args)) => bots::run(args, context),
        Some(Command::NewBot(args)) => new_bot::run(args, context),
        Some(Command::Check(args)) => check::run(args, context),
        Some(Command::Serve(args)) => serve::run(args, context),
        Some(Command::Tournament(args)) => tournament::run(args, context),
        Some(Command::Duel(args)) => duel::run(args, context),
        Some(Command::Sweep(args)) => sweep::run(args, context),
        Some(Command::Tune(args)) => tune::run(args, context),
        Some(Command::Similar(args)) => similar::run(args, context),
        Some(Command::Measure(args)) => measure::run(args, context),
        Some(Command::Report(args)) => report::run(args, context),
        Some(Command::Matches(args)) => matches::run(args, context),
        Some(Command::Boxoff(command)) => puzzles::boxoff::run(command, context.json),
        Some(Command::Peg(command)) => puzzles::peg::run(command, context.json),
        Some(Command::MicroRobots(command)) => puzzles::micro_robots::run(command, context.json),
        Some(Command::Virus(command)) => puzzles::virus::run(command, context.json),
        Some(Command::Merge(args)) => merge::run(args, context),
        #[cfg(feature = "league")]
        Some(Command::League(command)) => super::league::run(command, context),
        #[cfg(feature = "league")]
        Some(Command::Submit(args)) => super::submit::run(args, context),
        #[cfg(not(feature = "league"))]
        Some(Command::League { .. }) => {
            Err(Error::Input("this program was built without the league; add `--features league`".to_owned()))
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rectangles", &mut script);
            output::say(String::from_utf8_lossy(&script))
        }
    }
}
