//! A rectangle that one robot has set out to draw.

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Drawing {
    pub rect: Rect,
    /// The round in which to give up: an enemy can keep a border open for ever.
    deadline: u32,
    /// The sum of the scores when the rectangle was last known to be worth something. Only a claim can change that.
    claimed_when_checked: Option<u32>,
}

impl Drawing {
    pub fn new(view: &View, from: Pos, rect: Rect) -> Self {
        let rounds = from.distance(rect.clamp(from)) + 2 * rect.perimeter();
        Self { rect, deadline: view.round().saturating_add(rounds as u32), claimed_when_checked: None }
    }

    /// Whether it is done, spoiled or overdue.
    pub fn is_over(&mut self, view: &View) -> bool {
        if view.round() > self.deadline {
            return true;
        }

        let claimed = view.scores().iter().sum();
        if self.claimed_when_checked == Some(claimed) {
            return false;
        }
        self.claimed_when_checked = Some(claimed);
        view.board().gain(self.rect) == 0
    }
}
