//! A rectangle that one robot has set out to draw.

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Job {
    pub rect: Rect,
    /// The round in which to give up: an enemy can keep a border open for ever.
    deadline: u32,
    /// The sum of the scores when the rectangle was last known to be worth something. Only a claim can change that.
    checked_at: Option<u32>,
}

impl Job {
    pub fn new(view: &View, from: Pos, rect: Rect) -> Self {
        let rounds = from.distance(rect.clamp(from)) + 2 * rect.perimeter();
        Self { rect, deadline: view.round().saturating_add(rounds as u32), checked_at: None }
    }

    /// Drops a job that is done, spoiled or overdue.
    pub fn review(job: &mut Option<Self>, view: &View) {
        let claimed = Some(view.scores().iter().sum());
        job.take_if(|job| {
            let unchanged = std::mem::replace(&mut job.checked_at, claimed) == claimed;
            view.round() > job.deadline || (!unchanged && view.board().gain(job.rect) == 0)
        });
    }
}
