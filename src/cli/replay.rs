//! `rectangles replay`

use std::io::Write;
use std::path::PathBuf;

use rectangles_base::{Error, Result, check_range};
use rectangles_core::protocol::write_transcript;
use rectangles_core::{PLAYERS, Seat, seat_letter};
use rectangles_render::{Painting, write_gif, write_png};

use super::args::within;
use super::{Context, output, state};
use crate::outputs::{Kind, Outputs};
use crate::start::Start;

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
    if let Ok(number) = text.parse() {
        return Ok(number);
    }
    let has_this_letter = |&seat: &Seat| text.eq_ignore_ascii_case(&seat_letter(seat).to_string());
    (0..*PLAYERS.end()).find(has_this_letter).ok_or_else(|| "a seat is a number from 0, or a letter from A".to_owned())
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut outputs = Outputs::reading(&args.file);
    let png = outputs.optional(&args.png, Kind::Png)?;
    let gif = outputs.optional(&args.gif, Kind::Gif)?;

    let record = Start::record(&args.file, args.index)?;
    let last_round = record.rounds();
    let round = args.round.unwrap_or(last_round);
    if round > last_round {
        let cause = format!("round {round} is past the record, which ends with round {last_round}");
        return Err(Error::in_file(&args.file, cause));
    }
    if let Some(seat) = args.messages {
        let seats = 0..=record.names.len() - 1;
        check_range("the seat", seat, seats).map_err(|cause| Error::in_file(&args.file, cause))?;
    }

    let painting = Painting::at(&record, round);
    if let Some(file) = png {
        file.write(|out| write_png(&painting, args.pixels, args.patterns, out))?;
    }
    if let Some(file) = gif {
        file.write(|out| write_gif(&record, round, args.pixels, args.patterns, out))?;
    }

    if let Some(seat) = args.messages {
        let mut out = output::stream();
        write_transcript(&record, seat, round, &mut out)?;
        return Ok(out.flush()?);
    }
    if context.json { output::json(&state::to_json(painting.game())) } else { state::print(painting.game(), &record) }
}
