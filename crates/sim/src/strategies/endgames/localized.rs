//! Localized Men on a Mission, Group 3's endgame, which the Mondrian player borrowed.

use super::nearby::Search;
use super::{RISKINESS, longest_side, sample_rect};
use crate::prelude::*;
use crate::strategies::job::Job;

const SAMPLES: Param<i32> = Param::int("samples", 30, 1..=500, "Places sampled for free space when nothing is near");

pub fn register(registry: &mut Registry) {
    registry
        .stage::<Localized>(
            "localized",
            "Localized Men on a Mission: each robot draws the best rectangle that has a corner where it stands.",
        )
        .param(RISKINESS)
        .param(SAMPLES)
        .system(work_nearby);
}

#[derive(Component, Default)]
struct Localized {
    job: Option<Job>,
    heading_for: Option<Pos>,
}

fn work_nearby(
    view: View,
    mut robots: Robots<Localized>,
    mut dice: Dice,
    mut taken: Local<Vec<Rect>>,
    mut search: Local<Search>,
) {
    taken.clear();
    for (_, builder) in robots.iter() {
        Job::review(&mut builder.job, &view);
        taken.extend(builder.job.map(|job| job.rect));
    }
    let longest = longest_side(&view);
    for (robot, builder) in robots.iter().filter(|_| view.round() > 0) {
        let here = robot.pos();
        if builder.job.is_none() {
            builder.job = search.best_from(&view, here, longest, &taken).map(|rect| Job::new(&view, here, rect));
            taken.extend(builder.job.map(|job| job.rect));
        }
        if let Some(job) = builder.job {
            builder.heading_for = None;
            robot.trace(&view, job.rect);
        } else {
            builder.heading_for.take_if(|goal| *goal == here);
            let goal = *builder.heading_for.get_or_insert_with(|| free_space(&view, &mut dice, here, &taken));
            robot.walk_to(goal);
            robot.mark_cell(goal);
        }
    }
}

/// A corner of the nearest sampled rectangle that would score, or any cell if none would.
fn free_space(view: &View, dice: &mut Dice, from: Pos, taken: &[Rect]) -> Pos {
    let board = view.board();
    let samples = (0..view.get(SAMPLES)).map(|_| sample_rect(dice, board.bounds(), 5));
    let open = samples
        .filter(|&rect| board.gain(rect) > 0 && taken.iter().all(|other| other.inside().overlap(rect).area() == 0));
    let nearest =
        open.flat_map(Rect::corners).filter(|&corner| corner != from).min_by_key(|corner| corner.distance(from));
    nearest.unwrap_or_else(|| dice.cell(board.bounds()))
}
