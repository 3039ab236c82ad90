//! The all-robot chaser that "Mondrian's Revenge" complains of.

use super::movement::{WetTrail, roam, spread_out};
use super::pairing::{Hunter, Pairing, REVIEW};
use crate::prelude::*;

const LEAD: Param<f64> =
    Param::float("lead", 0.5, 0.0..=1.0, "How far ahead of a moving prey to aim, as a share of the distance to it");
const BACK_OFF: Param<i32> =
    Param::int("back_off", 0, 0..=1000, "Rounds to keep away from a prey that has stopped; 0 never backs off");
const PATIENCE: Param<i32> =
    Param::int("patience", 3, 1..=100, "Rounds that the prey must stand still before the chaser backs off");
const RETREAT: Param<i32> = Param::int("retreat", 5, 1..=100, "How far it backs off");
const FICKLE: Param<bool> =
    Param::flag("fickle", false, "Always follow the nearest enemy robot, even if a teammate does too");

pub fn register(registry: &mut Registry) {
    let about = "Each robot closes in on an enemy robot and follows it, painting over its trail and so stealing what \
                 it draws.";
    registry
        .stage::<Chaser>("chaser", about)
        .param(LEAD)
        .param(BACK_OFF)
        .param(PATIENCE)
        .param(RETREAT)
        .param(FICKLE)
        .param(REVIEW)
        .system(chase);
}

#[derive(Component, Default)]
struct Chaser {
    prey: Option<usize>,
    prey_was: Option<Pos>,
    trail: WetTrail,
    prey_still_for: i32,
    backing_off_for: i32,
    roaming_to: Option<Pos>,
}

fn chase(view: View, mut robots: Robots<Chaser>, mut dice: Dice, mut pairing: Local<Pairing>) {
    let count = robots.count();
    let fickle = view.get(FICKLE);
    let lead = view.get(LEAD);
    let patience = view.get(PATIENCE);
    pairing.update(&view, robots.iter().map(|(robot, chaser)| Hunter { pos: robot.pos(), prey: chaser.prey }));

    for (order, (robot, chaser)) in robots.iter().enumerate() {
        if view.round() == 0 {
            spread_out(&view, robot, &mut dice, order, count);
            continue;
        }

        let here = robot.pos();
        let prey = if fickle { nearest_at_random(&view, &mut dice, here) } else { pairing.prey(order) };
        if prey != chaser.prey {
            *chaser = Chaser { prey, ..Chaser::default() };
        }
        let Some(target) = prey.and_then(|id| view.robots()[id]) else {
            roam(&view, robot, &mut dice, &mut chaser.roaming_to);
            continue;
        };

        let target = chaser.trail.drying_cell(&view, target);
        let target_was = chaser.prey_was.unwrap_or(target);
        let is_standing_by = target_was == target && here.distance(target) <= 1;
        chaser.prey_was = Some(target);
        chaser.prey_still_for = if is_standing_by { chaser.prey_still_for + 1 } else { 0 };
        if chaser.prey_still_for >= patience && chaser.backing_off_for == 0 {
            chaser.backing_off_for = view.get(BACK_OFF);
        }

        robot.mark_line(here, target);
        if chaser.backing_off_for > 0 {
            chaser.backing_off_for -= 1;
            keep_away(&view, robot, target);
        } else {
            // From close by it steps where the prey stands, which puts it exactly on the trail.
            let rounds_ahead = (lead * f64::from(here.distance(target) - 1)) as i32;
            let (dx, dy) = (target.x - target_was.x, target.y - target_was.y);
            let aim = Pos::new(target.x + dx * rounds_ahead, target.y + dy * rounds_ahead);
            robot.walk_to(view.board().bounds().clamp(aim));
        }
    }
}

/// The id of the nearest enemy robot, with ties broken at random.
fn nearest_at_random(view: &View, dice: &mut Dice, from: Pos) -> Option<usize> {
    let min_distance = view.nearest_enemy(from)?.pos.distance(from);
    let mut nearest = view.enemies().filter(|enemy| enemy.pos.distance(from) == min_distance);
    let ties = nearest.clone().count() as i32;
    let chosen = nearest.nth(dice.range(0..=ties - 1) as usize)?;
    Some(chosen.id)
}

fn keep_away(view: &View, robot: &mut Robot, prey: Pos) {
    let here = robot.pos();
    if here.distance(prey) < view.get(RETREAT) {
        let steps = Move::STEPS.into_iter().filter(|&step| view.board().bounds().contains(here.after(step)));
        let farthest = steps.max_by_key(|&step| here.after(step).distance(prey));
        robot.go(farthest.unwrap_or(Move::Stay));
    }
    robot.label("backing off");
}
