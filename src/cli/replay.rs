//! `rectangles replay`

use std::path::PathBuf;

use super::args::within;
use super::{Context, output, state};
use crate::files::{Error, Result, write_whole};
use crate::picture::{Painting, write_gif, write_png};
use crate::sim::Record;

/// Show a saved match at its end or at any round, or make a picture of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles replay match.json --round 40
  rectangles replay match.json --png board.png --gif match.gif")]
pub struct Args {
    /// A replay
    file: PathBuf,
    /// Stop after this round [default: the last]
    #[arg(long, value_name = "N")]
    round: Option<u32>,
    /// Draw the board
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Animate the match up to that round
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// About how large a picture's longer side is
    #[arg(long, value_name = "N", default_value_t = 700, value_parser = within(16..=8192_u32))]
    pixels: u32,
    /// Hatch each player's ground as well as colouring it
    #[arg(long)]
    patterns: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let record = Record::load(&args.file)?;
    let round = args.round.unwrap_or(record.rounds());
    if round > record.rounds() {
        return Err(Error::in_file(
            &args.file,
            format!("round {round} is past the record, which ends with round {}", record.rounds()),
        ));
    }
    let painting = Painting::at(&record, round);
    if let Some(path) = &args.png {
        write_whole(path, |out| write_png(&painting, args.pixels, args.patterns, out))?;
    }
    if let Some(path) = &args.gif {
        write_whole(path, |out| write_gif(&record, round, args.pixels, args.patterns, out))?;
    }
    if context.json { output::json(&state::to_json(painting.game())) } else { state::print(painting.game(), &record) }
}
