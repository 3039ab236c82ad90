//! A robot that draws nothing gives its chaser nothing to steal.

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.response::<Freeze>("freeze", "A chased robot stands still until its alarm clears.").system(freeze);
}

#[derive(Component, Default)]
struct Freeze;

fn freeze(mut robots: Robots<Freeze>) {
    for (robot, _) in robots.iter() {
        if robot.is_chased() {
            robot.go(Move::Stay);
        }
    }
}
