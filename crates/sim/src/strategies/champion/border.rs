//! The geometry of a rectangle's border.

use crate::prelude::*;

pub fn distance_to_border(rect: Rect, pos: Pos) -> i32 {
    // Each is negative for a cell that is between the two sides.
    let across = (rect.left - pos.x).max(pos.x - rect.right);
    let down = (rect.top - pos.y).max(pos.y - rect.bottom);
    let outside = across.max(0) + down.max(0);
    outside.max(-across.max(down))
}

pub fn nearest_on_border(rect: Rect, pos: Pos) -> Pos {
    let Pos { x, y } = rect.clamp(pos);
    let on_each_side =
        [Pos::new(x, rect.top), Pos::new(rect.right, y), Pos::new(x, rect.bottom), Pos::new(rect.left, y)];
    on_each_side.into_iter().min_by_key(|cell| cell.distance(pos)).expect("there are four")
}

/// Visits the border clockwise from the top left corner.
#[inline]
pub fn for_border(rect: Rect, mut visit: impl FnMut(Pos)) {
    for x in rect.left..rect.right {
        visit(Pos::new(x, rect.top));
    }
    for y in rect.top..rect.bottom {
        visit(Pos::new(rect.right, y));
    }
    for x in (rect.left + 1..rect.right + 1).rev() {
        visit(Pos::new(x, rect.bottom));
    }
    for y in (rect.top + 1..rect.bottom + 1).rev() {
        visit(Pos::new(rect.left, y));
    }
}

/// Whether two rectangles have more in common than a wall, so that closing one spoils the other or takes its cells.
pub fn clash(a: Rect, b: Rect) -> bool {
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Top, Self::Right, Self::Bottom];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The rectangle with this side moved outward, or inward by a negative number.
    pub fn pushed(self, rect: Rect, cells: i32) -> Rect {
        match self {
            Self::Left => Rect { left: rect.left - cells, ..rect },
            Self::Top => Rect { top: rect.top - cells, ..rect },
            Self::Right => Rect { right: rect.right + cells, ..rect },
            Self::Bottom => Rect { bottom: rect.bottom + cells, ..rect },
        }
    }

    /// How far a cell is beyond this side.
    pub fn overshoot(self, rect: Rect, pos: Pos) -> i32 {
        match self {
            Self::Left => rect.left - pos.x,
            Self::Top => rect.top - pos.y,
            Self::Right => pos.x - rect.right,
            Self::Bottom => pos.y - rect.bottom,
        }
    }

    /// The number of moves from this side to the opposite one.
    pub fn depth(self, rect: Rect) -> i32 {
        match self {
            Self::Left | Self::Right => rect.right - rect.left,
            Self::Top | Self::Bottom => rect.bottom - rect.top,
        }
    }

    pub fn cells(self, rect: Rect) -> Rect {
        self.opposite().pushed(rect, -self.depth(rect))
    }
}
