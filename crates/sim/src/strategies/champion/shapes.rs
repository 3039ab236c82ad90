//! Rectangles for the search to try: new ones near a crew, and changes to one.

use super::border::Side;
use crate::prelude::*;

/// How far a side is moved, at most, to clear claimed cells or to find paint.
const MAX_SLIDE: i32 = 24;

/// A rectangle of about this perimeter, with a cell on its border.
pub fn through(dice: &mut Dice, pos: Pos, perimeter: i32) -> Rect {
    let half = (perimeter / 2).max(4);
    let across = dice.range(half / 4..=half - half / 4).clamp(2, half - 2);
    let rect = Rect::sized(Pos::default(), across + 1, half - across + 1);
    let anchor =
        if dice.chance(0.5) { dice.pick(&rect.corners()) } else { rect.border_cell(dice.range(0..=rect.perimeter())) };
    Rect::sized(Pos::new(pos.x - anchor.x, pos.y - anchor.y), rect.width(), rect.height())
}

pub fn bounding_box(cells: impl Iterator<Item = Pos>) -> Option<Rect> {
    cells.map(|pos| Rect::new(pos, pos)).reduce(|a, b| Rect {
        left: a.left.min(b.left),
        top: a.top.min(b.top),
        right: a.right.max(b.right),
        bottom: a.bottom.max(b.bottom),
    })
}

/// The box round some cells, with sides moved at random until it has about this perimeter.
pub fn around(dice: &mut Dice, cells: impl Iterator<Item = Pos>, perimeter: i32) -> Option<Rect> {
    let mut rect = bounding_box(cells)?;
    for pushes_left in (1..=3).rev() {
        let missing = (perimeter - 2 * (rect.width() + rect.height() - 2)) / 2;
        // The shorter way grows, and the longer way shrinks.
        let changes_width = (rect.width() < rect.height()) == (missing > 0);
        let side = dice.pick(if changes_width { &[Side::Left, Side::Right] } else { &[Side::Top, Side::Bottom] });
        rect = side.pushed(rect, (missing / pushes_left).max(2 - side.depth(rect)));
    }
    Some(rect)
}

/// Moves sides on to the board and off claimed cells, until the rectangle can be closed.
pub fn fit(board: &Board, dice: &mut Dice, rect: Rect) -> Option<Rect> {
    let mut rect = rect.overlap(board.bounds());
    if board.can_close(rect) {
        return Some(rect);
    }

    let is_clear = |rect: Rect, side: Side| board.count_free(side.cells(rect)) == side.cells(rect).area();
    let first = dice.range(0..=3) as usize;
    for turn in 0..6 {
        let side = Side::ALL[(first + turn) % 4];
        if side.depth(rect) >= 2 && is_clear(rect, side) {
            continue;
        }
        let direction = dice.pick(&[-1, 1]);
        let slides = (1..=MAX_SLIDE / 3).flat_map(|cells| [cells * direction, -cells * direction]);
        let mut moved = slides.map(|cells| side.pushed(rect, cells));
        rect = moved.find(|&moved| side.depth(moved) >= 2 && is_clear(moved, side)).unwrap_or(rect);
    }
    board.can_close(rect).then_some(rect)
}

/// Moves a side to where it encloses most for the paint that is missing. That is mostly on a wall, or against an edge.
pub fn slide(board: &Board, dice: &mut Dice, seat: Seat, rect: Rect, side: Side, max_gaps: i32) -> Rect {
    let overhead = dice.range(2..=16) as f32;
    let is_gap = |pos: Pos| i32::from(!board.is_painted_by(pos, seat));
    // Counting is spared for a line that has no paint next to its ends, since that is hardly a wall.
    let gaps_between = |line: Rect| {
        let [first, _, last, _] = line.corners();
        let step = first.toward(last);
        let length = line.area() - 2;
        if is_gap(first.after(step)) + is_gap(last.after(last.toward(first))) == 2 {
            return length;
        }
        std::iter::successors(Some(first.after(step)), |pos| Some(pos.after(step)))
            .take(length as usize)
            .map(is_gap)
            .sum()
    };

    let nearest = (2 - side.depth(rect)).max(-MAX_SLIDE / 2);
    let start = side.pushed(rect, nearest - 1);
    let mut other_gaps = board.count_gaps(start, seat) - gaps_between(side.cells(start));
    let mut best = (0.0, 0);
    for cells in nearest..=MAX_SLIDE {
        let moved = side.pushed(rect, cells);
        let [first, _, last, _] = side.cells(moved).corners();
        other_gaps += is_gap(first) + is_gap(last);
        if other_gaps > max_gaps || !board.is_free(first) || !board.is_free(last) {
            break;
        }

        let gaps = other_gaps + gaps_between(side.cells(moved));
        let effort = gaps as f32 + overhead;
        let merit = moved.inside().area() as f32 / (effort * effort);
        if gaps <= max_gaps && merit > best.0 {
            best = (merit, cells);
        }
    }

    let mut pulled_back = (nearest..=best.1).rev().map(|cells| side.pushed(rect, cells));
    pulled_back.find(|&moved| board.can_close(moved)).unwrap_or(rect)
}
