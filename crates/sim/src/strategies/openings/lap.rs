//! A walk along part of a rectangle's border, whatever is painted there.

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Lap {
    pub rect: Rect,
    /// The next and the last cell to visit, in clockwise steps from the top left corner.
    next: i32,
    last: i32,
}

impl Lap {
    /// Negative `steps` go anticlockwise.
    pub fn new(rect: Rect, first: i32, steps: i32) -> Self {
        Self { rect, next: first, last: first + steps }
    }

    /// Share `index` of `shares` equal ones of the border, the first of which starts `offset` steps round.
    pub fn share(rect: Rect, offset: i32, index: usize, shares: usize) -> Self {
        let start = |index: usize| rect.perimeter() * index as i32 / shares as i32;
        let cells = start(index + 1) - start(index);
        Self::new(rect, offset + start(index), (cells - 1).max(0))
    }

    /// Orders the next step, or returns `false` at the end.
    pub fn walk(&mut self, view: &View, robot: &mut Robot) -> bool {
        if view.round() > 0 && robot.pos() == self.rect.border_cell(self.next) {
            if self.next == self.last {
                return false;
            }
            self.next += (self.last - self.next).signum();
        }
        robot.walk_to(self.rect.border_cell(self.next));
        robot.mark_rect(self.rect);
        true
    }
}
