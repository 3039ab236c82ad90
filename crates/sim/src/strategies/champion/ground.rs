//! The board, with how long its paint stays wet.

use crate::prelude::*;

/// Longer than any job, and small enough to add to.
const MAX_WET: u32 = 1_000;
const MAX_SPARSENESS: i32 = 3;
/// About the spacing of 8 robots on 50 × 50.
const STANDARD_SPACING: i32 = 16;

#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub board: &'a Board,
    /// The rounds for which fresh paint cannot be painted over.
    pub wet: i32,
    /// About the distance between a team's robots, if they are spread over the board.
    pub spacing: i32,
    /// From 1 up, as robots get fewer for the board. Jobs are then longer, and crews are harder to catch than borders.
    pub sparseness: i32,
    view: &'a View<'a, 'a>,
}

impl<'a> Ground<'a> {
    pub fn new(view: &'a View) -> Self {
        let spacing = (view.board().bounds().area() / view.rules().robots as i32).isqrt();
        let sparseness = (spacing / STANDARD_SPACING - 1).clamp(1, MAX_SPARSENESS);
        Self { board: view.board(), wet: view.rules().wet.min(MAX_WET) as i32, spacing, sparseness, view }
    }

    /// The first round in which a cell takes new paint. The round to be played is 1.
    #[inline]
    pub fn dry_in(&self, pos: Pos) -> i32 {
        if self.wet == 0 { 1 } else { 1 + self.view.wet_rounds(pos).min(MAX_WET) as i32 }
    }
}
