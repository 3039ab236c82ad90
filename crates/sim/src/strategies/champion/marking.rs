//! Robots with nothing better to do each shadow an enemy robot, which ruins or steals whatever that one draws.

use super::judgement::Situation;
use crate::prelude::*;

/// A robot keeps its quarry unless another is this much nearer.
const ATTACHMENT: i32 = 4;

/// Gives a quarry, and a goal, to the robots that have no goal.
pub fn assign(situation: &Situation, goals: &mut [Option<Pos>], quarries: &mut [Option<usize>]) {
    let (team, foes) = (situation.team, situation.foes);
    let mut pairs = Vec::new();
    for robot in (0..team.len()).filter(|&robot| goals[robot].is_none()) {
        let follower = situation.follower_of(robot).map(|foe| foe.seat);
        // A follower is harmless already, and would mend what this robot does to its own side.
        let is_fair_game =
            |&foe: &usize| foes[foe].is_known() && foes[foe].follows().is_none() && Some(foes[foe].seat) != follower;
        pairs.extend((0..foes.len()).filter(is_fair_game).map(|foe| {
            let distance =
                team[robot].distance(foes[foe].pos) - if quarries[robot] == Some(foe) { ATTACHMENT } else { 0 };
            let reluctance = 60.0 * (1.0 - situation.rivalry(foes[foe].seat)) + foes[foe].still_for.min(10) as f32;
            (distance + reluctance as i32, robot, foe)
        }));
    }
    pairs.sort_unstable();
    quarries.fill(None);
    let mut is_marked = vec![false; foes.len()];
    for (_, robot, index) in pairs {
        if quarries[robot].is_none() && !std::mem::replace(&mut is_marked[index], true) {
            let (pos, next) = (foes[index].pos, foes[index].pos.after(foes[index].heading));
            // From afar it aims ahead. From close by it steps where the quarry stands, and so lands on the trail.
            let ahead = (team[robot].distance(pos) - 1) / 2;
            let aim = Pos::new(pos.x + (next.x - pos.x) * ahead, pos.y + (next.y - pos.y) * ahead);
            (quarries[robot], goals[robot]) = (Some(index), Some(situation.board.bounds().clamp(aim)));
        }
    }
}
