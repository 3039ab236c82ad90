//! How chasers move: where they start, how they search, and how far behind they stay.

use std::collections::VecDeque;

use crate::prelude::*;

/// The cells on which a prey's paint is still wet, oldest first.
#[derive(Default)]
pub struct WetTrail(VecDeque<Pos>);

impl WetTrail {
    /// Notes where the prey is, and returns the cell of its trail that has just dried. Without wet paint that is the
    /// cell that it stands on. Call it once a round.
    pub fn drying_cell(&mut self, view: &View, prey: Pos) -> Pos {
        let wet = view.rules().wet as usize;
        if wet == 0 {
            return prey;
        }
        if self.0.len() > wet {
            self.0.pop_front();
        }
        self.0.push_back(prey);
        self.0[0]
    }
}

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
