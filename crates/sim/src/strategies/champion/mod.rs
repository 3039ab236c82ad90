//! The strongest player that we can build. Each round it watches the enemy, improves a plan of rectangles to close and to
//! cut, and has the robots that the plan leaves free shadow the enemy's.

mod ambush;
mod forecast;
mod guard;
mod judgement;
mod marking;
mod opening;
mod plan;
mod routes;
mod scout;
mod shapes;
mod style;

#[cfg(test)]
mod tests;

use self::ambush::Ambush;
use self::forecast::Forecast;
use self::guard::Guard;
use self::judgement::Situation;
use self::plan::Plan;
use self::scout::Scout;
use self::style::Style;
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    let about =
        "Plans rectangles for crews of robots by gain, time and risk, cuts the enemy's, and shadows it when ahead.";
    Style::declare(registry.stage::<Champion>("champion", about)).system(play);
}

#[derive(Component, Default)]
struct Champion {
    quarry: Option<usize>,
}

#[derive(Default)]
struct Mind {
    /// The numbers of the robots that the plan is for.
    team: Vec<usize>,
    scout: Scout,
    forecast: Forecast,
    plan: Plan,
    ambush: Option<Ambush>,
}

fn play(view: View, mut robots: Robots<Champion>, mut dice: Dice, mut mind: Local<Mind>) {
    let (style, mut robots) = (Style::of(&view), Vec::from_iter(robots.iter()));
    if !robots.iter().map(|(robot, _)| robot.index()).eq(mind.team.iter().copied()) {
        *mind = Mind { team: robots.iter().map(|(robot, _)| robot.index()).collect(), ..Mind::default() };
    }
    let Mind { scout, forecast, plan, ambush, .. } = &mut *mind;
    if view.round() == 0 {
        for (rect, crew) in opening::squares(&view, &style, &mut dice, robots.len()) {
            crew.clone().for_each(|index| robots[index].0.place(opening::post(rect, index - crew.start, crew.len())));
            plan.begin(rect, crew.collect());
        }
        return;
    }
    let team: Vec<Pos> = robots.iter().map(|(robot, _)| robot.pos()).collect();
    scout.update(&view, &team);
    let situation = Situation::new(&view, &style, &team, scout);
    forecast.update(&situation, &mut dice);
    plan.update(&situation, forecast.threats(), &mut dice);

    let mut goals = plan.goals(&situation);
    let mut guard = Guard::new(&situation);
    Ambush::direct(ambush, &situation, &mut dice, &mut goals, &mut guard);
    let mut quarries: Vec<Option<usize>> = robots.iter().map(|(_, champion)| champion.quarry).collect();
    marking::assign(&situation, &mut goals, &mut quarries);
    for (index, (robot, champion)) in robots.iter_mut().enumerate() {
        champion.quarry = quarries[index];
        robot.go(guard.step(index, goals[index].unwrap_or(team[index])));
        robot.set_chased(situation.follower_of(index).is_some());
        match (plan.job_of(index), champion.quarry) {
            (Some(job), _) => {
                robot.mark_rect(job.rect);
                job.threat.iter().for_each(|_| robot.label("cutting"));
            }
            (None, Some(foe)) => robot.mark_line(team[index], situation.foes[foe].pos),
            (None, None) => ambush.iter().for_each(|ambush| robot.mark_rect(ambush.rect)),
        }
    }
}
