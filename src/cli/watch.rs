//! `rectangles watch`, and the bare command.

use std::path::Path;

use rectangles_base::{Error, Result, same_name};
use rectangles_bots::Resolver;
use rectangles_puzzles::{AnySession, Kind};

use super::args::RuleArgs;
use super::{Context, output, play};
use crate::shipped::{DEFAULT_SCENARIO, SCENARIOS, puzzle_example};
use crate::start::{Origin, Start, WindowEnd, has_extension};

/// Open the window on a match, a scenario, a replay, a results file or a puzzle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles watch mondrian chaser --vision 4
  rectangles watch you diamond --robots 3
  rectangles watch gallery
  rectangles watch match.json
  rectangles watch class.db --match 17
  rectangles watch class.db --present
  rectangles watch boxoff
  rectangles watch peg:triangle5
  rectangles watch virus board.txt")]
pub struct Args {
    /// The bots in seat order, or one scenario, replay, results file or puzzle (boxoff, peg, virus, micro-robots)
    #[arg(value_name = "BOT|FILE")]
    bots: Vec<String>,
    /// The number of the match, if the file is a results file
    #[arg(long = "match", value_name = "N")]
    index: Option<u64>,
    /// Fill the screen and play match after match, for an audience
    #[arg(long)]
    present: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    // The sandbox holds for all that the window opens later, too.
    let limits = &args.rules.limits;
    let resolver = Resolver {
        sandbox: limits.sandbox(),
        memory_mb: limits.memory_mb,
        python: limits.python.map(Path::to_owned),
        ..context.resolver.clone()
    };
    let context = &Context { resolver, json: context.json };
    let is_presenting = args.present;
    let start = choose_start(args, context)?;
    let rerun_note = match &start {
        Start::Rerun(scenario) => format!("\n{}", Start::how_to_rerun(scenario)),
        _ => String::new(),
    };
    open_or(context, start, is_presenting, |reason| {
        Err(Error::Failed(format!("cannot open the window: {reason}. `rectangles play` works without it.{rerun_note}")))
    })
}

pub fn run_default(context: &Context) -> Result<()> {
    let words = vec![DEFAULT_SCENARIO.to_owned()];
    let start = Start::checked(SCENARIOS.from_words(&words)?, Origin::File, &context.resolver)?;
    open_or(context, start, false, |reason| {
        output::note(format!("No window: {reason}. Here is the match in the terminal."));
        play::run(play::Args { bots: words, ..play::Args::default() }, context)
    })
}

fn choose_start(args: Args, context: &Context) -> Result<Start> {
    let words = if args.bots.is_empty() { vec![DEFAULT_SCENARIO.to_owned()] } else { args.bots };
    if let [word] = &words[..]
        && (args.index.is_some() || Start::is_stored(Path::new(word)))
    {
        return Start::stored(Path::new(word), args.index);
    }
    if let [word] = &words[..]
        && let Some(kind) = Kind::ALL.into_iter().find(|kind| same_name(kind.name(), word))
    {
        return Ok(Start::PuzzleInProgress(kind));
    }
    if let Some(game) = AnySession::find(&words, puzzle_example)? {
        return Ok(Start::Puzzle(Box::new(game)));
    }
    let is_file =
        matches!(&words[..], [word] if has_extension(Path::new(word), "ron") || SCENARIOS.find(word)?.is_some());
    let origin = if is_file { Origin::File } else { Origin::User };
    Start::checked(args.rules.scenario(&words)?, origin, &context.resolver)
}

/// Runs the window, or else `without_window` with the reason why there is none.
fn open_or(
    context: &Context,
    start: Start,
    is_presenting: bool,
    without_window: impl FnOnce(String) -> Result<()>,
) -> Result<()> {
    match open(context, start, is_presenting) {
        WindowEnd::Closed => Ok(()),
        WindowEnd::Interrupted => Err(Error::Failed("interrupted".to_owned())),
        WindowEnd::CannotOpen(reason) => without_window(reason),
    }
}

#[cfg(feature = "viewer")]
fn open(context: &Context, start: Start, is_presenting: bool) -> WindowEnd {
    crate::viewer::open(context.resolver.clone(), start, is_presenting)
}

#[cfg(not(feature = "viewer"))]
fn open(_: &Context, _: Start, _: bool) -> WindowEnd {
    WindowEnd::CannotOpen("this build has no display support (build without --no-default-features)".to_owned())
}
