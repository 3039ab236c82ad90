//! The grid of cells, and the questions about rectangles that its bit rows answer quickly.

use rectangles_base::{Pos, Rect};

use super::bits::{Layers, Line, Lines};
use super::hash::scramble;
use super::seats::Seat;

/// What is on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing.
    Blank,
    /// A player's paint, which any robot can paint over.
    Painted(Seat),
    /// A player's point, for ever.
    Claimed(Seat),
}

impl Cell {
    /// The cell as text: `.` blank, `a` painted by seat 0, `A` claimed by seat 0.
    pub fn letter(self) -> char {
        self.code() as char
    }

    #[doc(hidden)]
    pub fn from_letter(letter: char) -> Option<Self> {
        (letter == '.' || letter.is_ascii_alphabetic()).then(|| Self::from_code(letter as u8))
    }

    #[inline]
    pub(super) fn code(self) -> u8 {
        match self {
            Self::Blank => b'.',
            Self::Painted(seat) => b'a' + seat as u8,
            Self::Claimed(seat) => b'A' + seat as u8,
        }
    }

    #[inline]
    fn from_code(code: u8) -> Self {
        match code {
            b'a'.. => Self::Painted((code - b'a') as Seat),
            b'A'.. => Self::Claimed((code - b'A') as Seat),
            _ => Self::Blank,
        }
    }
}

/// The cells that are not blank. Nothing reads it: with a layer for every letter, changing a cell needs no branch.
const USED_LAYER: usize = 0;
const CLAIMED_LAYER: usize = 1;

const fn paint_layer(seat: Seat) -> usize {
    2 + seat
}

/// The layer whose bit flips when a cell takes or loses a letter.
const LAYER_OF_LETTER: [u8; 256] = {
    let mut layers = [USED_LAYER as u8; 256];
    let mut seat = 0;
    while seat < 26 {
        layers[b'A' as usize + seat] = CLAIMED_LAYER as u8;
        layers[b'a' as usize + seat] = paint_layer(seat) as u8;
        seat += 1;
    }
    layers
};

/// The cells of a game. Every player sees all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    bounds: Rect,
    /// Each cell's letter, row by row.
    letters: Vec<u8>,
    layers: Layers,
    /// The sum over all cells of a key for the cell times its letter's distance from blank.
    hash: u64,
}

impl Board {
    pub(crate) fn new(bounds: Rect, players: usize) -> Self {
        let layers = Layers::new(bounds.width(), bounds.height(), paint_layer(players));
        Self { bounds, letters: vec![b'.'; bounds.area() as usize], layers, hash: 0 }
    }

    /// The whole board.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// What is on a cell, or `None` off the board.
    #[inline]
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        self.bounds.contains(pos).then(|| self.at(pos))
    }

    /// Whether a cell is on the board and not claimed, so that it takes paint.
    #[inline]
    pub fn is_free(&self, pos: Pos) -> bool {
        matches!(self.cell(pos), Some(Cell::Blank | Cell::Painted(_)))
    }

    /// Whether a cell has this player's paint.
    #[inline]
    pub fn is_painted_by(&self, pos: Pos, seat: Seat) -> bool {
        self.cell(pos) == Some(Cell::Painted(seat))
    }

    /// The number of free cells in a rectangle, border included.
    pub fn count_free(&self, rect: Rect) -> i32 {
        let rect = rect.overlap(self.bounds);
        let rows = self.layers.rows(CLAIMED_LAYER);
        let claimed: i32 = (rect.top..=rect.bottom).map(|y| rows.line(y).count(rect.left, rect.right)).sum();
        rect.area() - claimed
    }

    /// Whether a rectangle can still be closed: it is at least 3 × 3, and all of its border is free.
    pub fn can_close(&self, rect: Rect) -> bool {
        // Late in a game most rectangles fail on a corner, which is the cheapest test.
        let corners_are_free = rect.corners().into_iter().all(|corner| self.is_free(corner));
        if !corners_are_free || !self.fits(rect) {
            return false;
        }
        self.sides(CLAIMED_LAYER, rect).iter().all(|side| side.line().first(true, side.from, side.to).is_none())
    }

    /// The points for closing a rectangle now, or 0 if it cannot be closed.
    pub fn gain(&self, rect: Rect) -> i32 {
        if self.can_close(rect) { self.count_free(rect.inside()) } else { 0 }
    }

    /// The number of cells on a rectangle's border that lack this player's paint.
    pub fn count_gaps(&self, rect: Rect, seat: Seat) -> i32 {
        if !self.fits(rect) {
            let border = (0..rect.perimeter()).map(|steps| rect.border_cell(steps));
            return border.filter(|&pos| !self.is_painted_by(pos, seat)).count() as i32;
        }
        let sides = self.sides(paint_layer(seat), rect);
        let painted: i32 = sides.iter().map(|side| side.line().count(side.from, side.to)).sum();
        rect.perimeter() - painted
    }

    /// The cell nearest to `from`, other than `from`, that is on a rectangle's border and lacks this player's paint.
    /// There is none if the rectangle is smaller than 3 × 3 or leaves the board.
    pub fn nearest_gap(&self, rect: Rect, seat: Seat, from: Pos) -> Option<Pos> {
        if !self.fits(rect) {
            return None;
        }
        let mut nearest: Option<Pos> = None;
        for side in self.sides(paint_layer(seat), rect) {
            // A vertical side is searched as if it were a row.
            let origin = if side.vertical { from.transposed() } else { from };
            let first_after = if origin.y == side.at { origin.x + 1 } else { origin.x };
            let after = side.line().first(false, side.from.max(first_after), side.to);
            let before = side.line().last(false, side.from, side.to.min(origin.x - 1));

            for along in [after, before].into_iter().flatten() {
                let gap = if side.vertical { Pos::new(side.at, along) } else { Pos::new(along, side.at) };
                if nearest.is_none_or(|best| gap.distance(from) < best.distance(from)) {
                    nearest = Some(gap);
                }
            }
        }
        nearest
    }

    /// Where a robot that is drawing a rectangle heads: on along the border if there is a gap ahead, else to the
    /// nearest.
    #[doc(hidden)]
    pub fn next_in_tracing(&self, rect: Rect, seat: Seat, pos: Pos, came_from: Pos) -> Pos {
        if !self.fits(rect) {
            return pos;
        }
        if rect.borders(pos) {
            for direction in [1, -1] {
                let next = rect.border_cell(rect.border_steps(pos) + direction);
                if next != came_from && !self.is_painted_by(next, seat) {
                    return next;
                }
            }
        }
        self.nearest_gap(rect, seat, pos).unwrap_or(pos)
    }

    /// The board as text, one string a row.
    pub fn rows(&self) -> Vec<String> {
        self.letters.chunks(self.bounds.width() as usize).map(|row| String::from_utf8_lossy(row).into_owned()).collect()
    }

    /// Each cell's letter, row by row.
    #[doc(hidden)]
    pub fn letters(&self) -> &[u8] {
        &self.letters
    }

    /// A cell's place in a row-by-row array.
    #[inline]
    #[doc(hidden)]
    pub fn index(&self, pos: Pos) -> usize {
        (pos.y * (self.bounds.right + 1) + pos.x) as usize
    }

    /// What is on a cell that is known to be on the board.
    #[inline]
    #[doc(hidden)]
    pub fn at(&self, pos: Pos) -> Cell {
        Cell::from_code(self.letters[self.index(pos)])
    }

    /// Returns the letter that the cell had.
    #[inline(always)]
    pub(super) fn set_letter(&mut self, pos: Pos, letter: u8) -> u8 {
        let index = self.index(pos);
        let old = std::mem::replace(&mut self.letters[index], letter);
        self.layers.toggle([old, letter].map(|letter| LAYER_OF_LETTER[letter as usize].into()), pos);

        let difference = u64::from(letter).wrapping_sub(old.into());
        self.hash = self.hash.wrapping_add(difference.wrapping_mul(scramble(index as u64)));
        old
    }

    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    /// A player's paint by row and by column.
    #[inline]
    pub(super) fn paint(&self, seat: Seat) -> (Lines<'_>, Lines<'_>) {
        (self.layers.rows(paint_layer(seat)), self.layers.columns(paint_layer(seat)))
    }

    /// Claims the free cells of `area`, and reports each with the letter that it had.
    pub(super) fn claim(&mut self, area: Rect, seat: Seat, mut claimed: impl FnMut(Pos, u8)) {
        for y in area.top..=area.bottom {
            let mut from = area.left;
            while let Some(x) = self.layers.rows(CLAIMED_LAYER).line(y).first(false, from, area.right) {
                let pos = Pos::new(x, y);
                claimed(pos, self.set_letter(pos, Cell::Claimed(seat).code()));
                from = x + 1;
            }
        }
    }

    /// Whether a rectangle is on the board and has an inside.
    #[inline]
    fn fits(&self, rect: Rect) -> bool {
        rect.overlap(self.bounds) == rect && rect.width() >= 3 && rect.height() >= 3
    }

    /// The four sides, with each corner in one of them.
    #[inline]
    fn sides(&self, layer: usize, rect: Rect) -> [Side<'_>; 4] {
        let rows = self.layers.rows(layer);
        let columns = self.layers.columns(layer);
        let horizontal = |at| Side { lines: rows, at, from: rect.left, to: rect.right, vertical: false };
        let vertical = |at| Side { lines: columns, at, from: rect.top + 1, to: rect.bottom - 1, vertical: true };
        [horizontal(rect.top), vertical(rect.right), horizontal(rect.bottom), vertical(rect.left)]
    }
}

/// One side of a rectangle: the span `from..=to` of line `at`.
struct Side<'a> {
    lines: Lines<'a>,
    at: i32,
    from: i32,
    to: i32,
    vertical: bool,
}

impl Side<'_> {
    #[inline]
    fn line(&self) -> Line<'_> {
        self.lines.line(self.at)
    }
}
