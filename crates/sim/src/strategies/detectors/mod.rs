//! Ways to notice a chaser. Any of them goes with any stage.

mod grudge;
mod proximity;
mod tail;

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    grudge::register(registry);
    proximity::register(registry);
    tail::register(registry);
}

const DISTANCE: Param<i32> = Param::int("distance", 3, 0..=100, "An enemy this close counts as near");
const CALM: Param<i32> = Param::int("calm", 4, 1..=1000, "The alarm clears after this many rounds with no enemy near");

/// The part that all detectors share: an alarm that holds while an enemy stays near.
#[derive(Default)]
struct Alarm {
    calm_for: i32,
}

impl Alarm {
    fn update(&mut self, view: &View, robot: &mut Robot, fires: bool) {
        if fires {
            self.calm_for = 0;
            robot.set_chased(true);
        } else if robot.is_chased() {
            let reach = view.get(DISTANCE);
            let enemy_near = view.enemies().any(|enemy| enemy.pos.distance(robot.pos()) <= reach);
            self.calm_for = if enemy_near { 0 } else { self.calm_for + 1 };
            robot.set_chased(self.calm_for < view.get(CALM));
        }
    }
}
