//! "Minding one's tail", the detector that the Mondrian player kept. It looks at paint, not at robots.

use std::collections::VecDeque;

use super::alarm::{Alarm, CALM, DISTANCE};
use crate::prelude::*;
use crate::strategies::enemy_grid::EnemyGrid;

const ROUNDS: Param<i32> = Param::int("rounds", 4, 1..=1000, "How many rounds of painting the trail must fail to grow");
const LENGTH: Param<i32> =
    Param::int("length", 12, 2..=200, "A trail that is unbroken for this many cells counts as growing");

pub fn register(registry: &mut Registry) {
    registry
        .detector::<Tail>(
            "tail",
            "Fires when the unbroken trail behind a robot stops growing although the robot paints on.",
        )
        .param(ROUNDS)
        .param(LENGTH)
        .param(DISTANCE)
        .param(CALM)
        .system(mind_tails);
}

#[derive(Component, Default)]
struct Tail {
    /// Newest first.
    trail: VecDeque<Pos>,
    /// How many of the newest cells are still this player's.
    unbroken: usize,
    /// The rounds of painting since that number last grew.
    stunted_for: i32,
    /// For each step from the newest cell, whether it would paint something.
    would_paint: [bool; 4],
    alarm: Alarm,
}

impl Tail {
    /// Whether the step from the newest cell to `here` painted something.
    fn has_painted(&self, here: Pos) -> bool {
        let Some(from) = self.trail.front() else { return false };
        Move::STEPS.into_iter().zip(self.would_paint).any(|(step, paints)| paints && from.after(step) == here)
    }
}

fn mind_tails(view: View, mut robots: Robots<Tail>, mut enemies: Local<EnemyGrid>) {
    if view.round() == 0 {
        return;
    }
    let board = view.board();
    let seat = view.seat();
    let min_rounds = view.get(ROUNDS);
    let max_length = view.get(LENGTH) as usize;
    let is_own =
        |cell: Pos| matches!(board.cell(cell), Some(Cell::Painted(owner) | Cell::Claimed(owner)) if owner == seat);

    for (robot, tail) in robots.iter() {
        let here = robot.pos();
        let painted = tail.has_painted(here);
        if tail.trail.front() != Some(&here) {
            tail.trail.truncate(max_length - 1);
            tail.trail.push_front(here);
        }

        let unbroken = tail.trail.iter().take_while(|&&cell| is_own(cell)).count();
        if painted {
            let is_growing = unbroken > tail.unbroken || unbroken == max_length;
            tail.stunted_for = if is_growing { 0 } else { tail.stunted_for + 1 };
        }
        tail.unbroken = unbroken;
        tail.would_paint = Move::STEPS.map(|step| board.is_free(here.after(step)) && !is_own(here.after(step)));

        tail.alarm.update(&view, &mut enemies, robot, painted && tail.stunted_for >= min_rounds);
        if robot.is_chased() {
            robot.label("tail: trail painted over");
        }
    }
}
