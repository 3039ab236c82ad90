//! Group 3's chaser, which follows where an enemy has been instead of where it is. A reconstruction.

use std::collections::VecDeque;

use super::movement::{roam, spread_out};
use super::pairing::{Hunter, Pairing, REVIEW};
use crate::prelude::*;

const MEMORY: Param<i32> =
    Param::int("memory", 40, 2..=1000, "How many cells of each enemy robot's trail are remembered");

pub fn register(registry: &mut Registry) {
    registry
        .stage::<Tracer>(
            "traceback",
            "Remembers the enemy's trails; each robot walks to the nearest point of a different one and retraces it.",
        )
        .param(MEMORY)
        .param(REVIEW)
        .system(retrace);
}

#[derive(Component, Default)]
struct Tracer {
    prey: Option<usize>,
    /// Once it is on the trail: the round in which the prey was on the cell that it last reached.
    reached: Option<u32>,
    roaming_to: Option<Pos>,
}

/// A cell that an enemy robot was seen on.
#[derive(Clone, Copy)]
struct Visit {
    round: u32,
    cell: Pos,
}

/// One enemy robot's visits, oldest first.
type Trail = VecDeque<Visit>;

fn retrace(
    view: View,
    mut robots: Robots<Tracer>,
    mut dice: Dice,
    mut pairing: Local<Pairing>,
    mut trails: Local<Vec<Trail>>,
) {
    remember(&view, &mut trails);
    let count = robots.count();
    pairing.update(&view, robots.iter().map(|(robot, tracer)| Hunter { pos: robot.pos(), prey: tracer.prey }));

    for (order, (robot, tracer)) in robots.iter().enumerate() {
        if view.round() == 0 {
            spread_out(&view, robot, &mut dice, order, count);
            continue;
        }

        let prey = pairing.prey(order);
        if prey != tracer.prey {
            *tracer = Tracer { prey, ..Tracer::default() };
        }
        match prey.and_then(|id| tracer.next_cell(&view, robot.pos(), &trails[id])) {
            Some(cell) => {
                robot.walk_to(cell);
                robot.mark_line(robot.pos(), cell);
            }
            None => roam(&view, robot, &mut dice, &mut tracer.roaming_to),
        }
    }
}

fn remember(view: &View, trails: &mut Vec<Trail>) {
    trails.resize_with(view.robots().len(), Trail::new);
    let memory = view.get(MEMORY) as usize;
    for enemy in view.enemies() {
        let trail = &mut trails[enemy.id];
        if trail.back().is_some_and(|visit| visit.cell == enemy.pos) {
            continue;
        }
        if trail.len() == memory {
            trail.pop_front();
        }
        trail.push_back(Visit { round: view.round(), cell: enemy.pos });
    }
}

impl Tracer {
    /// Off the trail, its nearest cell that takes paint. On it, the next such cell.
    fn next_cell(&mut self, view: &View, here: Pos, trail: &Trail) -> Option<Pos> {
        let newest = trail.back()?.cell;
        let first_unreached = trail.partition_point(|visit| Some(visit.round) <= self.reached);
        // It waits on wet paint, and so follows just beyond it.
        if view.rules().wet > 0 && self.reached.is_some() && is_rivals_paint(view, here) {
            return Some(here);
        }
        // Of several visits to this cell the latest counts, which cuts out the prey's loops.
        if let Some(visit) = trail.range(first_unreached..).rfind(|visit| visit.cell == here) {
            self.reached = Some(visit.round);
        }

        let ahead = trail.range(first_unreached..).filter(|visit| Some(visit.round) > self.reached);
        let mut worth_painting = ahead.map(|visit| visit.cell).filter(|&cell| view.board().is_free(cell));
        let next = match self.reached {
            Some(_) => worth_painting.next(),
            None => worth_painting.rev().min_by_key(|cell| cell.distance(here)),
        };
        Some(next.unwrap_or(newest))
    }
}

fn is_rivals_paint(view: &View, pos: Pos) -> bool {
    matches!(view.board().cell(pos), Some(Cell::Painted(seat)) if seat != view.seat())
}
