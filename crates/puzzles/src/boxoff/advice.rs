//! The advice of Kerry Handscomb's article and of the game's designer, worked out for a position. The terms are theirs.

use rectangles_base::{Pos, Rect};

use super::position::{BoxOff, Pair};

const MAX_PRESSURE_POINTS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    /// Two near pairs that each stand in the other's way, so that only a stone from outside can part them.
    pub entanglements: Vec<[Pair; 2]>,
    /// The stones whose easiest partner is behind the most others, counted heavier in corners and along the sides.
    pub pressure_points: Vec<Pos>,
    /// Stones far from all others of their colour.
    pub lone_stones: Vec<Pos>,
    /// Colours that are down to under half of the commonest one's stones.
    pub low_colours: Vec<usize>,
}

/// A stone that cannot be taken now.
struct BlockedStone {
    pos: Pos,
    /// The stone of its colour with the fewest others in between.
    easiest_partner: Pos,
    blockers: usize,
}

impl BoxOff {
    pub fn advice(&self) -> Advice {
        let blocked = blocked_stones(self);
        Advice {
            entanglements: entanglements(self, &blocked),
            pressure_points: pressure_points(self.bounds(), &blocked),
            lone_stones: lone_stones(self, &blocked),
            low_colours: low_colours(&self.counts()),
        }
    }
}

fn blocked_stones(board: &BoxOff) -> Vec<BlockedStone> {
    let mut blocked = Vec::new();
    for (pos, _) in board.stones() {
        let difficulty = |other: Pos| (board.blockers(Pair(pos, other)).count(), pos.distance(other), other);
        if let Some((blockers, _, easiest_partner)) = board.same_colour(pos).map(difficulty).min()
            && blockers > 0
        {
            blocked.push(BlockedStone { pos, easiest_partner, blockers });
        }
    }
    blocked
}

fn entanglements(board: &BoxOff, blocked: &[BlockedStone]) -> Vec<[Pair; 2]> {
    let mut near_pairs: Vec<Pair> = blocked
        .iter()
        .filter(|stone| stone.blockers <= 2)
        .map(|stone| Pair(stone.pos.min(stone.easiest_partner), stone.pos.max(stone.easiest_partner)))
        .collect();
    near_pairs.sort_by_key(|&Pair(a, b)| (a, b));
    near_pairs.dedup();

    let blocks = |Pair(a, b): Pair, Pair(c, d): Pair| Rect::new(c, d).contains(a) || Rect::new(c, d).contains(b);
    let mut found = Vec::new();
    for (index, &later) in near_pairs.iter().enumerate() {
        for &earlier in &near_pairs[..index] {
            let colours_differ = board.colour_at(earlier.0) != board.colour_at(later.0);
            if colours_differ && blocks(earlier, later) && blocks(later, earlier) {
                found.push([earlier, later]);
            }
        }
    }
    found
}

fn pressure_points(bounds: Rect, blocked: &[BlockedStone]) -> Vec<Pos> {
    let mut by_pressure: Vec<(usize, Pos)> = blocked
        .iter()
        .filter(|stone| stone.blockers >= 2)
        .map(|stone| (stone.blockers * urgency(bounds, stone.pos), stone.pos))
        .collect();
    by_pressure.sort();

    let mut points: Vec<Pos> = Vec::new();
    for (_, stone) in by_pressure.into_iter().rev() {
        let stands_apart = points.iter().all(|point| point.distance(stone) > 2);
        if stands_apart && points.len() < MAX_PRESSURE_POINTS {
            points.push(stone);
        }
    }
    points
}

/// Corners are the most urgent, then the short sides, then the long ones.
fn urgency(bounds: Rect, pos: Pos) -> usize {
    let in_outer_column = pos.x == bounds.left || pos.x == bounds.right;
    let in_outer_row = pos.y == bounds.top || pos.y == bounds.bottom;
    let is_wide = bounds.width() >= bounds.height();
    let on_short_side = if is_wide { in_outer_column } else { in_outer_row };
    let on_long_side = if is_wide { in_outer_row } else { in_outer_column };
    2 + 2 * usize::from(on_short_side) + usize::from(on_long_side)
}

fn lone_stones(board: &BoxOff, blocked: &[BlockedStone]) -> Vec<Pos> {
    let bounds = board.bounds();
    let far = ((bounds.width() + bounds.height()) / 4).max(4);
    let is_lone = |&stone: &Pos| board.same_colour(stone).all(|other| stone.distance(other) >= far);
    blocked.iter().map(|stone| stone.pos).filter(is_lone).collect()
}

fn low_colours(counts: &[usize]) -> Vec<usize> {
    let max = counts.iter().copied().max().unwrap_or(0);
    (0..counts.len()).filter(|&colour| counts[colour] > 0 && 2 * counts[colour] < max).collect()
}
