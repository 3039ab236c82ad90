//! The bot's side of the protocol, for a recipe: it plays in another arena exactly as it would in this one.

#![allow(missing_docs)]

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;

use rectangles_base::{Error, Result, unknown};
use rectangles_core::protocol::{Message, Start, VERSION};
use rectangles_core::{Cell, Pos};
use serde_json::json;

use crate::engine::{Answer, ServedSeat};
use crate::recipe::{Overrides, Recipe, Registry, Tunables};

/// Enough for a round that claims all of the largest board.
const MAX_MESSAGE_BYTES: u64 = 128 << 20;

/// Plays the bot of this name over the bot protocol, on standard input and output. Return the result from `main`.
///
/// The name is that of a stage in the registry, or of a shipped bot. What a strategy prints goes to its log.
pub fn serve(registry: Registry, name: &str) -> ExitCode {
    let served = match registry.built_in_bot(name) {
        Some(bot) => serve_on_stdio(name, &bot.recipe),
        None => Err(Error::Input(unknown("bot", name, registry.built_in_names()))),
    };
    match served {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(error.exit_code())
        }
    }
}

pub fn serve_on_stdio(name: &str, recipe: &Recipe) -> Result<()> {
    serve_recipe(name, recipe, &mut io::stdin().lock(), &mut take_stdout()?)
}

/// Keeps standard output for the replies, and sends a strategy's own `println!` to the log.
#[cfg(unix)]
fn take_stdout() -> io::Result<impl Write> {
    let replies = rustix::io::fcntl_dupfd_cloexec(io::stdout(), 0)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(std::fs::File::from(replies))
}

#[cfg(not(unix))]
fn take_stdout() -> io::Result<impl Write> {
    Ok(io::stdout())
}

/// Plays match after match until the input ends.
pub fn serve_recipe(name: &str, recipe: &Recipe, input: &mut dyn BufRead, output: &mut dyn Write) -> Result<()> {
    let mut seat = None;
    let mut line = Vec::new();
    for number in 1_u64.. {
        let bad_line = |cause: String| Error::Input(format!("standard input, line {number}: {cause}"));
        line.clear();
        let length = input.take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line);
        if length.map_err(|error| bad_line(error.to_string()))? == 0 {
            break;
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if text.is_empty() {
            continue;
        }

        let message = serde_json::from_slice(text).map_err(|error| bad_line(error.to_string()))?;
        let asked = match message {
            Message::Start(start) => seat.insert(take_seat(name, recipe, &start).map_err(bad_line)?),
            Message::Round { round, scores, robots, changes, left_ms } => {
                let seat = seat.as_mut().ok_or_else(|| bad_line("a round before `start`".to_owned()))?;
                let changes = read_changes(&changes).map_err(bad_line)?;
                seat.observe(round, &scores, &robots.concat(), &changes).map_err(bad_line)?;
                seat.set_time_left(left_ms);
                seat
            }
            Message::End { .. } => continue,
        };
        let answer = asked.answer().map_err(|cause| Error::Failed(cause.to_string()))?;
        write_reply(answer, output)?;
    }
    Ok(())
}

fn take_seat(name: &str, recipe: &Recipe, start: &Start) -> Result<ServedSeat, String> {
    if start.protocol != VERSION {
        return Err(format!("protocol {} is not the {VERSION} that this program speaks", start.protocol));
    }
    let mut recipe = recipe.clone();
    for (key, value) in &start.params {
        let assignment = Overrides::new(format!("{key}={value}"));
        recipe.apply_overrides(name, &assignment).map_err(|error| error.to_string())?;
    }
    ServedSeat::new(Arc::new(recipe), start)
}

fn read_changes(changes: &[(i32, i32, char)]) -> Result<Vec<(Pos, Cell)>, String> {
    let read = |&(x, y, letter): &(i32, i32, char)| match Cell::from_letter(letter) {
        Some(cell) => Ok((Pos::new(x, y), cell)),
        None => Err("a change has no cell's letter".to_owned()),
    };
    changes.iter().map(read).collect()
}

fn write_reply(answer: Answer, output: &mut dyn Write) -> io::Result<()> {
    for line in &answer.log {
        // A log that nobody reads is no reason to stop playing.
        _ = writeln!(io::stderr(), "{line}");
    }

    let mut reply = match answer.places {
        Some(places) => json!({"place": places}),
        None => json!({"moves": answer.moves.iter().map(|step| step.letter()).collect::<String>()}),
    };
    if !answer.marks.is_empty() {
        reply["marks"] = json!(answer.marks);
    }
    output.write_all(format!("{reply}\n").as_bytes())?;
    output.flush()
}
