//! The champion's system. It splits a large team into squads, and gives each the foes near it and a share of the effort.

use std::ops::Range;

use super::crew::MAX_SQUAD;
use super::ground::Ground;
use super::job::Claim;
use super::opening;
use super::params::Params;
use super::situation::{Situation, freedom, stakes};
use super::squad::{Scratch, Squad, Task};
use super::style::Style;
use super::tracker::{Surroundings, Tracker};
use crate::prelude::*;

/// For each point of `effort`.
const WORK_FOR_A_ROBOT: f32 = 16.0;
/// The first rounds decide most games, and get this many times the effort.
const OPENING_EFFORT: f32 = 2.0;
const OPENING_ROUNDS: u32 = 24;
/// The share of the effort for a round in which every robot has a foe beside it, or nobody has scored for long.
const QUIET_EFFORT: f32 = 0.2;
const QUIET_AFTER: u32 = 40;

pub fn register(registry: &mut Registry) {
    let about = "Weighs rectangles by their points, time and risk. It breaks the enemy's, and follows the enemy when that pays.";
    Params::declare(registry.stage::<Champion>("champion", about)).system(play);
}

#[derive(Component, Default)]
struct Champion;

/// What the team remembers from round to round.
#[derive(Default)]
struct State {
    settings: Option<(Params, Style)>,
    /// The numbers of the robots that the squads are made of.
    members: Vec<usize>,
    squads: Vec<(Squad, Surroundings)>,
    tracker: Tracker,
    scratch: Scratch,
}

fn play(view: View, mut robots: Robots<Champion>, mut dice: Dice, mut state: Local<State>) {
    let State { settings, members, squads, tracker, scratch } = &mut *state;
    let (params, style) = settings.get_or_insert_with(|| {
        let params = Params::read(&view);
        let style = Style::new(&view, &params);
        (params, style)
    });
    let mut robots: Vec<&mut Robot> = robots.iter().map(|(robot, _)| robot).collect();

    // Robots join and leave as a recipe's stages change, and the old plans are then of no use.
    let numbers = robots.iter().map(|robot| robot.index());
    if !numbers.clone().eq(members.iter().copied()) {
        *members = numbers.collect();
        *squads = (0..robots.len().div_ceil(MAX_SQUAD)).map(|_| Default::default()).collect();
    }
    let count = squads.len();
    let members_of =
        |squad: usize| -> Range<usize> { members.len() * squad / count..members.len() * (squad + 1) / count };

    if view.round() == 0 {
        for (index, (squad, _)) in squads.iter_mut().enumerate() {
            let robots = &mut robots[members_of(index)];
            let cells;
            (cells, squad.squares) = opening::choose(&view, params, &mut dice, robots.len(), count == 1);
            for (robot, cell) in robots.iter_mut().zip(cells) {
                robot.place(cell);
            }
        }
        return;
    }

    tracker.update(&view);
    for index in 0..count {
        let others = || squads.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, (squad, _))| squad);
        let claims: Vec<Claim> = others().flat_map(Squad::claims).collect();
        let taken: Vec<usize> = others().flat_map(|squad| &squad.tasks).filter_map(|task| task.shadowed()).collect();

        let (squad, surroundings) = &mut squads[index];
        let robots = &mut robots[members_of(index)];
        let team: Vec<Pos> = robots.iter().map(|robot| robot.pos()).collect();
        surroundings.update(tracker, &team, &taken);

        let ground = Ground::new(&view);
        let freedom = freedom(&team, &surroundings.foes, ground.wet);
        let situation = Situation {
            ground,
            rules: view.rules(),
            style,
            seat: view.seat(),
            scores: view.scores(),
            rounds_left: (view.rules().max_rounds - view.round()).saturating_add(1).min(i32::MAX as u32) as i32,
            team: &team,
            foes: &surroundings.foes,
            stakes: stakes(&view, style, freedom),
        };
        let effort = params.effort * style.diligence * effort_share(&view, tracker, freedom);
        let work = effort * team.len().max(4) as f32 * WORK_FOR_A_ROBOT;
        let moves = squad.play(&situation, &claims, scratch, &mut dice, work);

        for (number, robot) in robots.iter_mut().enumerate() {
            robot.go(moves[number]);
            robot.set_chased(situation.follower_of(number).is_some());
            show(robot, squad.tasks[number]);
        }
    }
}

fn effort_share(view: &View, tracker: &Tracker, freedom: f32) -> f32 {
    if view.round() <= OPENING_ROUNDS {
        OPENING_EFFORT
    } else if freedom < 0.05 || tracker.rounds_since_claim > QUIET_AFTER {
        QUIET_EFFORT
    } else {
        // Less is at stake as the board fills.
        let free_share = 1.0 - view.scores().iter().sum::<u32>() as f32 / view.rules().claimable() as f32;
        (3.0 * free_share * free_share).clamp(QUIET_EFFORT, 1.0)
    }
}

fn show(robot: &mut Robot, task: Task) {
    match task {
        Task::Build(rect) => robot.mark_rect(rect),
        Task::Cut(rect) => {
            robot.mark_rect(rect);
            robot.label("cutting");
        }
        Task::Shadow { pos, .. } => robot.mark_line(robot.pos(), pos),
        Task::Rest => {}
    }
}
