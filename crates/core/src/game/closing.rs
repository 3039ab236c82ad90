//! Finds the rectangles that a freshly painted cell closes.
//!
//! After a round no closed rectangle has a free cell inside, so only rectangles through fresh paint matter. Of those
//! that share two opposite sides, the widest is enough: it holds the others, and a rival's rectangle cannot come
//! between them, because they have a cell in common and borders of different colours never cross.
//!
//! The search starts from the run of paint in the cell's row. Every cell of it may start a leg, a vertical side. Going
//! away from the run row by row, one `&` drops the legs that break, and a rectangle is closed where a run joins two
//! legs with the cell between them. With rows and columns swapped, the same search finds a vertical side through the
//! cell.

use rectangles_base::{Pos, Rect};

use super::bits::{Line, Lines};
use super::board::Board;
use super::seats::Seat;
use super::size::SIDE;

const MAX_WORDS: usize = (*SIDE.end() as usize).div_ceil(64);
/// Long legs are rare, but stripes and combs are all legs. From this depth it pays to ask where a far side can be.
const LONG_LEG: i32 = 4;

/// The search, with its working row kept between calls so that no call has to clear it.
#[derive(Clone, Debug, Default)]
pub struct RectFinder {
    /// The columns in which paint runs unbroken from the first side to the row being tried.
    legs: [u64; MAX_WORDS],
}

impl RectFinder {
    /// Reports closed rectangles of `seat` that together hold all that have `pos` on their border.
    #[inline]
    pub fn find_through(&mut self, board: &Board, seat: Seat, pos: Pos, mut found: impl FnMut(Rect)) {
        let (rows, columns) = board.paint(seat);
        if may_have_two_legs(rows, pos) {
            self.find_with_horizontal_side(rows, columns, pos, &mut found);
        }
        // Corners are found with the horizontal sides, so the vertical search can skip them.
        let above_and_below = rows.word(pos.y - 1, pos.x as usize / 64) & rows.word(pos.y + 1, pos.x as usize / 64);
        let is_on_vertical_side = (above_and_below >> (pos.x as usize % 64)) & 1 == 1;
        if is_on_vertical_side && may_have_two_legs(columns, pos.transposed()) {
            self.find_with_horizontal_side(columns, rows, pos.transposed(), &mut |rect| found(rect.transposed()));
        }
    }

    #[inline(never)]
    fn find_with_horizontal_side(&mut self, rows: Lines, columns: Lines, pos: Pos, found: &mut impl FnMut(Rect)) {
        let side = rows.line(pos.y);
        let (side_left, side_right) = side.run(pos.x);
        if side_right - side_left < 2 {
            return;
        }

        for direction in [1, -1] {
            let (mut left, mut right) = (side_left, side_right);
            for (word, bits) in side.words(true, left, right) {
                self.legs[word] = bits;
            }

            let mut last_row = if direction == 1 { rows.count - 1 } else { 0 };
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
                    let (run_left, run_right) = row.run(pos.x);
                    if let Some((from, to)) = self.legs_around(pos.x, run_left.max(left), run_right.min(right)) {
                        found(Rect::new(Pos::new(from, pos.y), Pos::new(to, y)));
                    }
                }
                if depth == LONG_LEG {
                    last_row = farthest_crossing(columns, pos, last_row);
                }
            }
        }
    }

    /// The outermost legs in a span, if they have `x` between them and room for an inside.
    fn legs_around(&self, x: i32, from: i32, to: i32) -> Option<(i32, i32)> {
        let legs = Line(&self.legs);
        let left = legs.first(true, from, x)?;
        let right = legs.last(true, x, to)?;
        (right - left >= 2).then_some((left, right))
    }
}

/// A test that nearly all fresh paint fails: whether its run has two legs, each two cells long, with the cell between
/// them. It has no branches, since mispredicted ones were most of a round's time.
#[inline(always)]
fn may_have_two_legs(rows: Lines, pos: Pos) -> bool {
    let word = pos.x as usize / 64;
    let row = |dy: i32| rows.word(pos.y + dy, word);
    let cell = 1_u64 << (pos.x as usize % 64);
    let before = cell - 1;

    // Adding the cell's bit carries through the rest of its run.
    let run_onward = row(0) & !row(0).wrapping_add(cell);
    let gaps_before = !row(0) & before;
    let run_start = ((gaps_before << 1) | 1).ilog2();
    let run = run_onward | (before & (u64::MAX << run_start));

    let legs = run & ((row(1) & row(2)) | (row(-1) & row(-2)));
    let first_leg = legs & legs.wrapping_neg();
    let has_legs_around = (first_leg <= cell) & (legs >= cell) & (legs >> 2 >= first_leg);
    let may_leave_word = run & rows.seams(word) != 0;
    has_legs_around | may_leave_word
}

/// The row farthest toward `limit` in which the column of `pos` has paint with paint beside it.
fn farthest_crossing(columns: Lines, pos: Pos, limit: i32) -> i32 {
    let column_word = |x: i32, word: usize| if (0..columns.count).contains(&x) { columns.line(x).0[word] } else { 0 };
    let mut crossings = [0; MAX_WORDS];
    for (word, &bits) in columns.line(pos.x).0.iter().enumerate() {
        let beside = column_word(pos.x - 1, word) | column_word(pos.x + 1, word);
        crossings[word] = bits & beside;
    }

    let crossings = Line(&crossings);
    let farthest = if limit > pos.y { crossings.last(true, pos.y, limit) } else { crossings.first(true, limit, pos.y) };
    farthest.unwrap_or(pos.y)
}
