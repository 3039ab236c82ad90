//! How a chaser moves while it has nobody to follow.

use crate::prelude::*;

/// Starts a robot on a ring round the middle, from where any enemy is soon reached.
pub fn spread_out(view: &View, robot: &mut Robot, dice: &mut Dice, order: usize, count: usize) {
    let bounds = view.board().bounds();
    let margin = Pos::new(bounds.width() / 5, bounds.height() / 5);
    let ring = Rect::new(margin, Pos::new(bounds.right - margin.x, bounds.bottom - margin.y));

    let arc_start = |order: usize| ring.perimeter() * order as i32 / count as i32;
    let steps = dice.range(arc_start(order)..=arc_start(order + 1) - 1);
    robot.place(ring.border_cell(steps));
}

/// Walks from one random cell to the next, to find an enemy under limited vision.
pub fn roam(view: &View, robot: &mut Robot, dice: &mut Dice, goal: &mut Option<Pos>) {
    if *goal == Some(robot.pos()) {
        *goal = None;
    }
    let goal = goal.get_or_insert_with(|| dice.cell(view.board().bounds()));
    robot.walk_to(*goal);
    robot.label("searching");
}
