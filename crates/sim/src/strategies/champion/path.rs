//! A* search for a way that gives a follower little new paint.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::prelude::*;

/// The search gives up after this many cells.
const MAX_VISITS: usize = 1_500;
const CHEAP_STEP: i32 = 1;
const FULL_STEP: i32 = 3;

/// A cell that waits in the heap. The fields are in the order in which they are compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    estimate: Reverse<i32>,
    cost: i32,
    pos: Pos,
    came_from: Pos,
}

/// The cells after `from` up to `to`, last first, or none if no way is found.
pub fn find_path(
    bounds: Rect,
    from: Pos,
    to: Pos,
    is_barred: impl Fn(Pos) -> bool,
    is_cheap: impl Fn(Pos) -> bool,
) -> Vec<Pos> {
    let mut came_from = BTreeMap::new();
    let mut candidates = BinaryHeap::from([Candidate { estimate: Reverse(0), cost: 0, pos: from, came_from: from }]);

    while came_from.len() < MAX_VISITS
        && let Some(candidate) = candidates.pop()
    {
        let pos = candidate.pos;
        if came_from.contains_key(&pos) {
            continue;
        }
        came_from.insert(pos, candidate.came_from);
        if pos == to {
            let way_back = std::iter::successors(Some(to), |pos| came_from.get(pos).copied());
            return way_back.take_while(|&pos| pos != from).collect();
        }

        for next in Move::STEPS.map(|step| pos.after(step)) {
            if bounds.contains(next) && !came_from.contains_key(&next) && !is_barred(next) {
                let cost = candidate.cost + if is_cheap(next) { CHEAP_STEP } else { FULL_STEP };
                let estimate = Reverse(cost + FULL_STEP * next.distance(to));
                candidates.push(Candidate { estimate, cost, pos: next, came_from: pos });
            }
        }
    }
    Vec::new()
}
