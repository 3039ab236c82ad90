//! What happened in a match: its moves, from which any round can be worked out, and what the players said.

use rectangles_base::{Move, Pos};

use super::seat_log::{SeatLog, extend_to};
use crate::fault::Fault;
use crate::game::{Game, Rules, Seat};

/// How much of a match its [`Record`] keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Faults and the ends of logs.
    Result,
    /// Those and the moves: enough for a replay.
    Moves,
    /// Marks, stages, whole logs and thinking times too.
    Everything,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub rules: Rules,
    pub seed: Option<u64>,
    pub names: Vec<String>,
    /// In the order of [`Game::robots`]. Empty until round 0 is played.
    pub places: Vec<Pos>,
    /// Round after round, each in the order of [`Game::robots`].
    pub moves: Vec<Move>,
    pub faults: Vec<Option<Fault>>,
    pub logs: Vec<SeatLog>,
    keeps_moves: bool,
}

impl Record {
    pub fn new(rules: Rules, seed: Option<u64>, names: Vec<String>, keep: Keep) -> Self {
        Self {
            rules,
            seed,
            places: Vec::new(),
            moves: Vec::new(),
            faults: vec![None; names.len()],
            logs: vec![SeatLog::new(keep == Keep::Everything); names.len()],
            names,
            keeps_moves: keep != Keep::Result,
        }
    }

    /// Adds a round's moves, if this record keeps them.
    #[inline]
    pub fn add_round(&mut self, moves: &[Move]) {
        if self.keeps_moves {
            self.moves.extend_from_slice(moves);
        }
    }

    /// The last recorded round.
    pub fn rounds(&self) -> u32 {
        (self.moves.len() / self.robots()) as u32
    }

    /// The moves of a round from 1 to [`Self::rounds`].
    pub fn moves_of(&self, round: u32) -> &[Move] {
        let start = (round as usize - 1) * self.robots();
        &self.moves[start..][..self.robots()]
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
        for (log, later_log) in self.logs.iter_mut().zip(&later.logs) {
            log.catch_up(later_log);
        }
    }

    /// The moves up to a round, without what the players said.
    pub fn opening(&self, round: u32) -> Self {
        let rounds = round.min(self.rounds()) as usize;
        let mut opening = Self::new(self.rules, self.seed, self.names.clone(), Keep::Moves);
        opening.places = self.places.clone();
        opening.moves = self.moves[..rounds * self.robots()].to_vec();
        opening
    }

    /// Drops what the other seats said, and their faults' messages, which quote it.
    pub fn keep_only_logs_of(&mut self, seats: &[Seat]) {
        for seat in (0..self.names.len()).filter(|seat| !seats.contains(seat)) {
            self.logs[seat] = SeatLog::default();
            if let Some(fault) = &mut self.faults[seat] {
                fault.message = "the details were left out with its log".to_owned();
            }
        }
    }

    fn robots(&self) -> usize {
        self.names.len() * self.rules.robots
    }
}
