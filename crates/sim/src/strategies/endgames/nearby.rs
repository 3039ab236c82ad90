//! Finds the best rectangle with a corner at one cell.
//!
//! Each of the four quadrants round the corner is scanned row by row, away from the corner, and every cell is tried as
//! the opposite corner. Each column carries the cells inside and the gaps on the border from one row to the next, so a
//! rectangle is weighed in constant time.

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Own,
    Gap,
    /// Claimed, inside a teammate's rectangle, or under an enemy.
    Blocked,
}

/// The sums for the rectangles whose far side is in one column, over the rows scanned so far.
#[derive(Clone, Copy)]
struct Column {
    /// Whether nothing in it is blocked.
    open: bool,
    cells_inside: i32,
    /// Gaps in the first row up to this column, and in this column.
    gaps: i32,
}

/// The search's buffers, which last from call to call.
#[derive(Default)]
pub struct Search {
    /// Enemies, and the insides of teammates' rectangles, within reach of the corner.
    obstacles: Vec<Rect>,
    quadrant_obstacles: Vec<Rect>,
    row: Vec<Ground>,
    columns: Vec<Column>,
}

impl Search {
    /// The rectangle that gives the most cells for each round of drawing.
    pub fn best_from(&mut self, view: &View, corner: Pos, longest: i32, taken: &[Rect]) -> Option<Rect> {
        let board = view.board();
        if !board.is_free(corner) {
            return None;
        }

        // Two sides start at the corner, so claimed ground in line with it bounds the search.
        let [east, west, south, north] = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| {
            let ahead = (1..longest).map(|steps| Pos::new(corner.x + steps * dx, corner.y + steps * dy));
            ahead.take_while(|&pos| board.is_free(pos)).last().unwrap_or(corner)
        });
        let quadrants =
            [Rect::new(east, south), Rect::new(west, south), Rect::new(west, north), Rect::new(east, north)];
        let has_inside = |quadrant: &Rect| quadrant.inside().area() > 0;
        if !quadrants.iter().any(has_inside) {
            return None;
        }

        let window = Rect { left: west.x, top: north.y, right: east.x, bottom: south.y };
        self.obstacles.clear();
        for enemy in view.enemies() {
            if enemy.pos != corner && window.contains(enemy.pos) {
                self.obstacles.push(Rect::new(enemy.pos, enemy.pos));
            }
        }
        self.obstacles.extend(taken.iter().map(|rect| rect.inside()).filter(|rect| rect.overlap(window).area() > 0));

        let mut best = Best { cells: 0, work: 1, rect: None };
        for quadrant in quadrants.into_iter().filter(has_inside) {
            self.quadrant_obstacles.clear();
            self.quadrant_obstacles.extend(self.obstacles.iter().filter(|rect| rect.overlap(quadrant).area() > 0));
            self.scan_quadrant(view, corner, quadrant, &mut best);
        }
        best.rect
    }

    fn scan_quadrant(&mut self, view: &View, corner: Pos, quadrant: Rect, best: &mut Best) {
        let dx = if corner.x == quadrant.left { 1 } else { -1 };
        let dy = if corner.y == quadrant.top { 1 } else { -1 };
        self.read_row(view, corner, dx, quadrant.width() as usize);
        self.start_columns();

        let mut near_side_gaps = 0;
        for down in 1..quadrant.height() {
            while self.columns.last().is_some_and(|column| !column.open) {
                self.columns.pop();
            }
            if self.columns.len() < 3 {
                return;
            }

            let start = Pos::new(corner.x, corner.y + down * dy);
            self.read_row(view, start, dx, self.columns.len());
            if self.row[0] == Ground::Blocked {
                return;
            }
            near_side_gaps += i32::from(self.row[0] == Ground::Gap);

            // These three cover the row between the near side and the column in hand.
            let mut row_open = true;
            let mut row_cells = 0;
            let mut row_gaps = 0;
            for (across, (&ground, column)) in (1..).zip(self.row.iter().zip(&mut self.columns).skip(1)) {
                let free = ground != Ground::Blocked;
                row_open &= free;
                column.open &= free;
                column.gaps += i32::from(ground == Ground::Gap);

                // Old paint saves work only when the walk can leave it out, so it counts for half.
                let perimeter = 2 * (across + down);
                let work = column.gaps + near_side_gaps + row_gaps + perimeter;
                if row_open && column.open && best.is_beaten_by(column.cells_inside, work) {
                    let rect = Rect::new(corner, Pos::new(corner.x + across * dx, start.y));
                    *best = Best { cells: column.cells_inside, work, rect: Some(rect) };
                }

                column.cells_inside += row_cells;
                row_cells += i32::from(free);
                row_gaps += i32::from(ground == Ground::Gap);
            }
        }
    }

    /// Opens a column for each cell of the first row, up to the first that is blocked.
    fn start_columns(&mut self) {
        self.columns.clear();
        let mut gaps = 0;
        for &ground in self.row.iter().take_while(|&&ground| ground != Ground::Blocked) {
            gaps += i32::from(ground == Ground::Gap);
            self.columns.push(Column { open: true, cells_inside: 0, gaps });
        }
    }

    /// Fills `row` with `width` cells, from `start` in the direction `dx`.
    fn read_row(&mut self, view: &View, start: Pos, dx: i32, width: usize) {
        let board = view.board();
        let own = Cell::Painted(view.seat()).letter() as u8;
        let span = Rect::new(start, Pos::new(start.x + (width as i32 - 1) * dx, start.y));
        let letters = &board.letters()[board.index(Pos::new(span.left, span.top))..][..width];
        let ground_of = |&letter: &u8| match letter {
            b'A'..=b'Z' => Ground::Blocked,
            _ if letter == own => Ground::Own,
            _ => Ground::Gap,
        };
        self.row.clear();
        self.row.extend(letters.iter().map(ground_of));
        if dx < 0 {
            self.row.reverse();
        }

        for obstacle in &self.quadrant_obstacles {
            let blocked = obstacle.overlap(span);
            if (blocked.top <= blocked.bottom) & (blocked.left <= blocked.right) {
                let left = blocked.left.abs_diff(start.x) as usize;
                let right = blocked.right.abs_diff(start.x) as usize;
                self.row[left.min(right)..=left.max(right)].fill(Ground::Blocked);
            }
        }
    }
}

struct Best {
    cells: i32,
    work: i32,
    rect: Option<Rect>,
}

impl Best {
    /// Compares `cells / work` without dividing.
    fn is_beaten_by(&self, cells: i32, work: i32) -> bool {
        i64::from(cells) * i64::from(self.work) > i64::from(self.cells) * i64::from(work)
    }
}
