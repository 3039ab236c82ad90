//! What happened in a match: its moves, from which any round can be worked out, and what the players said.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Diary, Keep};
use crate::game::{Game, Move, Pos, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Crash,
    Timeout,
    BadReply,
}

impl FaultKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::BadReply => "bad_reply",
        }
    }
}

/// Why a player stopped playing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// The round that it failed to answer.
    pub round: u32,
    pub message: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} in round {}: {}", self.kind.name(), self.round, self.message.replace('\n', "\n    "))
    }
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Record {
    pub rules: Rules,
    pub seed: Option<u64>,
    pub names: Vec<String>,
    /// In the order of [`Game::robots`]. Empty until round 0 is played.
    pub places: Vec<Pos>,
    /// Round after round, each in the order of [`Game::robots`].
    pub moves: Vec<Move>,
    pub faults: Vec<Option<Fault>>,
    pub diaries: Vec<Diary>,
    pub(super) keeps_moves: bool,
}

impl Record {
    pub fn new(rules: Rules, seed: Option<u64>, names: Vec<String>, keep: Keep) -> Self {
        Self {
            rules,
            seed,
            places: Vec::new(),
            moves: Vec::new(),
            faults: vec![None; names.len()],
            diaries: vec![Diary::new(keep == Keep::Everything); names.len()],
            names,
            keeps_moves: keep != Keep::Result,
        }
    }

    /// The last recorded round.
    pub fn rounds(&self) -> u32 {
        (self.moves.len() / self.robots()) as u32
    }

    /// The moves of a round from 1 to [`Self::rounds`].
    pub fn moves_of(&self, round: u32) -> &[Move] {
        &self.moves[(round as usize - 1) * self.robots()..][..self.robots()]
    }

    /// The game after a round, or at its end if that comes first.
    pub fn game_at(&self, round: u32) -> Game {
        let mut game = Game::new(self.rules, self.names.len());
        game.place(&self.places);
        while game.round() < round && game.end().is_none() {
            game.step(self.moves_of(game.round() + 1));
        }
        game
    }

    /// Copies what a later state of the same record has gained.
    pub fn catch_up(&mut self, later: &Self) {
        extend_to(&mut self.places, &later.places);
        extend_to(&mut self.moves, &later.moves);
        self.faults.clone_from(&later.faults);
        self.diaries.iter_mut().zip(&later.diaries).for_each(|(diary, later)| diary.catch_up(later));
    }

    /// The moves up to a round, without what the players said.
    pub fn opening(&self, round: u32) -> Self {
        let moves = self.moves[..round.min(self.rounds()) as usize * self.robots()].to_vec();
        Self { places: self.places.clone(), moves, ..Self::new(self.rules, self.seed, self.names.clone(), Keep::Moves) }
    }

    fn robots(&self) -> usize {
        self.names.len() * self.rules.robots
    }
}

pub fn extend_to<T: Clone>(list: &mut Vec<T>, longer: &[T]) {
    list.extend_from_slice(longer.get(list.len()..).unwrap_or_default());
}
