//! `rectangles watch`, and the bare command.

use super::args::RuleArgs;
use super::{Context, output, play};
use crate::files::{Error, Result};
use crate::scenario::DEFAULT;

/// Open the window on a match, a scenario or a replay
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles watch mondrian chaser --vision 4
  rectangles watch gallery
  rectangles watch match.json")]
pub struct Args {
    /// The bots in seat order, or one scenario or replay
    #[arg(value_name = "BOT|FILE")]
    bots: Vec<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(_args: Args, _context: &Context) -> Result<()> {
    Err(Error::Failed("this build has no window".to_owned()))
}

pub fn run_default(context: &Context) -> Result<()> {
    output::note("This build has no window, so here is the match in the terminal.");
    play::run(play::Args { bots: vec![DEFAULT.to_owned()], ..play::Args::default() }, context)
}
