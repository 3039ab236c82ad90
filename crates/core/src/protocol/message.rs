//! What the arena sends to a bot.

use std::borrow::Cow;

use rectangles_base::Pos;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::{Game, Rules, Seat};

pub const VERSION: u32 = 1;
pub const DEFAULT_MOVE_MS: u32 = 1_000;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Message<'a> {
    Start(Start),
    Round {
        round: u32,
        scores: Cow<'a, [u32]>,
        robots: Vec<Cow<'a, [Option<Pos>]>>,
        changes: Vec<(i32, i32, char)>,
        /// What is left of [`Start::total_ms`].
        #[serde(skip_serializing_if = "Option::is_none")]
        left_ms: Option<u32>,
    },
    End {
        scores: Cow<'a, [u32]>,
        ranks: Cow<'a, [u32]>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    pub protocol: u32,
    pub you: Seat,
    pub players: usize,
    pub seed: u64,
    pub move_ms: u32,
    /// The time for all of the match's later replies together, if it is limited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_ms: Option<u32>,
    pub rules: Rules,
    /// A manifest's parameters.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub params: Map<String, Value>,
    /// Whether anybody will see the bot's marks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub marks: bool,
}

impl Start {
    /// The message under the default time limits, with no parameters and no wish for marks.
    pub fn new(you: Seat, players: usize, seed: u64, rules: Rules) -> Self {
        Self {
            protocol: VERSION,
            you,
            players,
            seed,
            move_ms: DEFAULT_MOVE_MS,
            total_ms: None,
            rules,
            params: Map::new(),
            marks: false,
        }
    }
}

impl<'a> Message<'a> {
    /// The message that asks for the round after the last one played.
    pub fn round(game: &'a Game, seen: &'a [Option<Pos>], left_ms: Option<u32>) -> Self {
        Self::Round {
            round: game.round() + 1,
            scores: game.scores().into(),
            robots: seen.chunks(game.rules().robots).map(Cow::from).collect(),
            changes: game.changes().iter().map(|&pos| (pos.x, pos.y, game.board().at(pos).letter())).collect(),
            left_ms,
        }
    }

    /// Replaces `line` with this message and a line end.
    pub fn write(&self, line: &mut Vec<u8>) {
        line.clear();
        serde_json::to_writer(&mut *line, self).expect("a message can be written to memory");
        line.push(b'\n');
    }
}
