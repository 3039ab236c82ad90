//! A follower paints every cell that its robot leaves, so a followed robot can close a rectangle for the rival.

use crate::prelude::*;

/// Larger rectangles are not looked for.
const MAX_SIDE: i32 = 60;

#[derive(Clone)]
pub struct Gifts<'a> {
    pub board: &'a Board,
    pub rival: Seat,
    /// Cells that followers are about to paint.
    pub soon_theirs: Vec<Pos>,
    /// Cells that we will have claimed by then.
    pub soon_ours: Option<Rect>,
}

impl Gifts<'_> {
    /// Whether walking on a cell can give the rival nothing new: it takes no paint, or has or will soon have the rival's.
    pub fn is_lost(&self, cell: Pos) -> bool {
        let board = self.board;
        !board.is_free(cell) || board.is_painted_by(cell, self.rival) || self.soon_theirs.contains(&cell)
    }

    /// Whether the rival would score if it painted this cell as well as [`Self::soon_theirs`].
    pub fn gives_away(&self, cell: Pos) -> bool {
        self.cells_given(cell) > 0
    }

    /// The cells of a rectangle that the rival would close in that way.
    pub fn cells_given(&self, cell: Pos) -> i32 {
        use Move::{East, North, South, West};

        if self.is_lost(cell) {
            return 0;
        }
        let directions = [(East, South), (East, North), (South, East), (South, West)];
        directions.into_iter().find_map(|(along, out)| self.closed_rect(cell, along, out)).unwrap_or(0)
    }

    /// The gain of a rectangle that has one side through `cell`, and lies in the direction `out` from there.
    ///
    /// Each cell of that side may start a leg. Moving outward line by line, legs are dropped as they break, and a
    /// rectangle is closed where a line of paint joins two of them with `cell` between.
    fn closed_rect(&self, cell: Pos, along: Move, out: Move) -> Option<i32> {
        let board = self.board;
        let [along, out] = [along, out].map(|step| Pos::default().after(step));
        let at = |offset: i32, depth: i32| {
            Pos::new(cell.x + offset * along.x + depth * out.x, cell.y + offset * along.y + depth * out.y)
        };
        let is_theirs = |pos: Pos| {
            board.is_painted_by(pos, self.rival)
                || pos == cell
                || (board.is_free(pos) && self.soon_theirs.contains(&pos))
        };
        // The offset at which paint ends, going one way from offset 0.
        let end_of_paint = |depth: i32, direction: i32| {
            let cells = (1..MAX_SIDE).take_while(|&steps| is_theirs(at(direction * steps, depth))).count();
            direction * cells as i32
        };

        let mut legs: Vec<i32> = (end_of_paint(0, -1)..=end_of_paint(0, 1)).collect();
        for depth in 1..MAX_SIDE {
            legs.retain(|&leg| is_theirs(at(leg, depth)));
            if legs.len() < 2 {
                return None;
            }
            if !is_theirs(at(0, depth)) {
                continue;
            }

            let before = end_of_paint(depth, -1)..=0;
            let after = 0..=end_of_paint(depth, 1);
            if let Some(&first) = legs.iter().find(|&leg| before.contains(leg))
                && let Some(&last) = legs.iter().rfind(|&leg| after.contains(leg))
                && let gain @ 1.. = self.gain(Rect::new(at(first, 0), at(last, depth)))
            {
                return Some(gain);
            }
        }
        None
    }

    /// The free cells in a rectangle that we do not claim first.
    fn gain(&self, rect: Rect) -> i32 {
        let board = self.board;
        let ours = self.soon_ours.map_or(0, |ours| board.count_free(ours.overlap(rect.inside())));
        board.count_free(rect.inside()) - ours
    }
}
