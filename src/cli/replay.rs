//! `rectangles replay`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use super::args::within;
use super::{Context, output, state};
use crate::start::Start;
use rectangles_base::check_range;
use rectangles_base::{Error, Result, write_whole};
use rectangles_core::protocol::write_transcript;
use rectangles_core::{PLAYERS, Seat, seat_letter};
use rectangles_render::{Painting, write_gif, write_png};

/// Show a saved match at its end or at any round, or make a picture of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles replay match.json --round 40
  rectangles replay match.json --png board.png --gif match.gif
  rectangles replay match.json --messages 0 > seat0.jsonl")]
pub struct Args {
    /// A replay, or a results file
    file: PathBuf,
    /// Which match of a results file
    #[arg(long = "match", value_name = "N")]
    index: Option<u64>,
    /// Stop after this round [default: the last]
    #[arg(long, value_name = "N")]
    round: Option<u32>,
    /// Print the protocol messages that this seat was sent, instead of the board
    #[arg(long, value_name = "SEAT", value_parser = seat)]
    messages: Option<Seat>,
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

fn seat(text: &str) -> Result<Seat, String> {
    let lettered = (0..*PLAYERS.end()).find(|&seat| text.eq_ignore_ascii_case(&seat_letter(seat).to_string()));
    text.parse().ok().or(lettered).ok_or_else(|| "a seat is a number from 0, or a letter from A".to_owned())
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let record = Start::record(&args.file, args.index)?;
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
    if let Some(seat) = args.messages {
        check_range("the seat", seat, 0..=record.names.len() - 1).map_err(|cause| Error::in_file(&args.file, cause))?;
        let mut out = BufWriter::new(std::io::stdout().lock());
        write_transcript(&record, seat, round, &mut out)?;
        return Ok(out.flush()?);
    }
    if context.json { output::json(&state::to_json(painting.game())) } else { state::print(painting.game(), &record) }
}
