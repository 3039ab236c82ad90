//! A game that remembers when each cell last changed, and so which cells were claimed together.

use rectangles_core::{Game, Move, Pos, Record};

#[derive(Clone)]
pub struct Painting {
    game: Game,
    changed_in: Vec<u32>,
    /// For a claimed cell: which of its round's rectangles took it.
    claim_number: Vec<u8>,
}

impl Painting {
    /// The game after round 0, which the record must have.
    pub fn new(record: &Record) -> Self {
        let cells = record.rules.bounds().area() as usize;
        let mut painting = Self { game: record.game_at(0), changed_in: vec![0; cells], claim_number: vec![0; cells] };
        painting.note_changes();
        painting
    }

    pub fn at(record: &Record, round: u32) -> Self {
        let mut painting = Self::new(record);
        painting.play_until(record, round);
        painting
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn step(&mut self, moves: &[Move]) {
        self.game.step(moves);
        self.note_changes();
    }

    /// Plays the record's moves, from the present round up to `last`.
    pub fn play_until(&mut self, record: &Record, last: u32) {
        for round in self.game.round() + 1..=last {
            self.step(record.moves_of(round));
        }
    }

    /// The round in which a cell last changed.
    pub fn changed_in(&self, pos: Pos) -> u32 {
        self.changed_in[self.game.board().index(pos)]
    }

    /// A number that claimed cells share if one rectangle claimed them.
    pub(super) fn claim_id(&self, pos: Pos) -> u64 {
        let round = u64::from(self.changed_in(pos));
        let number = u64::from(self.claim_number[self.game.board().index(pos)]);
        (round << u8::BITS) | number
    }

    fn note_changes(&mut self) {
        let board = self.game.board();
        for &pos in self.game.changes() {
            self.changed_in[board.index(pos)] = self.game.round();
        }

        // The claims' cells end the list of changes, in the order of the claims.
        let mut cells = self.game.changes().iter().rev();
        for (number, claim) in self.game.claims().iter().rev().enumerate() {
            for &pos in cells.by_ref().take(claim.cells as usize) {
                self.claim_number[board.index(pos)] = number as u8;
            }
        }
    }
}
