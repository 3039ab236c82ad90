//! The proximity matrix of "Mondrian's Revenge", which its authors could not tune.
//!
//! Three changes make it work. Only the enemy's own step counts, so walking up to an idle robot is no evidence. Only
//! steps within a range count, so a robot that merely passes by cannot collect enough. And entries are bounded, so old
//! evidence fades. An entry is the logarithm of the article's: adding 1 doubles it.

use super::{Alarm, CALM, DISTANCE};
use crate::prelude::*;

const RANGE: Param<i32> = Param::int("range", 5, 1..=100, "Steps count only from enemies this close");
const THRESHOLD: Param<i32> =
    Param::int("threshold", 7, 1..=100, "How far an entry must stand above the mean of the rest of its row");
const SHRINK: Param<i32> = Param::int(
    "shrink",
    2,
    1..=100,
    "What an entry loses when the enemy does not step closer; it gains 1 when it does",
);

pub fn register(registry: &mut Registry) {
    registry
        .detector::<Row>("proximity", "The proximity matrix: fires when one enemy robot keeps stepping toward this one, far more than the others do.")
        .param(RANGE)
        .param(THRESHOLD)
        .param(SHRINK)
        .param(DISTANCE)
        .param(CALM)
        .system(weigh_steps);
}

/// One robot's row of the matrix.
#[derive(Component, Default)]
struct Row {
    /// By the enemy's id.
    entries: Vec<u8>,
    alarm: Alarm,
}

fn weigh_steps(view: View, mut robots: Robots<Row>, mut before: Local<Vec<Option<Pos>>>) {
    let (range, threshold, shrink) = (view.get(RANGE), view.get(THRESHOLD), view.get(SHRINK) as u8);
    let (now, team) = (view.robots(), view.rules().robots);
    let own = view.seat() * team..(view.seat() + 1) * team;
    before.resize(now.len(), None);
    for (robot, row) in robots.iter() {
        // The enemy chose its step when this robot was still there.
        let Some(was_at) = before[own.start + robot.index()] else { continue };
        row.entries.resize(now.len(), 0);
        let (mut sum, mut highest) = (0, (0, 0));
        for id in (0..own.start).chain(own.end..now.len()) {
            let closed_in = before[id].zip(now[id]).is_some_and(|(from, to)| {
                from.distance(was_at) <= range && to.distance(was_at) < from.distance(was_at)
            });
            let entry = &mut row.entries[id];
            *entry = if closed_in { (*entry + 1).min(2 * threshold as u8) } else { entry.saturating_sub(shrink) };
            sum += i32::from(*entry);
            highest = highest.max((i32::from(*entry), id));
        }
        let others = (now.len() - team).saturating_sub(1).max(1) as i32;
        let suspect = now[highest.1].filter(|_| highest.0 - (sum - highest.0) / others >= threshold);
        row.alarm.update(&view, robot, suspect.is_some());
        if let Some(enemy) = suspect {
            robot.mark_cell(enemy);
            robot.label("proximity: keeps closing in");
        }
    }
    before.copy_from_slice(now);
}
