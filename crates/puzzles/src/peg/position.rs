//! The pegs on a board, and their jumps.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use rectangles_base::{Pos, Rect};

use super::options::Options;
use super::shape::{Pegs, Shape};
use crate::bitset::contains;
use crate::notation::parse_two_cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub from: Pos,
    pub to: Pos,
}

impl fmt::Display for Jump {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { from, to } = self;
        write!(formatter, "{},{}-{},{}", from.x, from.y, to.x, to.y)
    }
}

impl FromStr for Jump {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (from, to) = parse_two_cells(text).ok_or(())?;
        Ok(Self { from, to })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Peg {
    pub shape: Arc<Shape>,
    pub(super) pegs: Pegs,
    /// The hole that the last peg must be in.
    pub finish: Option<usize>,
    /// A smaller board within this one, whose graph is highlighted.
    pub(super) inner: Option<Rect>,
    pub(super) options: Options,
}

impl Peg {
    pub fn peg_count(&self) -> usize {
        self.pegs.count_ones() as usize
    }

    pub fn has_peg(&self, hole: usize) -> bool {
        contains(self.pegs, hole)
    }

    pub fn moves(&self) -> impl Iterator<Item = Jump> {
        self.shape.jumps(self.pegs).map(|holes| self.jump_along(holes))
    }

    /// Whether position class alone shows that it cannot be won.
    pub fn is_ruled_out_by_class(&self) -> bool {
        self.possible_finishes() == 0
    }

    /// The holes for the last peg that position class does not rule out.
    pub(super) fn possible_finishes(&self) -> Pegs {
        self.allowed_finishes() & self.shape.finishes_in_class(self.pegs)
    }

    /// Whether one hole is empty, and the last peg can only be in that one.
    pub(super) fn finishes_in_its_complement(&self) -> bool {
        let empty_holes = self.pegs ^ self.shape.all_holes();
        empty_holes.count_ones() == 1 && self.possible_finishes() == empty_holes
    }

    pub(super) fn allowed_finishes(&self) -> Pegs {
        self.finish.map_or(self.shape.all_holes(), |hole| 1 << hole)
    }

    pub(super) fn jump_along(&self, [from, _, to]: [usize; 3]) -> Jump {
        Jump { from: self.shape.holes[from], to: self.shape.holes[to] }
    }
}
