//! Weighs every rectangle with a corner at one cell, in constant time each, by carrying sums from row to row.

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
    open: bool,
    cells_inside: i32,
    /// Gaps in the first row up to this column, and in this column.
    gaps: i32,
}

#[derive(Default)]
pub struct Search {
    /// Enemies, and the insides of teammates' rectangles: near the corner, and in the quadrant that is being scanned.
    in_window: Vec<Rect>,
    obstacles: Vec<Rect>,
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
            [(east, south), (west, south), (west, north), (east, north)].map(|(across, down)| Rect::new(across, down));
        let mut quadrants = quadrants.into_iter().filter(|quadrant| quadrant.inside().area() > 0).peekable();
        quadrants.peek()?;
        let window = Rect { left: west.x, top: north.y, right: east.x, bottom: south.y };
        let enemies = view.enemies().map(|enemy| enemy.pos).filter(|&pos| pos != corner && window.contains(pos));
        self.in_window.clear();
        enemies.for_each(|pos| self.in_window.push(Rect::new(pos, pos)));
        self.in_window.extend(taken.iter().map(|rect| rect.inside()).filter(|rect| rect.overlap(window).area() > 0));
        let mut best = Best { cells: 0, work: 1, rect: None };
        for quadrant in quadrants {
            self.obstacles.clear();
            self.obstacles.extend(self.in_window.iter().filter(|rect| rect.overlap(quadrant).area() > 0));
            self.scan_quadrant(view, corner, quadrant, &mut best);
        }
        best.rect
    }

    fn scan_quadrant(&mut self, view: &View, corner: Pos, quadrant: Rect, best: &mut Best) {
        let (dx, dy) = (if corner.x == quadrant.left { 1 } else { -1 }, if corner.y == quadrant.top { 1 } else { -1 });
        let width = quadrant.width() as usize;
        self.read_row(view, corner, dx, width);
        self.columns.clear();
        let mut gaps = 0;
        for &ground in self.row.iter().take_while(|&&ground| ground != Ground::Blocked) {
            gaps += i32::from(ground == Ground::Gap);
            self.columns.push(Column { open: true, cells_inside: 0, gaps });
        }
        let mut near_side_gaps = 0;
        for down in 1..quadrant.height() {
            while self.columns.pop_if(|column| !column.open).is_some() {}
            let start = Pos::new(corner.x, corner.y + down * dy);
            if self.columns.len() < 3 {
                return;
            }
            self.read_row(view, start, dx, self.columns.len());
            if self.row[0] == Ground::Blocked {
                return;
            }
            near_side_gaps += i32::from(self.row[0] == Ground::Gap);
            let (mut row_open, mut row_cells, mut row_gaps) = (true, 0, 0);
            for (across, (&ground, column)) in (1..).zip(self.row.iter().zip(&mut self.columns).skip(1)) {
                let free = ground != Ground::Blocked;
                row_open &= free;
                column.open &= free;
                column.gaps += i32::from(ground == Ground::Gap);
                // Old paint saves work only when the walk can leave it out, so it counts for half.
                let work = column.gaps + near_side_gaps + row_gaps + 2 * (across + down);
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

    fn read_row(&mut self, view: &View, start: Pos, dx: i32, width: usize) {
        let (board, own) = (view.board(), Cell::Painted(view.seat()));
        self.row.clear();
        self.row.extend((0..width as i32).map(|across| match board.cell(Pos::new(start.x + across * dx, start.y)) {
            Some(cell) if cell == own => Ground::Own,
            Some(Cell::Blank | Cell::Painted(_)) => Ground::Gap,
            _ => Ground::Blocked,
        }));
        let span = Rect::new(start, Pos::new(start.x + (width as i32 - 1) * dx, start.y));
        for hidden in self.obstacles.iter().map(|obstacle| obstacle.overlap(span)).filter(|hidden| hidden.area() > 0) {
            let (a, b) = (hidden.left.abs_diff(start.x) as usize, hidden.right.abs_diff(start.x) as usize);
            self.row[a.min(b)..=a.max(b)].fill(Ground::Blocked);
        }
    }
}

struct Best {
    cells: i32,
    work: i32,
    rect: Option<Rect>,
}

impl Best {
    fn is_beaten_by(&self, cells: i32, work: i32) -> bool {
        i64::from(cells) * i64::from(self.work) > i64::from(self.cells) * i64::from(work)
    }
}
