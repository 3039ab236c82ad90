//! Cells, moves and rectangles.

use serde::{Deserialize, Serialize};

/// A cell's coordinates. `(0, 0)` is the top left; north is `y - 1` and east is `x + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The number of moves between two cells.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The cell that a move leads to, which may be off the board.
    #[inline]
    pub fn after(self, step: Move) -> Self {
        const OFFSETS: [(i32, i32); 5] = [(0, -1), (1, 0), (0, 1), (-1, 0), (0, 0)];
        let (dx, dy) = OFFSETS[step as usize];
        Self::new(self.x + dx, self.y + dy)
    }

    /// The first move of a shortest walk to `target`. The longer leg is shortened first.
    ///
    /// ```
    /// # use rectangles_base::*;
    /// assert_eq!(Pos::new(0, 0).toward(Pos::new(1, 5)), Move::South);
    /// assert_eq!(Pos::new(2, 2).toward(Pos::new(2, 2)), Move::Stay);
    /// ```
    #[inline]
    pub fn toward(self, target: Self) -> Move {
        let (dx, dy) = (target.x - self.x, target.y - self.y);
        let is_horizontal = dx.abs() >= dy.abs();
        match (is_horizontal, dx.signum(), dy.signum()) {
            (true, 1, _) => Move::East,
            (true, -1, _) => Move::West,
            (false, _, 1) => Move::South,
            (false, _, -1) => Move::North,
            _ => Move::Stay,
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl From<[i32; 2]> for Pos {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for [i32; 2] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

/// What a robot does in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Move {
    /// Up one row.
    North,
    /// Right one column.
    East,
    /// Down one row.
    South,
    /// Left one column.
    West,
    /// Nowhere. The robot still paints its cell.
    #[default]
    Stay,
}

impl Move {
    /// The four moves that go somewhere, clockwise from north.
    pub const STEPS: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[doc(hidden)]
    #[inline]
    pub fn letter(self) -> char {
        b"NESW."[self as usize] as char
    }

    #[doc(hidden)]
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'N' => Some(Self::North),
            'E' => Some(Self::East),
            'S' => Some(Self::South),
            'W' => Some(Self::West),
            '.' => Some(Self::Stay),
            _ => None,
        }
    }
}

/// An axis-aligned rectangle of cells. All four edges belong to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// The last column.
    pub right: i32,
    /// The last row.
    pub bottom: i32,
}

impl Rect {
    /// The rectangle with opposite corners `a` and `b`.
    #[inline]
    pub fn new(a: Pos, b: Pos) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }

    /// The rectangle of the given size whose top left cell is `corner`.
    pub fn sized(corner: Pos, width: i32, height: i32) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + width - 1, bottom: corner.y + height - 1 }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> i32 {
        (self.right - self.left + 1).max(0)
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> i32 {
        (self.bottom - self.top + 1).max(0)
    }

    /// The number of cells, border included.
    #[inline]
    pub fn area(self) -> i32 {
        self.width() * self.height()
    }

    /// The number of cells on the border.
    #[inline]
    pub fn perimeter(self) -> i32 {
        self.area() - self.inside().area()
    }

    /// The cells strictly inside the border: what closing this rectangle claims.
    #[inline]
    pub fn inside(self) -> Self {
        Self { left: self.left + 1, top: self.top + 1, right: self.right - 1, bottom: self.bottom - 1 }
    }

    /// The cells that both rectangles have. Its area is 0 if there are none.
    #[inline]
    pub fn overlap(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Whether a cell is on the border or inside it.
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        // With `&&` this would be four branches, in the hottest code there is.
        (self.left <= pos.x) & (pos.x <= self.right) & (self.top <= pos.y) & (pos.y <= self.bottom)
    }

    /// Whether a cell is on the border.
    #[inline]
    pub fn borders(self, pos: Pos) -> bool {
        self.contains(pos) && !self.inside().contains(pos)
    }

    /// The cell of this rectangle that is nearest to `pos`.
    #[inline]
    pub fn clamp(self, pos: Pos) -> Pos {
        Pos::new(pos.x.min(self.right).max(self.left), pos.y.min(self.bottom).max(self.top))
    }

    /// The middle cell, rounded to the top left.
    pub fn centre(self) -> Pos {
        Pos::new((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Pos; 4] {
        let Self { left, top, right, bottom } = self;
        [Pos::new(left, top), Pos::new(right, top), Pos::new(right, bottom), Pos::new(left, bottom)]
    }

    /// The border cell `steps` clockwise from the top left corner. Negative steps go anticlockwise.
    #[inline]
    pub fn border_cell(self, steps: i32) -> Pos {
        let (across, down) = (self.right - self.left, self.bottom - self.top);
        let lap = (2 * (across + down)).max(1);
        match steps.rem_euclid(lap) {
            step if step < across => Pos::new(self.left + step, self.top),
            step if step < across + down => Pos::new(self.right, self.top + step - across),
            step if step < 2 * across + down => Pos::new(self.right - (step - across - down), self.bottom),
            step => Pos::new(self.left, self.bottom - (step - 2 * across - down)),
        }
    }

    /// How many steps clockwise from the top left corner a border cell is: the inverse of [`Self::border_cell`].
    #[inline]
    pub fn border_steps(self, pos: Pos) -> i32 {
        let from_corner = pos.distance(Pos::new(self.left, self.top));
        if pos.y == self.top || pos.x == self.right { from_corner } else { self.perimeter() - from_corner }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| Pos::new(x, y)))
    }

    #[doc(hidden)]
    #[inline]
    pub fn transposed(self) -> Self {
        Self { left: self.top, top: self.left, right: self.bottom, bottom: self.right }
    }
}
