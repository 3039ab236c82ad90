//! What a squad knows in one round.

use super::gifts::Gifts;
use super::ground::Ground;
use super::stakes::Stakes;
use super::style::Style;
use super::tracker::Foe;
use crate::prelude::*;

/// Beyond this distance from the nearest foe, a robot is no freer to build.
const FREE_DISTANCE: i32 = 12;

pub struct Situation<'a> {
    pub ground: Ground<'a>,
    pub rules: &'a Rules,
    pub style: &'a Style,
    pub seat: Seat,
    pub scores: &'a [u32],
    /// Until the game ends, if nobody scores.
    pub rounds_left: i32,
    /// The squad's robots.
    pub team: &'a [Pos],
    /// The nearest enemy robots whose places are known.
    pub foes: &'a [Foe],
    pub stakes: Stakes,
}

impl<'a> Situation<'a> {
    pub fn is_duel(&self) -> bool {
        self.scores.len() == 2
    }

    pub fn follower_of(&self, robot: usize) -> Option<&Foe> {
        self.foes.iter().find(|foe| foe.follows() == Some(robot))
    }

    /// What this rival's followers would score by.
    pub fn gifts(&self, rival: Seat) -> Gifts<'a> {
        let mut soon_theirs = Vec::new();
        for foe in self.foes.iter().filter(|foe| foe.seat == rival) {
            // A follower that lags may take any of the shortest ways.
            if let Some(robot) = foe.follows() {
                soon_theirs.extend(Rect::new(foe.pos, self.team[robot]).cells());
            }
        }
        Gifts { board: self.ground.board, rival, soon_theirs, soon_ours: None }
    }
}

/// The mean over the robots of how free they are to build, from 0 beside a foe to 1.
pub fn freedom(team: &[Pos], foes: &[Foe], wet: i32) -> f32 {
    let nearest = |pos: Pos| foes.iter().map(|foe| foe.pos.distance(pos)).min().unwrap_or(FREE_DISTANCE);
    let head_starts = team.iter().map(|&pos| (nearest(pos) + wet - 1).clamp(0, FREE_DISTANCE));
    head_starts.sum::<i32>() as f32 / (team.len() as i32 * FREE_DISTANCE) as f32
}

pub fn stakes(view: &View, style: &Style, freedom: f32) -> Stakes {
    let scores = view.scores();
    let rivals = (0..scores.len()).filter(|&seat| seat != view.seat());
    let Some(best_rival) = rivals.map(|seat| scores[seat]).max() else { return Stakes::CELLS_ONLY };

    let lead = scores[view.seat()] as f32 - best_rival as f32;
    let swing = if scores.len() == 2 {
        style.swing * freedom * freedom * view.rules().robots as f32
    } else {
        style.swing * view.rules().claimable() as f32
    };
    Stakes { lead, prize: style.first_blood, swing: 1.0 + swing }
}
