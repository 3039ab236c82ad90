//! Solitaire puzzles. Each supplies its rules and a solver; seeds, undo, saving and hints are written once, here.

mod bitset;
pub mod boxoff;
mod budget;
pub mod micro;
pub mod peg;
mod saved;
mod session;
mod sheet;
pub mod virus;

#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::str::FromStr;

pub use budget::{Budget, Exhausted};
pub use saved::{Kind, Saved};
pub use session::Session;
pub use sheet::Sheet;

use rectangles_base::Result;

/// A new game's seed, short enough to read out.
pub fn short_seed() -> u64 {
    rectangles_core::fresh_seed() % 1_000_000
}

/// What a solver found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<M> {
    Solved(Vec<M>),
    /// This is proved.
    Unsolvable,
    /// The solver ran out of time or memory.
    Unknown,
}

impl<M> Verdict<M> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}

/// A position of a puzzle.
pub trait Puzzle: Clone + Send + 'static {
    /// As text it is one word, for saved games.
    type Move: Copy + PartialEq + Display + FromStr + Send;
    /// What a new game needs besides a seed. As text it is one word, such as `8x6c3`.
    type Options: Copy + PartialEq + Display + FromStr<Err = String> + Send;

    const KIND: Kind;
    const PRESETS: &[(&str, &str)];

    /// The same options and seed must give the same game in every release, since people share them.
    fn deal(options: Self::Options, seed: u64) -> Self;
    /// The first board of a file. `options` settle what its cells do not say.
    fn read(source: &str, text: &str, options: Option<Self::Options>) -> Result<Self>;
    /// The rows that [`Self::read`] takes, for a position in which no move has been made.
    fn rows(&self) -> Vec<String>;
    fn options(&self) -> Self::Options;

    /// The position after a move, or why the move is not allowed.
    fn after(&self, step: Self::Move) -> Result<Self, String>;
    fn is_won(&self) -> bool;
    fn is_stuck(&self) -> bool;
    fn solve(&self, budget: &Budget) -> Verdict<Self::Move>;
}
