//! The board, with how long its paint stays wet.

use crate::prelude::*;

/// Longer than any job, and small enough to add to.
const MAX_WET: u32 = 1_000;

#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub board: &'a Board,
    /// The rounds for which fresh paint cannot be painted over.
    pub wet: i32,
    view: &'a View<'a, 'a>,
}

impl<'a> Ground<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { board: view.board(), wet: view.rules().wet.min(MAX_WET) as i32, view }
    }

    /// The first round in which a cell takes new paint. The round to be played is 1.
    #[inline]
    pub fn dry_in(&self, pos: Pos) -> i32 {
        if self.wet == 0 { 1 } else { 1 + self.view.wet_rounds(pos).min(MAX_WET) as i32 }
    }
}
