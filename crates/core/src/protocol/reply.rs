//! What a bot sends back, and all the ways in which that can be wrong.

use std::fmt::{self, Display};

use rectangles_base::{Move, Pos, plural, shortened};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::game::Rules;
use crate::record::mark::Mark;

const MAX_QUOTED_BYTES: usize = 1_000;
const MAX_QUOTED_CHARS: usize = 200;

/// One line from a bot.
pub struct Reply<'a> {
    line: &'a [u8],
    fields: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadReply {
    problem: Problem,
    quoted_line: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Problem {
    NotJson { error: String, starts_like_json: bool },
    NoPlaces,
    NoMoves,
    WrongCount { noun: &'static str, given: usize, robots: usize },
    OffBoard { place: Pos, last_cell: Pos },
    NotAMove(char),
}

impl<'a> Reply<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self, BadReply> {
        match serde_json::from_slice(line) {
            Ok(fields) => Ok(Self { line, fields }),
            Err(error) => {
                let problem = Problem::NotJson { error: error.to_string(), starts_like_json: line.starts_with(b"{") };
                Err(BadReply { problem, quoted_line: quote(line) })
            }
        }
    }

    pub fn places(&self, rules: &Rules) -> Result<Vec<Pos>, BadReply> {
        let Some(Ok(places)) = self.fields.get("place").map(Vec::<Pos>::deserialize) else {
            return Err(self.bad(Problem::NoPlaces));
        };
        if places.len() != rules.robots {
            return Err(self.bad(Problem::WrongCount { noun: "place", given: places.len(), robots: rules.robots }));
        }
        if let Some(&place) = places.iter().find(|&&place| !rules.bounds().contains(place)) {
            let last_cell = Pos::new(rules.width - 1, rules.height - 1);
            return Err(self.bad(Problem::OffBoard { place, last_cell }));
        }
        Ok(places)
    }

    pub fn moves(&self, rules: &Rules) -> Result<Vec<Move>, BadReply> {
        let Some(Value::String(letters)) = self.fields.get("moves") else {
            return Err(self.bad(Problem::NoMoves));
        };
        let read = |letter| Move::from_letter(letter).ok_or_else(|| self.bad(Problem::NotAMove(letter)));
        let moves: Vec<Move> = letters.chars().map(read).collect::<Result<_, _>>()?;
        if moves.len() != rules.robots {
            return Err(self.bad(Problem::WrongCount { noun: "move", given: moves.len(), robots: rules.robots }));
        }
        Ok(moves)
    }

    /// Marks are only decoration, so one that cannot be read is skipped and is no fault.
    pub fn marks(&self) -> Vec<Mark> {
        let Some(Value::Array(marks)) = self.fields.get("marks") else { return Vec::new() };
        let readable = marks.iter().filter_map(|mark| Mark::deserialize(mark).ok());
        readable.filter(|mark| *mark != Mark::default()).collect()
    }

    fn bad(&self, problem: Problem) -> BadReply {
        BadReply { problem, quoted_line: quote(self.line) }
    }
}

impl Display for BadReply {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = &self.quoted_line;
        let problem = match &self.problem {
            Problem::NotJson { error, starts_like_json } => {
                let advice = match starts_like_json {
                    true => "write it on one line, with a JSON library",
                    false => "print anything else to standard error",
                };
                return write!(formatter, "the reply is not a JSON object ({error}); {advice}. It was: {line}");
            }
            Problem::NoPlaces => "the first reply needs \"place\", a list of [x, y] in whole numbers".to_owned(),
            Problem::NoMoves => "the reply needs \"moves\", a string with a letter for each robot".to_owned(),
            Problem::WrongCount { noun, given, robots } => {
                format!("{} for {}", plural(*given, noun), plural(*robots, "robot"))
            }
            Problem::OffBoard { place, last_cell } => format!(
                "[{}, {}] is off the board, whose last cell is [{}, {}]",
                place.x, place.y, last_cell.x, last_cell.y
            ),
            Problem::NotAMove(letter) => format!("{letter:?} is not a move; use N, E, S, W, or a full stop to stay"),
        };
        write!(formatter, "{problem}. The reply was: {line}")
    }
}

/// The start of a bot's output, made safe to show.
pub fn quote(line: &[u8]) -> String {
    let start = String::from_utf8_lossy(&line[..line.len().min(MAX_QUOTED_BYTES)]);
    shortened(start.trim_end(), MAX_QUOTED_CHARS)
}
