//! What every puzzle supplies.

use std::fmt::Display;
use std::str::FromStr;

use rectangles_base::{Result, same_name};

use crate::budget::Budget;

/// A position of a puzzle.
pub trait Puzzle: Clone + Send + 'static {
    /// As text it is one word, for saved games.
    type Move: Copy + PartialEq + Display + FromStr + Send;
    /// What a new game needs besides a seed. As text it is one word, such as `8x6c3`.
    type Options: Copy + PartialEq + Display + FromStr<Err = String> + Send;

    const KIND: Kind;
    /// Each a title and the word for its options. The first is the default.
    const PRESETS: &[(&str, &str)];

    /// The same options and seed must give the same game in every release, since people share them.
    fn deal(options: Self::Options, seed: u64) -> Self;
    /// The first board of a file, which errors call `source`. `options` settle what its cells do not say.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    BoxOff,
    Peg,
    Virus,
    MicroRobots,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::BoxOff, Self::Peg, Self::Virus, Self::MicroRobots];

    /// The word for it in commands, game IDs and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::BoxOff => "boxoff",
            Self::Peg => "peg",
            Self::Virus => "virus",
            Self::MicroRobots => "micro-robots",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::BoxOff => "BoxOff",
            Self::Peg => "Peg solitaire",
            Self::Virus => "Virus 2",
            Self::MicroRobots => "Micro Robots",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| same_name(kind.name(), name))
    }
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
