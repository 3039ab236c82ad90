//! The "grudge-holding sociophobic" of "Mondrian's Revenge". It ignores motion, so an idle robot alarms it too.

use super::alarm::{Alarm, CALM, DISTANCE};
use crate::prelude::*;
use crate::strategies::enemy_grid::EnemyGrid;

const ROUNDS: Param<i32> = Param::int("rounds", 8, 1..=1000, "How long the same enemy must have been the nearest");

pub fn register(registry: &mut Registry) {
    registry
        .detector::<Grudge>(
            "grudge",
            "Fires when the same enemy robot has been the nearest for some rounds, and is now near.",
        )
        .param(ROUNDS)
        .param(DISTANCE)
        .param(CALM)
        .system(hold_grudges);
}

#[derive(Component, Default)]
struct Grudge {
    against: Option<usize>,
    rounds: i32,
    alarm: Alarm,
}

fn hold_grudges(view: View, mut robots: Robots<Grudge>, mut enemies: Local<EnemyGrid>) {
    let min_rounds = view.get(ROUNDS);
    let reach = view.get(DISTANCE);
    for (robot, grudge) in robots.iter() {
        let nearest = enemies.nearest(&view, robot.pos());
        let against = nearest.map(|enemy| enemy.id);
        grudge.rounds = if against == grudge.against { grudge.rounds.saturating_add(1) } else { 1 };
        grudge.against = against;

        let suspect = nearest.filter(|enemy| grudge.rounds >= min_rounds && enemy.pos.distance(robot.pos()) <= reach);
        grudge.alarm.update(&view, &mut enemies, robot, suspect.is_some());
        if let Some(enemy) = suspect {
            robot.mark_cell(enemy.pos);
            robot.label("grudge: always the nearest");
        }
    }
}
