//! One game of any puzzle, with its undo and redo.

use rectangles_base::fresh_seed;

use crate::puzzle::Puzzle;

/// A new game's seed, short enough to read out.
pub fn short_seed() -> u64 {
    fresh_seed() % 1_000_000
}

#[derive(Clone)]
pub struct Session<P: Puzzle> {
    /// The seed, unless the board came from a file.
    pub seed: Option<u64>,
    /// The start, and the position after each of `moves`.
    positions: Vec<P>,
    moves: Vec<P::Move>,
    /// How many of `moves` are made. The rest can be redone.
    played: usize,
}

impl<P: Puzzle> Session<P> {
    pub fn new(start: P, seed: Option<u64>) -> Self {
        Self { seed, positions: vec![start], moves: Vec::new(), played: 0 }
    }

    pub fn deal(options: P::Options, seed: u64) -> Self {
        Self::new(P::deal(options, seed), Some(seed))
    }

    /// The word that deals this game again, such as `boxoff:8x6c3:42`.
    pub fn id(&self) -> Option<String> {
        self.seed.map(|seed| format!("{}:{}:{seed}", P::KIND.name(), self.start().options()))
    }

    pub fn start(&self) -> &P {
        &self.positions[0]
    }

    pub fn position(&self) -> &P {
        &self.positions[self.played]
    }

    pub fn played(&self) -> usize {
        self.played
    }

    /// Those that were made, then those that were undone.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves
    }

    /// The moves that were undone are forgotten, unless this is the first of them.
    pub fn play(&mut self, step: P::Move) -> Result<(), String> {
        let is_redo = self.moves.get(self.played) == Some(&step);
        if !is_redo {
            let next = self.position().after(step)?;
            self.moves.truncate(self.played);
            self.moves.push(step);
            self.positions.truncate(self.played + 1);
            self.positions.push(next);
        }
        self.played += 1;
        Ok(())
    }

    /// Undoes or redoes until this many moves are made.
    pub fn go_to(&mut self, played: usize) {
        self.played = played.min(self.moves.len());
    }
}
