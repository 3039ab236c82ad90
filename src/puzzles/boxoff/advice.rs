//! The advice of Kerry Handscomb's article and of the game's designer, worked out for a position.

use super::{BoxOff, Pair};
use rectangles_core::{Pos, Rect};

const MOST_PRESSURE_POINTS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    /// Two near pairs that each stand in the other's way, so that only a stone from outside can part them.
    pub entanglements: Vec<[Pair; 2]>,
    /// The stones whose easiest partner is behind the most others, counted heavier in corners and along the sides.
    pub pressure_points: Vec<Pos>,
    /// Stones far from all their fellows.
    pub lone_stones: Vec<Pos>,
    /// Colours that are down to under half of the commonest one's stones.
    pub low_colours: Vec<usize>,
}

impl BoxOff {
    pub fn advice(&self) -> Advice {
        let bounds = self.bounds();
        let easiest = |stone: Pos| {
            self.fellows(stone)
                .map(|other| (self.blockers(Pair(stone, other)).count(), stone.distance(other), other))
                .min()
        };
        let stuck: Vec<(usize, Pair)> = self
            .stones()
            .filter_map(|(stone, _)| easiest(stone).map(|(blockers, _, other)| (blockers, Pair(stone, other))))
            .filter(|&(blockers, _)| blockers > 0)
            .collect();

        let mut near: Vec<Pair> = stuck
            .iter()
            .filter(|&&(blockers, _)| blockers <= 2)
            .map(|&(_, Pair(a, b))| Pair(a.min(b), a.max(b)))
            .collect();
        near.sort_by_key(|&Pair(a, b)| (a, b));
        near.dedup();
        let blocks = |Pair(a, b): Pair, Pair(c, d): Pair| Rect::new(c, d).contains(a) || Rect::new(c, d).contains(b);
        let couples = near
            .iter()
            .enumerate()
            .flat_map(|(index, &first)| near[..index].iter().map(move |&second| [second, first]));
        let entanglements = couples
            .filter(|&[a, b]| self.colour_at(a.0) != self.colour_at(b.0) && blocks(a, b) && blocks(b, a))
            .collect();

        // Corners are the most urgent, then the short sides, then the long ones.
        let urgency = |pos: Pos| {
            let (at_end, at_side) = (pos.x.min(bounds.right - pos.x) == 0, pos.y.min(bounds.bottom - pos.y) == 0);
            let (short, long) = if bounds.width() >= bounds.height() { (at_end, at_side) } else { (at_side, at_end) };
            2 + 2 * usize::from(short) + usize::from(long)
        };
        let mut pressed: Vec<(usize, Pos)> = stuck
            .iter()
            .filter(|&&(blockers, _)| blockers >= 2)
            .map(|&(blockers, Pair(stone, _))| (blockers * urgency(stone), stone))
            .collect();
        pressed.sort_by(|a, b| b.cmp(a));
        let mut pressure_points: Vec<Pos> = Vec::new();
        for (_, stone) in pressed {
            if pressure_points.len() < MOST_PRESSURE_POINTS
                && pressure_points.iter().all(|point| point.distance(stone) > 2)
            {
                pressure_points.push(stone);
            }
        }

        let far = ((bounds.width() + bounds.height()) / 4).max(4);
        let lone_stones = stuck
            .iter()
            .map(|&(_, Pair(stone, _))| stone)
            .filter(|&stone| self.fellows(stone).all(|other| stone.distance(other) >= far))
            .collect();
        let counts = self.counts();
        let most = counts.iter().copied().max().unwrap_or(0);
        let low_colours = (0..counts.len()).filter(|&colour| counts[colour] > 0 && 2 * counts[colour] < most).collect();
        Advice { entanglements, pressure_points, lone_stones, low_colours }
    }

    /// The stones left of each colour.
    pub fn counts(&self) -> Vec<usize> {
        (0..self.letters.len()).map(|colour| self.stones().filter(|&(_, own)| own == colour).count()).collect()
    }
}
