//! Brings chased robots together, in the hope that their chasers all stay with one of them.

use crate::prelude::*;

const RELEASE: Param<i32> =
    Param::int("release", 8, 1..=1000, "Rounds of normal play after a visit, before the next attempt");

pub fn register(registry: &mut Registry) {
    registry
        .response::<Gather>(
            "gather",
            "The first chased robot stands still as a decoy; the other chased ones walk over its cell and play on.",
        )
        .param(RELEASE)
        .system(gather);
}

#[derive(Component, Default)]
struct Gather {
    released_until: u32,
}

fn gather(view: View, mut robots: Robots<Gather>) {
    let mut chased = robots.iter().filter(|(robot, _)| robot.is_chased());
    let Some((decoy, _)) = chased.next() else { return };
    decoy.go(Move::Stay);
    decoy.label("decoy");

    for (robot, state) in chased {
        if view.round() < state.released_until {
            continue;
        }
        if robot.pos() == decoy.pos() {
            state.released_until = view.round().saturating_add(view.get(RELEASE) as u32);
        } else {
            robot.walk_to(decoy.pos());
            robot.mark_line(robot.pos(), decoy.pos());
        }
    }
}
