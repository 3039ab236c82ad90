//! Peg solitaire on any shape: jump pegs over each other until one is left.

mod count;
mod drawing;
mod engine;
mod export;
mod graph;
mod options;
mod shape;
mod solver;
pub mod studies;
mod table;
mod winning;

#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use count::Layer;
pub use drawing::Drawing;
pub use export::{Format, MOST_DRAWN};
pub use graph::{Graph, MOST_NODES, Scope};
pub use options::{Opening, Options, Outline};
pub use shape::{Pegs, Shape, place};
pub use winning::Winning;

use super::sheet::two_cells;
use super::{Budget, Kind, Puzzle, Verdict};
use rectangles_base::{Error, Result};
use rectangles_core::{Pos, Rect};
use shape::set_of;

/// From one hole to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump(pub Pos, pub Pos);

impl fmt::Display for Jump {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}-{},{}", self.0.x, self.0.y, self.1.x, self.1.y)
    }
}

impl FromStr for Jump {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        two_cells(text).map(|(from, to)| Self(from, to)).ok_or(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Peg {
    pub shape: Arc<Shape>,
    pub pegs: Pegs,
    /// The hole that the last peg must be in.
    pub finish: Option<usize>,
    inner: Option<Rect>,
    options: Options,
}

impl Peg {
    /// The boards of a file. `amend` may change each before it is checked.
    pub fn read_all(source: &str, text: &str, amend: impl Fn(Drawing) -> Drawing) -> Result<Vec<Self>> {
        let check = |(line, drawing)| {
            amend(drawing).check().map_err(|cause| Error::Input(format!("{source}, line {line}: {cause}")))
        };
        Drawing::read_all(source, text)?.into_iter().map(check).collect()
    }

    pub fn count(&self) -> usize {
        self.pegs.count_ones() as usize
    }

    pub fn has_peg(&self, hole: usize) -> bool {
        self.pegs >> hole & 1 == 1
    }

    pub fn moves(&self) -> impl Iterator<Item = Jump> {
        self.shape.jumps(self.pegs).map(|jump| self.spell(jump))
    }

    /// The holes for the last peg that position class does not rule out.
    pub fn possible_finishes(&self) -> Pegs {
        self.goals() & self.shape.finishes_in_class(self.pegs)
    }

    fn goals(&self) -> Pegs {
        self.finish.map_or(self.shape.all(), |hole| 1 << hole)
    }

    fn spell(&self, [from, _, to]: [usize; 3]) -> Jump {
        Jump(self.shape.holes[from], self.shape.holes[to])
    }
}

impl Puzzle for Peg {
    type Move = Jump;
    type Options = Options;

    const KIND: Kind = Kind::Peg;
    const PRESETS: &[(&str, &str)] = &[
        ("English", "english"),
        ("English, scattered", "english-scatter"),
        ("French", "french"),
        ("Square 4 × 4", "square4"),
        ("Square 5 × 5", "square5"),
        ("Square 6 × 6", "square6"),
        ("Diamond", "diamond5"),
        ("Triangle", "triangle5"),
        ("Small triangle", "triangle4"),
        ("Hexagon", "hexagon4"),
    ];

    fn deal(options: Options, seed: u64) -> Self {
        options.deal(seed)
    }

    fn read(source: &str, text: &str, options: Option<Options>) -> Result<Self> {
        let first = Self::read_all(source, text, |drawing| drawing)?.swap_remove(0);
        Ok(Self { options: options.unwrap_or(Options::DRAWN), ..first })
    }

    fn rows(&self) -> Vec<String> {
        self.drawing().lines()
    }

    fn options(&self) -> Options {
        self.options
    }

    fn after(&self, step: Jump) -> Result<Self, String> {
        let jump = self.shape.jumps(self.pegs).find(|&jump| self.spell(jump) == step);
        let jump = jump.ok_or("A peg jumps over its neighbour into the empty hole behind it.")?;
        Ok(Self { pegs: self.pegs ^ set_of(jump), ..self.clone() })
    }

    fn is_won(&self) -> bool {
        self.count() == 1 && self.pegs & self.goals() != 0
    }

    fn is_stuck(&self) -> bool {
        !self.is_won() && self.moves().next().is_none()
    }

    fn solve(&self, budget: &Budget) -> Verdict<Jump> {
        solver::solve(self, budget)
    }
}
