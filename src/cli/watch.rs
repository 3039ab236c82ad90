//! `rectangles watch`, and the bare command.

use crate::shipped::SCENARIOS;
use std::path::Path;

use super::args::RuleArgs;
use super::{Context, output, play};
use crate::shipped::DEFAULT_SCENARIO;
use crate::shipped::puzzle_example;
use crate::start::Start;
use rectangles_base::{Error, Result};
use rectangles_puzzles::AnySession;

/// Open the window on a match, a scenario, a replay, a results file or a puzzle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles watch mondrian chaser --vision 4
  rectangles watch you diamond --robots 3
  rectangles watch gallery
  rectangles watch match.json
  rectangles watch class.db --match 17
  rectangles watch boxoff
  rectangles watch peg:triangle5
  rectangles watch virus board.txt")]
pub struct Args {
    /// The bots in seat order, or one scenario, replay, results file or puzzle (boxoff, peg, virus, micro-robots)
    #[arg(value_name = "BOT|FILE")]
    bots: Vec<String>,
    /// Which match of a results file
    #[arg(long = "match", value_name = "N")]
    index: Option<u64>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let words = if args.bots.is_empty() { vec![DEFAULT_SCENARIO.to_owned()] } else { args.bots };
    let start = match &words[..] {
        [file] if args.index.is_some() || Start::is_stored(Path::new(file)) => {
            Start::stored(Path::new(file), args.index)?
        }
        _ => match AnySession::find(&words, puzzle_example)? {
            Some(game) => Start::Puzzle(Box::new(game)),
            None => Start::checked(args.rules.scenario(&words)?, &context.resolver)?,
        },
    };
    let rerun_note = match &start {
        Start::Rerun(scenario) => format!("\n{}", Start::how_to_rerun(scenario)),
        _ => String::new(),
    };
    open(context, start).map_err(|reason| {
        Error::Failed(format!("cannot open the window: {reason}. `rectangles play` needs none.{rerun_note}"))
    })
}

pub fn run_default(context: &Context) -> Result<()> {
    let words = vec![DEFAULT_SCENARIO.to_owned()];
    let Err(reason) = open(context, Start::checked(SCENARIOS.from_words(&words)?, &context.resolver)?) else {
        return Ok(());
    };
    output::note(format!("No window: {reason}. Here is the match in the terminal."));
    play::run(play::Args { bots: words, ..play::Args::default() }, context)
}

#[cfg(feature = "viewer")]
fn open(context: &Context, start: Start) -> Result<(), String> {
    crate::viewer::open(context.resolver.clone(), start)
}

#[cfg(not(feature = "viewer"))]
fn open(_: &Context, _: Start) -> Result<(), String> {
    Err("this build has no display support (build without --no-default-features)".to_owned())
}
