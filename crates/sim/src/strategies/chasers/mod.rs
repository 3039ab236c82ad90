//! Stages that live off another player's work.

mod chaser;
mod pairing;
mod traceback;

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    chaser::register(registry);
    traceback::register(registry);
}

/// Starts a robot on a ring round the middle, from where any enemy is soon reached.
fn spread_out(view: &View, robot: &mut Robot, dice: &mut Dice, order: usize, count: usize) {
    let bounds = view.board().bounds();
    let margin = Pos::new(bounds.width() / 5, bounds.height() / 5);
    let ring = Rect::new(margin, Pos::new(bounds.right - margin.x, bounds.bottom - margin.y));
    let share = |order: usize| ring.perimeter() * order as i32 / count as i32;
    robot.place(ring.border_cell(dice.range(share(order)..=share(order + 1) - 1)));
}

/// Walks from one random cell to the next, to find an enemy under limited vision.
fn roam(view: &View, robot: &mut Robot, dice: &mut Dice, goal: &mut Option<Pos>) {
    goal.take_if(|goal| *goal == robot.pos());
    robot.walk_to(*goal.get_or_insert_with(|| dice.cell(view.board().bounds())));
    robot.label("searching");
}
