//! "Minding one's tail", the detector that the Mondrian player kept. It looks at paint, not at robots.

use std::collections::VecDeque;

use super::{Alarm, CALM, DISTANCE};
use crate::prelude::*;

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
    unbroken: usize,
    stunted_for: i32,
    /// For each step from the newest cell, whether it would paint something.
    would_paint: [bool; 4],
    alarm: Alarm,
}

fn mind_tails(view: View, mut robots: Robots<Tail>) {
    let (board, seat, rounds, longest) = (view.board(), view.seat(), view.get(ROUNDS), view.get(LENGTH) as usize);
    let is_own =
        |cell: Pos| matches!(board.cell(cell), Some(Cell::Painted(owner) | Cell::Claimed(owner)) if owner == seat);
    for (robot, tail) in robots.iter().filter(|_| view.round() > 0) {
        let (here, from) = (robot.pos(), tail.trail.front().copied());
        let painted =
            from.is_some_and(|from| (0..4).any(|way| tail.would_paint[way] && from.after(Move::STEPS[way]) == here));
        if from != Some(here) {
            tail.trail.truncate(longest - 1);
            tail.trail.push_front(here);
        }
        let unbroken = tail.trail.iter().take_while(|&&cell| is_own(cell)).count();
        if painted {
            tail.stunted_for = if unbroken > tail.unbroken || unbroken == longest { 0 } else { tail.stunted_for + 1 };
        }
        tail.unbroken = unbroken;
        tail.would_paint = Move::STEPS.map(|step| board.is_free(here.after(step)) && !is_own(here.after(step)));
        tail.alarm.update(&view, robot, painted && tail.stunted_for >= rounds);
        if robot.is_chased() {
            robot.label("tail: trail painted over");
        }
    }
}
