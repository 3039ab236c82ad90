//! `rectangles replay`

use std::io::Write;
use std::path::PathBuf;

use rectangles_arena::tournament::Store;
use rectangles_base::{Activity, Error, Result, check_range, unknown};
use rectangles_core::protocol::write_transcript;
use rectangles_core::{PLAYERS, Record, Seat, seat_letter};
use rectangles_render::{Painting, Player, write_gif, write_png};

use super::args::within;
use super::{Context, output, state};
use crate::outputs::{Kind, Outputs};
use crate::start::Start;

/// Show a saved match at its end or at any round, or make a picture or a page of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles replay match.json --round 40
  rectangles replay match.json --png board.png --gif match.gif
  rectangles replay match.json --html match.html
  rectangles replay class.db --match 17 --html 17.html --logs-of students/ann.py
  rectangles replay match.json --messages 0 > seat0.jsonl")]
#[command(group = clap::ArgGroup::new("shared").args(["html", "out"]).multiple(true))]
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
    /// Write one page that plays the match in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the match as a replay file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Keep this bot's log and marks in the page or the replay file; may be repeated
    #[arg(long, value_name = "NAME", requires = "shared")]
    logs_of: Vec<String>,
    /// Draw the board
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Animate the match up to that round
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// About how large the board's longer side is in a picture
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
    let html = outputs.optional(&args.html, Kind::Html)?;
    let replay = outputs.optional(&args.out, Kind::Replay)?;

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

    let logs_of = seats_with_logs(&args, &record)?;
    if let Some(file) = html {
        let _activity = Activity::start("Making the page");
        let mut player = Player::new(&record, &logs_of).map_err(|refusal| Error::in_file(&args.file, refusal))?;
        player.round = args.round;
        player.patterns = args.patterns;
        file.write(|out| out.write_all(player.page().as_bytes()))?;
    }
    if let Some(file) = replay {
        let mut shared = record.clone();
        shared.keep_only_logs_of(&logs_of);
        file.write(|out| shared.write_json(&record.game_at(last_round), out))?;
        if logs_of.is_empty() && record.logs.iter().any(|log| !log.is_empty()) {
            output::note("Logs and marks are left out; --logs-of NAME keeps a bot's.");
        }
    }

    let painting = Painting::at(&record, round);
    if let Some(file) = png {
        file.write(|out| write_png(&record, &painting, args.pixels, args.patterns, out))?;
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

/// A results file also knows its bots by their paths.
fn seats_with_logs(args: &Args, record: &Record) -> Result<Vec<Seat>> {
    let header = if args.index.is_some() { Some(Store::open(&args.file)?.1) } else { None };
    let mut seats = Vec::new();
    for word in &args.logs_of {
        let stored_name = header.as_ref().and_then(|header| Some(&header.plan.bots[header.find_bot(word).ok()?]));
        let name = stored_name.unwrap_or(word);
        let named: Vec<Seat> = (0..record.names.len()).filter(|&seat| record.names[seat] == *name).collect();
        match named[..] {
            [seat] => seats.push(seat),
            [] => return Err(Error::in_file(&args.file, unknown("player of this match", word, &record.names))),
            _ => return Err(Error::in_file(&args.file, format!("`{word}` names several players, who may be rivals"))),
        }
    }
    Ok(seats)
}
