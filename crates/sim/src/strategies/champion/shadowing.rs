//! Robots with nothing better to do each shadow an enemy robot, which ruins or steals whatever that one draws.

use super::situation::Situation;
use super::tracker::Foe;
use crate::prelude::*;

/// A robot keeps its target unless another is this much nearer.
const SWITCHING_COST: i32 = 4;

/// The fields are in the order in which they are compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    cost: i32,
    robot: usize,
    foe: usize,
}

/// Gives a target, and a goal, to the robots that have no goal. The cheapest pairs are made first.
pub fn assign(situation: &Situation, goals: &mut [Option<Pos>], targets: &mut [Option<usize>]) {
    let Situation { board, team, foes, .. } = *situation;

    let mut pairs = Vec::new();
    for robot in (0..team.len()).filter(|&robot| goals[robot].is_none()) {
        let followed_by = situation.follower_of(robot).map(|foe| foe.seat);
        for (index, foe) in foes.iter().enumerate() {
            // A follower is harmless already, and would mend what this robot does to its own side.
            if !foe.is_known() || foe.follows().is_some() || Some(foe.seat) == followed_by {
                continue;
            }
            let discount = if targets[robot] == Some(index) { SWITCHING_COST } else { 0 };
            let cost = team[robot].distance(foe.pos) + unimportance(situation, foe) - discount;
            pairs.push(Pair { cost, robot, foe: index });
        }
    }
    pairs.sort_unstable();

    targets.fill(None);
    let mut is_shadowed = vec![false; foes.len()];
    for Pair { robot, foe, .. } in pairs {
        if targets[robot].is_none() && !is_shadowed[foe] {
            is_shadowed[foe] = true;
            targets[robot] = Some(foe);
            goals[robot] = Some(board.bounds().clamp(aim(team[robot], &foes[foe])));
        }
    }
}

/// A foe counts as this many cells farther off, for playing for a lesser rival and for standing still.
fn unimportance(situation: &Situation, foe: &Foe) -> i32 {
    (60.0 * (1.0 - situation.rivalry(foe.seat)) + foe.still_for.min(10) as f32) as i32
}

/// From afar a robot aims ahead. From close by it steps where the foe stands, and so lands on the trail.
fn aim(from: Pos, foe: &Foe) -> Pos {
    let rounds_ahead = (from.distance(foe.pos) - 1) / 2;
    let velocity = foe.velocity();
    Pos::new(foe.pos.x + velocity.x * rounds_ahead, foe.pos.y + velocity.y * rounds_ahead)
}
