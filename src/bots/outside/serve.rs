//! The bot's side of the protocol, for a recipe: it plays in another arena exactly as it would in this one.

use std::io::{BufRead, Read, Write};

use serde_json::json;

use super::protocol::{Message, Start, VERSION};
use crate::bots::{Bot, Brain};
use crate::files::{Error, Result};
use crate::game::{Cell, Pos};
use crate::sim::Understudy;

/// Enough for a round that claims all of the largest board.
const MOST_MESSAGE_BYTES: u64 = 128 << 20;

/// Plays match after match until the input ends.
pub fn serve(bot: &Bot, input: &mut dyn BufRead, output: &mut dyn Write) -> Result<()> {
    let (mut player, mut line) = (None, Vec::new());
    for number in 1.. {
        let bad = |cause: String| Error::Input(format!("standard input, line {number}: {cause}"));
        line.clear();
        if input.take(MOST_MESSAGE_BYTES).read_until(b'\n', &mut line).map_err(|error| bad(error.to_string()))? == 0 {
            break;
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if text.is_empty() {
            continue;
        }
        let answer = match serde_json::from_slice(text).map_err(|error| bad(error.to_string()))? {
            Message::Start(start) => player.insert(begin(bot, &start).map_err(bad)?).answer(),
            Message::Round { round, scores, robots, changes } => {
                let player: &mut Understudy =
                    player.as_mut().ok_or_else(|| bad("a round before `start`".to_owned()))?;
                let cell = |(x, y, letter)| Cell::from_letter(letter).map(|cell| (Pos::new(x, y), cell));
                let changes: Option<Vec<_>> = changes.into_iter().map(cell).collect();
                let changes = changes.ok_or_else(|| bad("a change has no cell's letter".to_owned()))?;
                player.observe(round, &scores, &robots.concat(), &changes).map_err(bad)?;
                player.answer()
            }
            Message::End { .. } => continue,
        };
        let answer = answer.map_err(|fault| Error::Failed(fault.message))?;
        answer.log.iter().for_each(|line| _ = writeln!(std::io::stderr(), "{line}"));
        let mut reply = match answer.places {
            Some(places) => json!({"place": places}),
            None => json!({"moves": answer.moves.iter().map(|step| step.letter()).collect::<String>()}),
        };
        if !answer.marks.is_empty() {
            reply["marks"] = json!(answer.marks);
        }
        output.write_all(format!("{reply}\n").as_bytes())?;
        output.flush()?;
    }
    Ok(())
}

fn begin(bot: &Bot, start: &Start) -> Result<Understudy, String> {
    if start.protocol != VERSION {
        return Err(format!("protocol {} is not the {VERSION} that this program speaks", start.protocol));
    }
    let mut bot = bot.clone();
    start
        .params
        .iter()
        .try_for_each(|(key, value)| bot.apply_overrides(&format!("{key}={value}")))
        .map_err(|error| error.to_string())?;
    let Brain::Recipe(recipe) = bot.brain else { return Err("only a recipe or a stage can be served".to_owned()) };
    Understudy::new(recipe, start.rules, start.players, start.you, start.seed, start.marks)
}
