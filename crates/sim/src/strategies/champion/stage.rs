//! The champion's system: the steps of one round, in order.

use super::ambush::Ambush;
use super::forecast::Forecast;
use super::guard::Guard;
use super::params::Params;
use super::plan::Plan;
use super::situation::Situation;
use super::tracker::Tracker;
use super::{opening, shadowing};
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    let about =
        "Plans rectangles for crews of robots by gain, time and risk, cuts the enemy's, and shadows it when ahead.";
    Params::declare(registry.stage::<Champion>("champion", about)).system(play);
}

#[derive(Component, Default)]
struct Champion {
    /// The foe that it shadows.
    target: Option<usize>,
}

/// What the team remembers from round to round.
#[derive(Default)]
struct State {
    /// The numbers of the robots that the plan is for.
    members: Vec<usize>,
    tracker: Tracker,
    forecast: Forecast,
    plan: Plan,
    ambush: Option<Ambush>,
}

fn play(view: View, mut robots: Robots<Champion>, mut dice: Dice, mut state: Local<State>) {
    let params = Params::read(&view);
    let mut robots: Vec<_> = robots.iter().collect();

    // Robots join and leave as a recipe's stages change, and the old plan is then of no use.
    let members = robots.iter().map(|(robot, _)| robot.index());
    if !members.clone().eq(state.members.iter().copied()) {
        *state = State { members: members.collect(), ..State::default() };
    }
    let State { tracker, forecast, plan, ambush, .. } = &mut *state;

    if view.round() == 0 {
        for square in opening::squares(&view, &params, &mut dice, robots.len()) {
            for index in square.crew.clone() {
                let (robot, _) = &mut robots[index];
                robot.place(square.start_of(index));
            }
            plan.start_with(square.rect, square.crew.collect());
        }
        return;
    }

    let team: Vec<Pos> = robots.iter().map(|(robot, _)| robot.pos()).collect();
    tracker.update(&view, &team);
    let situation = Situation::new(&view, &params, &team, tracker);
    forecast.update(&situation, &mut dice);
    plan.update(&situation, forecast.threats(), &mut dice);

    let mut goals = plan.goals(&situation);
    let mut guard = Guard::new(&situation);
    ambush.take_if(|ambush| ambush.is_over(&situation));
    if ambush.is_none() {
        *ambush = Ambush::lay(&situation, &mut dice, &goals);
    }
    if let Some(ambush) = ambush {
        ambush.set_goals(&situation, &mut goals, &mut guard);
    }

    let mut targets: Vec<Option<usize>> = robots.iter().map(|(_, champion)| champion.target).collect();
    shadowing::assign(&situation, &mut goals, &mut targets);

    for (index, (robot, champion)) in robots.iter_mut().enumerate() {
        champion.target = targets[index];
        let goal = goals[index].unwrap_or(team[index]);
        robot.go(guard.choose_step(index, goal));
        robot.set_chased(situation.follower_of(index).is_some());

        if let Some(task) = plan.task_of(index) {
            robot.mark_rect(task.rect);
            if task.is_cut() {
                robot.label("cutting");
            }
        } else if let Some(foe) = champion.target {
            robot.mark_line(team[index], situation.foes[foe].pos);
        } else if let Some(ambush) = ambush {
            robot.mark_rect(ambush.rect);
        }
    }
}
