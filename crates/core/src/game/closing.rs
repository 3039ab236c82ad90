//! Finds the rectangles that a freshly painted cell closes.
//!
//! After a round no closed rectangle has a free cell inside, so only rectangles through fresh paint matter. Of those
//! that share two opposite sides, the widest is enough: it holds the others, and a rival's rectangle cannot come between
//! them, because they have a cell in common and borders of different colours never cross.

use super::bits::{Line, Lines};
use super::{Board, Pos, Rect, SIDE, Seat};

const MOST_WORDS: usize = (*SIDE.end() as usize).div_ceil(64);

/// The search, with its working row kept between calls so that no call has to clear it.
#[derive(Clone, Debug, Default)]
pub struct Finder {
    /// The columns in which paint runs unbroken from the first side to the row being tried.
    legs: [u64; MOST_WORDS],
}

impl Finder {
    /// Reports closed rectangles of `seat` that together hold all that have `pos` on their border.
    pub fn through(&mut self, board: &Board, seat: Seat, pos: Pos, mut found: impl FnMut(Rect)) {
        let painted = |dx, dy| board.is_painted_by(Pos::new(pos.x + dx, pos.y + dy), seat);
        let (north, east, south, west) = (painted(0, -1), painted(1, 0), painted(0, 1), painted(-1, 0));
        let (rows, columns) = board.paint(seat);
        // Corners are found with the flat sides, so the upright search can skip them.
        if (east & west) | ((east | west) & (north | south)) {
            self.with_flat_side_through(rows, columns, pos, &mut found);
        }
        if north & south {
            self.with_flat_side_through(columns, rows, pos.transposed(), &mut |rect| found(rect.transposed()));
        }
    }

    fn with_flat_side_through(&mut self, rows: Lines, columns: Lines, pos: Pos, found: &mut impl FnMut(Rect)) {
        let side = rows.line(pos.y);
        let (left, right) = side.run(pos.x);
        if right - left < 2 {
            return;
        }
        for direction in [1, -1] {
            let mut last_row = if direction == 1 { rows.count - 1 } else { 0 };
            let (mut left, mut right) = (left, right);
            for (word, bits) in side.words(left, right, false) {
                self.legs[word] = bits;
            }
            let mut y = pos.y;
            while (last_row - y) * direction > 0 {
                y += direction;
                let row = rows.line(y);
                for word in left as usize / 64..=right as usize / 64 {
                    self.legs[word] &= row.0[word];
                }
                let Some(outermost) = self.legs_around(pos.x, left, right) else { break };
                (left, right) = outermost;
                let depth = (y - pos.y).abs();
                if depth >= 2 && row.has(pos.x) {
                    let (from, to) = row.run(pos.x);
                    if let Some((from, to)) = self.legs_around(pos.x, from.max(left), to.min(right)) {
                        found(Rect::new(Pos::new(from, pos.y), Pos::new(to, y)));
                    }
                }
                // Long legs are rare, but stripes and combs are all legs: stop where no far side can be.
                if depth == 4 {
                    last_row = farthest_crossing(columns, pos, last_row);
                }
            }
        }
    }

    /// The outermost legs in a span, if they have `x` between them and room for an inside.
    fn legs_around(&self, x: i32, from: i32, to: i32) -> Option<(i32, i32)> {
        let legs = Line(&self.legs);
        let (left, right) = (legs.first(true, from, x)?, legs.last(true, x, to)?);
        (right - left >= 2).then_some((left, right))
    }
}

/// The row farthest toward `limit` in which the column of `pos` has paint with paint beside it.
fn farthest_crossing(columns: Lines, pos: Pos, limit: i32) -> i32 {
    let beside = |x: i32, word: usize| if (0..columns.count).contains(&x) { columns.line(x).0[word] } else { 0 };
    let mut crossings = [0; MOST_WORDS];
    for (word, &bits) in columns.line(pos.x).0.iter().enumerate() {
        crossings[word] = bits & (beside(pos.x - 1, word) | beside(pos.x + 1, word));
    }
    let crossings = Line(&crossings);
    let farthest = if limit > pos.y { crossings.last(true, pos.y, limit) } else { crossings.first(true, limit, pos.y) };
    farthest.unwrap_or(pos.y)
}
