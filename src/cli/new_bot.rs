//! `rectangles new-bot`

use std::path::PathBuf;

use rectangles_base::{Result, printable};
use rectangles_tournament::scenario::command_line;
use serde_json::json;

use super::{Context, output};
use crate::scaffold::{Language, scaffold};

/// Write a bot that plays at once, for you to improve
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles new-bot my_bot --lang python
  rectangles new-bot MyBot --lang java
  rectangles new-bot my-bot --lang rust --source ~/src/rectangles")]
pub struct Args {
    /// Its name, with a folder in front if it is not for the current one
    name: PathBuf,
    /// What it is written in
    #[arg(long, default_value = "python", ignore_case = true)]
    lang: Language,
    /// For Rust: the folder or git URL of Rectangles [default: where this program was built]
    #[arg(long, value_name = "PATH|URL")]
    source: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let made = scaffold(&args.name, args.lang, args.source.as_deref())?;
    let files: Vec<String> = made.files.iter().map(|file| file.display().to_string()).collect();
    let play = command_line("play", &[made.spec.clone(), "diamond".to_owned()]);
    if context.json {
        return output::json(&json!({"bot": made.spec, "files": files, "next": play}));
    }

    let written = printable(&files.join(", "));
    let wait = if args.lang == Language::Rust { " (the first build takes about a minute)" } else { "" };
    output::say(format!("Wrote {written}.\n\nPlay it{wait}:\n  {play}"))?;

    let source = printable(&files[0]);
    let check = command_line("check", &[made.spec]);
    output::say(format!("\nThen edit {source}, and test it:\n  {check}"))
}
