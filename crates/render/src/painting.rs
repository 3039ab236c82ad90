//! A game that remembers when each cell last changed, and so which cells were claimed together.

use rectangles_core::Record;
use rectangles_core::{Game, Move, Pos};

#[derive(Clone)]
pub struct Painting {
    game: Game,
    changed_in: Vec<u32>,
    /// For a claimed cell: which of its round's rectangles took it.
    claim: Vec<u8>,
}

impl Painting {
    /// The game after round 0, which the record must have.
    pub fn new(record: &Record) -> Self {
        let cells = record.rules.bounds().area() as usize;
        let mut painting = Self { game: record.game_at(0), changed_in: vec![0; cells], claim: vec![0; cells] };
        painting.stamp();
        painting
    }

    pub fn at(record: &Record, round: u32) -> Self {
        let mut painting = Self::new(record);
        (1..=round).for_each(|round| painting.step(record.moves_of(round)));
        painting
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn step(&mut self, moves: &[Move]) {
        self.game.step(moves);
        self.stamp();
    }

    /// The round in which a cell last changed.
    pub fn changed_in(&self, pos: Pos) -> u32 {
        self.changed_in[self.game.board().index(pos)]
    }

    /// A number that claimed cells share if one rectangle claimed them.
    pub(super) fn plot(&self, pos: Pos) -> u64 {
        u64::from(self.changed_in(pos)) << 8 | u64::from(self.claim[self.game.board().index(pos)])
    }

    fn stamp(&mut self) {
        let (board, changes) = (self.game.board(), self.game.changes());
        changes.iter().for_each(|&pos| self.changed_in[board.index(pos)] = self.game.round());
        let mut cells = changes.iter().rev();
        for (number, claim) in self.game.claims().iter().rev().enumerate() {
            cells.by_ref().take(claim.cells as usize).for_each(|&pos| self.claim[board.index(pos)] = number as u8);
        }
    }
}
