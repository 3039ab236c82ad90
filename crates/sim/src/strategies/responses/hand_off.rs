//! Leads a chaser into another player's robot, in the hope that it changes prey.

use crate::prelude::*;

const RELEASE: Param<i32> =
    Param::int("release", 8, 1..=1000, "Rounds of normal play after a crossing, before the next attempt");

pub fn register(registry: &mut Registry) {
    registry
        .response::<HandOff>(
            "hand-off",
            "A chased robot crosses the path of a third player's nearest robot. With none in sight it stands still.",
        )
        .param(RELEASE)
        .system(hand_off);
}

#[derive(Component, Default)]
struct HandOff {
    /// The chaser's player. It is settled once, since later the third player's robot is the nearest.
    chased_by: Option<Seat>,
    released_until: u32,
}

fn hand_off(view: View, mut robots: Robots<HandOff>) {
    for (robot, state) in robots.iter() {
        let here = robot.pos();
        if !robot.is_chased() || view.round() < state.released_until {
            state.chased_by = None;
            continue;
        }

        if state.chased_by.is_none() {
            state.chased_by = view.nearest_enemy(here).map(|enemy| enemy.seat);
        }
        let bystanders = view.enemies().filter(|enemy| Some(enemy.seat) != state.chased_by);
        let Some(bystander) = bystanders.min_by_key(|enemy| enemy.pos.distance(here)) else {
            robot.go(Move::Stay);
            continue;
        };

        robot.walk_to(bystander.pos);
        robot.mark_line(here, bystander.pos);
        if here.distance(bystander.pos) <= 1 {
            state.released_until = view.round().saturating_add(1 + view.get(RELEASE) as u32);
        }
    }
}
