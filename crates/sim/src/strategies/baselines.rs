//! Opponents that anything should beat.

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.stage::<Idle>("idle", "Stays on the top left cell.").system(rest);
    registry.stage::<Wanderer>("random", "Starts on a random cell and takes a random step each round.").system(wander);
}

#[derive(Component, Default)]
struct Idle;

fn rest(mut robots: Robots<Idle>) {
    for (robot, _) in robots.iter() {
        robot.place(Pos::new(0, 0));
    }
}

#[derive(Component, Default)]
struct Wanderer;

fn wander(mut robots: Robots<Wanderer>, mut dice: Dice) {
    for (robot, _) in robots.iter() {
        robot.go(dice.pick(&Move::STEPS));
    }
}
