//! A hard opponent with no planner. Eight lone 3 × 3s are the quickest way to a lead that a blocker cannot stop, and
//! shadowing keeps it.

use super::movement::{WetTrail, roam};
use super::pairing::{Hunter, Pairing, REVIEW};
use crate::prelude::*;
use crate::strategies::near_misses::NearMisses;

const SPREAD: Param<f64> =
    Param::float("spread", 0.4, 0.0..=1.0, "The side of the ring that it starts on, as a share of the board's");
const BLOCK: Param<bool> =
    Param::flag("block", true, "Step on to any small rectangle that the enemy could close in this round");

/// The rounds that one robot needs for a 3 × 3.
const SOWING_ROUNDS: u32 = 7;

pub fn register(registry: &mut Registry) {
    let about = "Each robot draws one 3 × 3 of its own, and then shadows an enemy robot.";
    registry.stage::<Sower>("sower", about).param(SPREAD).param(BLOCK).param(REVIEW).system(sow);
}

#[derive(Component, Default)]
struct Sower {
    plot: Option<Rect>,
    rounds_played: u32,
    prey: Option<usize>,
    trail: WetTrail,
    roaming_to: Option<Pos>,
}

fn sow(
    view: View,
    mut robots: Robots<Sower>,
    mut dice: Dice,
    mut pairing: Local<Pairing>,
    mut near_misses: Local<NearMisses>,
) {
    let count = robots.count() as i32;
    if view.round() == 0 {
        let ring = starting_ring(&view);
        let first = dice.range(0..=ring.perimeter() - 1);
        for (order, (robot, _)) in (0..).zip(robots.iter()) {
            robot.place(ring.border_cell(first + ring.perimeter() * order / count));
        }
        return;
    }

    // Pairs are made afresh until the sowing is over.
    let hunter = |(robot, sower): (&mut Robot, &mut Sower)| Hunter {
        pos: robot.pos(),
        prey: sower.prey.filter(|_| sower.rounds_played > SOWING_ROUNDS),
    };
    pairing.update(&view, robots.iter().map(hunter));
    let mut dangers = if view.get(BLOCK) { find_dangers(&view, &mut near_misses) } else { Vec::new() };

    for (order, (robot, sower)) in robots.iter().enumerate() {
        let here = robot.pos();
        if sower.rounds_played == 0 {
            sower.plot = choose_plot(&view, here);
        }
        sower.rounds_played = sower.rounds_played.saturating_add(1);
        if sower.prey != pairing.prey(order) {
            sower.prey = pairing.prey(order);
            sower.trail = WetTrail::default();
        }
        let goal = sower.prey.and_then(|id| view.robots()[id]).map(|prey| sower.trail.drying_cell(&view, prey));

        if let Some(cell) = blocking_cell(&dangers, here, goal.unwrap_or(here)) {
            dangers.retain(|danger| !danger.borders(cell));
            robot.walk_to(cell);
            robot.label("blocking");
        } else if let Some(plot) = sower.plot.filter(|_| sower.rounds_played <= SOWING_ROUNDS) {
            robot.trace(&view, plot);
        } else if let Some(goal) = goal {
            robot.walk_to(goal);
            robot.mark_line(here, goal);
        } else {
            roam(&view, robot, &mut dice, &mut sower.roaming_to);
        }
    }
}

fn starting_ring(view: &View) -> Rect {
    let bounds = view.board().bounds();
    let margin = |last: i32| ((1.0 - view.get(SPREAD)) * f64::from(last) / 2.0) as i32;
    let corner = Pos::new(margin(bounds.right), margin(bounds.bottom));
    Rect::new(corner, Pos::new(bounds.right - corner.x, bounds.bottom - corner.y))
}

/// The 3 × 3 through a cell that is farthest from the nearest enemy.
fn choose_plot(view: &View, pos: Pos) -> Option<Rect> {
    let centres = Rect::sized(Pos::new(pos.x - 1, pos.y - 1), 3, 3).cells().filter(|&centre| centre != pos);
    let plots = centres.map(|centre| Rect::sized(Pos::new(centre.x - 1, centre.y - 1), 3, 3));
    let enemy = view.nearest_enemy(pos).map_or(pos, |enemy| enemy.pos);
    plots.filter(|&plot| view.board().gain(plot) > 0).max_by_key(|plot| plot.centre().distance(enemy))
}

/// The small rectangles that have an enemy robot in reach for each gap.
fn find_dangers(view: &View, near_misses: &mut NearMisses) -> Vec<Rect> {
    let board = view.board();
    let mut dangers = Vec::new();
    for (seat, team) in view.robots().chunks_exact(view.rules().robots).enumerate() {
        if seat == view.seat() {
            continue;
        }
        let team: Vec<Pos> = team.iter().flatten().copied().collect();
        for &rect in &*near_misses.find(board, seat, &team, 1) {
            let is_gap = |cell: Pos| rect.borders(cell) && !board.is_painted_by(cell, seat);
            let painters = team.iter().filter(|&&pos| within_a_step(pos).any(is_gap)).count();
            if painters as i32 >= board.count_gaps(rect, seat) {
                dangers.push(rect);
            }
        }
    }
    dangers
}

/// Of the cells in reach that spoil a danger, the nearest to where the robot was going.
fn blocking_cell(dangers: &[Rect], here: Pos, goal: Pos) -> Option<Pos> {
    let blocks = |cell: &Pos| dangers.iter().any(|danger| danger.borders(*cell));
    within_a_step(here).filter(blocks).min_by_key(|cell| cell.distance(goal))
}

fn within_a_step(pos: Pos) -> impl Iterator<Item = Pos> {
    Move::STEPS.into_iter().map(move |step| pos.after(step)).chain([pos])
}
