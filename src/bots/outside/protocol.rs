//! The messages of the bot protocol, version 1.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::files::{plural, shortened};
use crate::game::{Game, Move, Pos, Rules, Seat};
use crate::sim::Mark;

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Message<'a> {
    Start(Start),
    Round { round: u32, scores: Cow<'a, [u32]>, robots: Vec<Cow<'a, [Option<Pos>]>>, changes: Vec<(i32, i32, char)> },
    End { scores: Cow<'a, [u32]>, ranks: Cow<'a, [u32]> },
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    pub protocol: u32,
    pub you: Seat,
    pub players: usize,
    pub seed: u64,
    pub move_ms: u32,
    pub rules: Rules,
    /// A manifest's parameters.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub params: Map<String, Value>,
    /// Whether anybody will see the bot's marks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub marks: bool,
}

impl<'a> Message<'a> {
    /// The message that asks for the round after the last one played.
    pub fn round(game: &'a Game, seen: &'a [Option<Pos>]) -> Self {
        Self::Round {
            round: game.round() + 1,
            scores: game.scores().into(),
            robots: seen.chunks(game.rules().robots).map(Cow::from).collect(),
            changes: game.changes().iter().map(|&pos| (pos.x, pos.y, game.board().at(pos).letter())).collect(),
        }
    }

    /// Replaces `line` with this message and a line end.
    pub fn write(&self, line: &mut Vec<u8>) {
        line.clear();
        serde_json::to_writer(&mut *line, self).expect("a message can be written to memory");
        line.push(b'\n');
    }
}

/// One line from a bot.
pub struct Reply<'a> {
    line: &'a [u8],
    fields: Map<String, Value>,
}

impl<'a> Reply<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self, String> {
        let fields = serde_json::from_slice(line).map_err(|error| {
            let advice = if line.starts_with(b"{") {
                "write it on one line, with a JSON library"
            } else {
                "print anything else to standard error"
            };
            format!("the reply is not a JSON object ({error}); {advice}. It was: {}", quote(line))
        })?;
        Ok(Self { line, fields })
    }

    pub fn places(&self, rules: &Rules) -> Result<Vec<Pos>, String> {
        let places = self.fields.get("place").and_then(|places| Vec::<Pos>::deserialize(places).ok());
        let places =
            places.ok_or_else(|| self.wrong("the first reply needs \"place\", a list of [x, y] in whole numbers"))?;
        if places.len() != rules.robots {
            return Err(self.wrong(&format!(
                "{} for {}",
                plural(places.len(), "place"),
                plural(rules.robots, "robot")
            )));
        }
        match places.iter().find(|&&pos| !rules.bounds().contains(pos)) {
            Some(Pos { x, y }) => Err(self.wrong(&format!(
                "[{x}, {y}] is off the board, whose last cell is [{}, {}]",
                rules.width - 1,
                rules.height - 1
            ))),
            None => Ok(places),
        }
    }

    pub fn moves(&self, rules: &Rules) -> Result<Vec<Move>, String> {
        let letters = self.fields.get("moves").and_then(Value::as_str);
        let letters =
            letters.ok_or_else(|| self.wrong("the reply needs \"moves\", a string with a letter for each robot"))?;
        let read = |letter| {
            Move::from_letter(letter)
                .ok_or_else(|| self.wrong(&format!("{letter:?} is not a move; use N, E, S, W or .")))
        };
        let moves: Vec<Move> = letters.chars().map(read).collect::<Result<_, _>>()?;
        if moves.len() != rules.robots {
            return Err(self.wrong(&format!("{} for {}", plural(moves.len(), "move"), plural(rules.robots, "robot"))));
        }
        Ok(moves)
    }

    /// Marks are only decoration, so one that cannot be read is skipped and is no fault.
    pub fn marks(&self) -> Vec<Mark> {
        let marks = self.fields.get("marks").and_then(Value::as_array).into_iter().flatten();
        marks.filter_map(|mark| Mark::deserialize(mark).ok()).filter(|mark| *mark != Mark::default()).collect()
    }

    fn wrong(&self, cause: &str) -> String {
        format!("{cause}. The reply was: {}", quote(self.line))
    }
}

pub fn quote(line: &[u8]) -> String {
    shortened(String::from_utf8_lossy(&line[..line.len().min(1_000)]).trim_end(), 200)
}
