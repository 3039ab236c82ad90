//! Rectangles to try, and distances to their borders.

use crate::prelude::*;

/// An edge is tried this much farther, to get past claimed ground.
const LONGEST_HOP: i32 = 12;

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
    let [across, down] = [(rect.left - pos.x).max(pos.x - rect.right), (rect.top - pos.y).max(pos.y - rect.bottom)];
    if across <= 0 && down <= 0 { -across.max(down) } else { across.max(0) + down.max(0) }
}

/// Whether closing one would spoil the other.
pub fn clash(a: Rect, b: Rect) -> bool {
    a.inside().overlap(b).area() > 0
}

pub fn hull(cells: impl Iterator<Item = Pos>) -> Rect {
    let joined = |a: Rect, b: Rect| Rect {
        left: a.left.min(b.left),
        top: a.top.min(b.top),
        right: a.right.max(b.right),
        bottom: a.bottom.max(b.bottom),
    };
    cells.map(|pos| Rect::new(pos, pos)).reduce(joined).unwrap_or_default()
}

/// A rectangle that can be closed, with a corner within `reach` of a cell.
pub fn sprout(board: &Board, dice: &mut Dice, near: Pos, reach: i32) -> Option<Rect> {
    let around =
        Rect::sized(Pos::new(near.x - reach, near.y - reach), 2 * reach + 1, 2 * reach + 1).overlap(board.bounds());
    (0..12).find_map(|_| {
        let corner = Some(dice.cell(around)).filter(|&corner| board.is_free(corner))?;
        let longest = dice.pick(&[2, 4, 8, 16]);
        let [dx, dy] = [(); 2].map(|()| dice.pick(&[-1, 1]) * dice.range(2..=longest));
        Some(Rect::new(corner, Pos::new(corner.x + dx, corner.y + dy))).filter(|&rect| board.gain(rect) > 0)
    })
}

/// Another rectangle that can be closed, with one edge moved: a little, to a robot, or to a line of this seat's paint.
pub fn vary(board: &Board, dice: &mut Dice, rect: Rect, seat: Seat, robots: &[Pos]) -> Option<Rect> {
    let (edge, way) = (dice.range(0..=3) as usize, dice.pick(&[-1, 1]));
    let edges = [rect.left, rect.top, rect.right, rect.bottom];
    let moved = |to: i32| {
        let mut edges = edges;
        edges[edge] = to;
        Rect { left: edges[0], top: edges[1], right: edges[2], bottom: edges[3] }
    };
    let mut onward = (1..=LONGEST_HOP).map(|steps| moved(edges[edge] + way * steps));
    match dice.range(0..=5) {
        0 => Some(dice.pick(robots))
            .map(|robot| moved([robot.x, robot.y][edge % 2]))
            .filter(|&other| board.can_close(other)),
        1 | 2 => onward
            .filter(|&other| board.can_close(other))
            .min_by_key(|&other| 2 * board.count_gaps(other, seat) - other.perimeter()),
        3 => onward.skip(dice.range(1..=5) as usize).find(|&other| board.can_close(other)),
        _ => onward.find(|&other| board.can_close(other)),
    }
}
