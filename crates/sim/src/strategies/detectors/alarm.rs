//! The part that all detectors share: an alarm that holds while an enemy stays near.

use crate::prelude::*;
use crate::strategies::enemy_grid::EnemyGrid;

pub const DISTANCE: Param<i32> = Param::int("distance", 3, 0..=100, "An enemy this close counts as near");
pub const CALM: Param<i32> =
    Param::int("calm", 4, 1..=1000, "The alarm clears after this many rounds with no enemy near");

#[derive(Default)]
pub struct Alarm {
    calm_for: i32,
}

impl Alarm {
    pub fn update(&mut self, view: &View, enemies: &mut EnemyGrid, robot: &mut Robot, fires: bool) {
        if fires {
            self.calm_for = 0;
            robot.set_chased(true);
        } else if robot.is_chased() {
            let reach = view.get(DISTANCE);
            let enemy_near = enemies.within(view, robot.pos(), reach).next().is_some();
            self.calm_for = if enemy_near { 0 } else { self.calm_for + 1 };
            robot.set_chased(self.calm_for < view.get(CALM));
        }
    }
}
