//! Rectangles to try, and distances to their borders.

use crate::prelude::*;

/// An edge is tried this much farther, to get past claimed ground.
const MAX_EDGE_SHIFT: i32 = 12;
const RANDOM_RECT_TRIES: usize = 12;

/// Clockwise from the top left corner.
pub fn border_cells(rect: Rect) -> impl Iterator<Item = Pos> {
    (0..rect.perimeter()).map(move |steps| rect.border_cell(steps))
}

pub fn nearest_on_border(rect: Rect, pos: Pos) -> Pos {
    if !rect.contains(pos) {
        return rect.clamp(pos);
    }
    let sides = [
        Pos::new(rect.left, pos.y),
        Pos::new(rect.right, pos.y),
        Pos::new(pos.x, rect.top),
        Pos::new(pos.x, rect.bottom),
    ];
    sides.into_iter().min_by_key(|side| side.distance(pos)).unwrap_or(pos)
}

pub fn distance_to_border(rect: Rect, pos: Pos) -> i32 {
    // How far outside it is on each axis, which is negative inside.
    let across = (rect.left - pos.x).max(pos.x - rect.right);
    let down = (rect.top - pos.y).max(pos.y - rect.bottom);
    if across <= 0 && down <= 0 { -across.max(down) } else { across.max(0) + down.max(0) }
}

/// Whether closing one would spoil the other.
pub fn clash(a: Rect, b: Rect) -> bool {
    a.inside().overlap(b).area() > 0
}

pub fn bounding_box(cells: impl Iterator<Item = Pos>) -> Rect {
    let joined = |a: Rect, b: Rect| Rect {
        left: a.left.min(b.left),
        top: a.top.min(b.top),
        right: a.right.max(b.right),
        bottom: a.bottom.max(b.bottom),
    };
    cells.map(|pos| Rect::new(pos, pos)).reduce(joined).unwrap_or_default()
}

/// A rectangle with `margin` more cells on every side.
pub fn grown(rect: Rect, margin: i32) -> Rect {
    Rect { left: rect.left - margin, top: rect.top - margin, right: rect.right + margin, bottom: rect.bottom + margin }
}

/// A rectangle that would score, with a corner within `reach` of a cell.
pub fn random_rect_near(board: &Board, dice: &mut Dice, near: Pos, reach: i32) -> Option<Rect> {
    let around = grown(Rect::new(near, near), reach).overlap(board.bounds());
    for _ in 0..RANDOM_RECT_TRIES {
        let corner = dice.cell(around);
        if !board.is_free(corner) {
            continue;
        }

        let longest = dice.pick(&[2, 4, 8, 16]);
        let dx = dice.pick(&[-1, 1]) * dice.range(2..=longest);
        let dy = dice.pick(&[-1, 1]) * dice.range(2..=longest);
        let rect = Rect::new(corner, Pos::new(corner.x + dx, corner.y + dy));
        if board.gain(rect) > 0 {
            return Some(rect);
        }
    }
    None
}

/// Another rectangle that can be closed, with one edge moved at random.
pub fn vary(board: &Board, dice: &mut Dice, rect: Rect, seat: Seat, robots: &[Pos]) -> Option<Rect> {
    let edges = [rect.left, rect.top, rect.right, rect.bottom];
    let edge = dice.range(0..=3) as usize;
    let direction = dice.pick(&[-1, 1]);

    let with_edge_at = |line: i32| {
        let mut edges = edges;
        edges[edge] = line;
        let [left, top, right, bottom] = edges;
        Rect { left, top, right, bottom }
    };
    let can_close = |other: &Rect| board.can_close(*other);
    let mut shifted = (1..=MAX_EDGE_SHIFT).map(|steps| with_edge_at(edges[edge] + direction * steps));

    match dice.range(0..=5) {
        // To a robot.
        0 => {
            let robot = dice.pick(robots);
            let is_vertical = edge.is_multiple_of(2);
            let other = with_edge_at(if is_vertical { robot.x } else { robot.y });
            can_close(&other).then_some(other)
        }
        // To where the border has the most of this seat's paint, less its gaps.
        1 | 2 => shifted.filter(can_close).min_by_key(|&other| 2 * board.count_gaps(other, seat) - other.perimeter()),
        // By several cells.
        3 => shifted.skip(dice.range(1..=5) as usize).find(can_close),
        // By as little as it can.
        _ => shifted.find(can_close),
    }
}
