//! `rectangles replay`

use std::io::Write;
use std::path::PathBuf;

use rectangles_base::{Activity, Error, Result, check_range, unknown};
use rectangles_core::protocol::write_transcript;
use rectangles_core::{Record, Rect, Seat};
use rectangles_render::Player;
use rectangles_tournament::Store;

use super::args::{seat, within};
use super::pictures::{PictureArgs, Pictures, Selection};
use super::ranges::{Rounds, corners, corners_text};
use super::{Context, events, marks, output, state};
use crate::outputs::{Kind, Outputs};
use crate::start::Start;

/// Show a saved match's events or rounds, or make a picture or a page of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles replay match.json --events
  rectangles replay match.json --round 40..45 --crop 10,5..30,20
  rectangles replay match.json --round 40..51 --sheet rounds.png --numbers --marks A
  rectangles replay match.json --png board.png --gif match.gif
  rectangles replay match.json --html match.html
  rectangles replay class.db --match 17 --html 17.html --logs-of students/ann.py
  rectangles replay match.json --messages 0 > seat0.jsonl")]
#[command(group = clap::ArgGroup::new("shared").args(["html", "out"]).multiple(true))]
pub struct Args {
    /// A replay, or a results file
    file: PathBuf,
    /// The number of the match, if the file is a results file
    #[arg(long = "match", value_name = "N")]
    index: Option<u64>,
    /// Stop after this round, or show each of a range such as 40..60, 40.. or ..60 [default: the last]
    #[arg(long, value_name = "N|A..B", alias = "rounds")]
    round: Option<Rounds>,
    /// Show only every Nth of the rounds, and the last
    #[arg(long, value_name = "N", conflicts_with_all = ["events", "messages"], value_parser = within(1..=u32::MAX))]
    every: Option<u32>,
    /// Show only the cells between two corners, such as 10,5..30,20
    #[arg(long, value_name = "X,Y..X,Y", conflicts_with = "messages", value_parser = corners)]
    crop: Option<Rect>,
    /// List the claims, changes of lead and faults, instead of the board
    #[arg(long, conflicts_with = "messages")]
    events: bool,
    /// Print the protocol messages that this seat was sent, instead of the board
    #[arg(long, value_name = "SEAT", value_parser = seat)]
    messages: Option<Seat>,
    /// Write one page that plays the match in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the match as a replay file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Keep this bot's log and marks in the page or the replay file. You can give this several times
    #[arg(long, value_name = "NAME", requires = "shared")]
    logs_of: Vec<String>,
    #[command(flatten)]
    pictures: PictureArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut outputs = Outputs::reading(&args.file);
    let pictures = Pictures::new(&args.pictures, &mut outputs)?;
    let html = outputs.optional(&args.html, Kind::Html)?;
    let replay = outputs.optional(&args.out, Kind::Replay)?;

    let record = Start::record(&args.file, args.index)?;
    let selection = select(&args, &record).map_err(|cause| Error::in_file(&args.file, cause))?;
    let logs_of = seats_with_logs(&args, &record)?;
    pictures.write(&record, &selection)?;
    if let Some(file) = html {
        let _activity = Activity::start("Making the page");
        let mut player = Player::new(&record, &logs_of).map_err(|refusal| Error::in_file(&args.file, refusal))?;
        player.round = args.round.map(|(Rounds::One(round) | Rounds::Range(round, _))| round);
        player.patterns = args.pictures.patterns;
        file.write(|out| out.write_all(player.page().as_bytes()))?;
        output::note("The page is written. Open it in a browser.");
    }
    if let Some(file) = replay {
        let mut shared = record.clone();
        shared.keep_only_logs_of(&logs_of);
        file.write(|out| shared.write_json(&record.game_at(record.rounds()), out))?;
        if logs_of.is_empty() && record.logs.iter().any(|log| !log.is_empty()) {
            output::note("Logs and marks are left out. To keep those of one bot, add --logs-of NAME.");
        }
    }

    let last = *selection.rounds.end();
    let has_several_rounds = matches!(args.round, Some(Rounds::Range(..))) || args.every.is_some();
    let marks_of = &args.pictures.marks;
    if let Some(seat) = args.messages {
        let mut out = output::stream();
        write_transcript(&record, seat, last, &mut out)?;
        Ok(out.flush()?)
    } else if args.events {
        events::print(&record, selection.rounds, selection.crop.unwrap_or(record.rules.bounds()), context.json)
    } else if has_several_rounds && !pictures.are_wanted() {
        print_rounds(&record, selection.stepped_rounds(), selection.crop, marks_of, context.json)
    } else {
        print_rounds(&record, [last].into_iter(), selection.crop, marks_of, context.json)
    }
}

/// Checks the arguments against the match.
fn select(args: &Args, record: &Record) -> Result<Selection, String> {
    let rounds = args.round.unwrap_or(Rounds::Range(0, None)).within(record.rounds())?;
    if let Some(seat) = args.messages {
        check_range("the seat", seat, 0..=record.names.len() - 1)?;
        if *rounds.start() > 0 {
            return Err("a bot needs all its messages from round 0, so --messages takes no later start".to_owned());
        }
    }
    let bounds = record.rules.bounds();
    let crop = args.crop.map(|crop| crop.overlap(bounds));
    if crop.is_some_and(|crop| crop.area() == 0) {
        return Err(format!("--crop is off the board, which is {}", corners_text(bounds)));
    }
    Ok(Selection { rounds, every: args.every, crop })
}

fn print_rounds(
    record: &Record,
    rounds: impl Iterator<Item = u32>,
    crop: Option<Rect>,
    marks_of: &[Seat],
    as_json: bool,
) -> Result<()> {
    let mut game = record.game_at(0);
    for round in rounds {
        while game.round() < round {
            game.step(record.moves_of(game.round() + 1));
        }
        if as_json {
            let mut line = state::to_cropped_json(&game, crop);
            if !marks_of.is_empty() {
                line["marks"] = marks::to_json(record, marks_of, round);
            }
            output::json(&line)?;
        } else {
            state::print_lettered_board(&game, crop)?;
            marks::print(record, marks_of, round)?;
        }
    }
    if as_json { Ok(()) } else { state::print_result(&game, record) }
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
