//! The rectangles that a rival can close in this very round, with a step of several robots at once.
//!
//! A team that is followed can score in no other way, and a small lead is lost by a hundred of these. So they are
//! listed exactly, and each is blocked whatever it is worth.

use super::border::for_border;
use crate::prelude::*;
use crate::strategies::near_misses::NearMisses;

/// Bounds the work of choosing the steps.
const MAX_SNAPS: usize = 200;

pub struct Snap {
    pub rect: Rect,
    pub gain: i32,
}

pub fn find(board: &Board, seat: Seat, robots: &[Pos], near_misses: &mut NearMisses) -> Vec<Snap> {
    let mut gaps = Vec::new();
    let mut snaps = Vec::new();
    for &mut rect in near_misses.find(board, seat, robots, 1) {
        gaps.clear();
        for_border(rect, |pos| gaps.extend((!board.is_painted_by(pos, seat)).then_some(pos)));
        if snaps.len() < MAX_SNAPS && gaps.len() <= robots.len() && can_fill(&gaps, robots, 0) {
            snaps.push(Snap { rect, gain: board.gain(rect) });
        }
    }
    snaps
}

/// Whether each gap has a robot of its own within a step. `busy` has a bit for each robot that is taken.
fn can_fill(gaps: &[Pos], robots: &[Pos], busy: u32) -> bool {
    let Some((gap, others)) = gaps.split_first() else { return true };
    let is_free = |robot: usize| busy >> robot & 1 == 0;
    // Of robots on the same cell only the first is tried, or a crowd would take very long.
    let is_first = |robot: usize| (0..robot).all(|other| !is_free(other) || robots[other] != robots[robot]);
    let can_step_in = |&robot: &usize| is_free(robot) && robots[robot].distance(*gap) <= 1 && is_first(robot);
    (0..robots.len()).filter(can_step_in).any(|robot| can_fill(others, robots, busy | 1 << robot))
}
