//! The proximity matrix of "Mondrian's Revenge", which its authors could not tune.
//!
//! Three changes make it work. Only the enemy's own step counts, so walking up to an idle robot is no evidence. Only
//! steps within a range count, so a robot that merely passes by cannot collect enough. And entries are bounded, so old
//! evidence fades. An entry is the logarithm of the article's: adding 1 doubles it.

use super::alarm::{Alarm, CALM, DISTANCE};
use crate::prelude::*;
use crate::strategies::enemy_grid::EnemyGrid;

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
    let about = "The proximity matrix: fires when one enemy robot keeps stepping toward this one, far more than the \
                 others do.";
    registry
        .detector::<Row>("proximity", about)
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
    /// The entries above 0, each with its enemy's id.
    entries: Vec<(u8, usize)>,
    alarm: Alarm,
}

fn weigh_steps(
    view: View,
    mut robots: Robots<Row>,
    mut before: Local<Vec<Option<Pos>>>,
    mut enemies: Local<EnemyGrid>,
) {
    let range = view.get(RANGE);
    let threshold = view.get(THRESHOLD);
    let shrink = view.get(SHRINK) as u8;
    let max_entry = 2 * threshold as u8;

    let now = view.robots();
    let team_size = view.rules().robots;
    let first_own_id = view.seat() * team_size;
    let other_enemies = (now.len() - team_size).saturating_sub(1).max(1) as i32;
    before.resize(now.len(), None);

    for (robot, row) in robots.iter() {
        // The enemy chose its step when this robot was still there.
        let Some(was_at) = before[first_own_id + robot.index()] else { continue };
        let closed_in = |id: usize| {
            let (Some(from), Some(to)) = (before[id], now[id]) else { return false };
            from.distance(was_at) <= range && to.distance(was_at) < from.distance(was_at)
        };

        for (entry, id) in &mut row.entries {
            *entry = if closed_in(*id) { (*entry + 1).min(max_entry) } else { entry.saturating_sub(shrink) };
        }
        row.entries.retain(|&(entry, _)| entry > 0);
        for enemy in enemies.within(&view, was_at, range - 1) {
            if closed_in(enemy.id) && row.entries.iter().all(|&(_, id)| id != enemy.id) {
                row.entries.push((1, enemy.id));
            }
        }

        let sum: i32 = row.entries.iter().map(|&(entry, _)| i32::from(entry)).sum();
        let (highest, highest_id) = row.entries.iter().copied().max().unwrap_or_default();
        let highest = i32::from(highest);
        let mean_of_rest = (sum - highest) / other_enemies;
        let suspect = if highest - mean_of_rest >= threshold { now[highest_id] } else { None };
        row.alarm.update(&view, &mut enemies, robot, suspect.is_some());
        if let Some(enemy) = suspect {
            robot.mark_cell(enemy);
            robot.label("proximity: keeps closing in");
        }
    }
    before.copy_from_slice(now);
}
