//! Localized Men on a Mission, Group 3's endgame, which the Mondrian player borrowed.

use super::nearby::Search;
use super::sampling::{RISKINESS, is_clear_of, longest_side, sample_rect};
use crate::prelude::*;
use crate::strategies::drawing::Drawing;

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
    drawing: Option<Drawing>,
    heading_for: Option<Pos>,
}

fn work_nearby(
    view: View,
    mut robots: Robots<Localized>,
    mut dice: Dice,
    mut taken: Local<Vec<Rect>>,
    mut search: Local<Search>,
) {
    if view.round() == 0 {
        return;
    }

    taken.clear();
    for (_, builder) in robots.iter() {
        builder.drawing.take_if(|drawing| drawing.is_over(&view));
        if let Some(drawing) = builder.drawing {
            taken.push(drawing.rect);
        }
    }

    let longest = longest_side(&view);
    for (robot, builder) in robots.iter() {
        let here = robot.pos();
        if builder.drawing.is_none()
            && let Some(rect) = search.best_from(&view, here, longest, &taken)
        {
            builder.drawing = Some(Drawing::new(&view, here, rect));
            taken.push(rect);
        }

        if let Some(drawing) = builder.drawing {
            builder.heading_for = None;
            robot.trace(&view, drawing.rect);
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
    let open = samples.filter(|&rect| board.gain(rect) > 0 && is_clear_of(rect, taken));
    let corners = open.flat_map(Rect::corners).filter(|&corner| corner != from);
    let nearest = corners.min_by_key(|corner| corner.distance(from));
    nearest.unwrap_or_else(|| dice.cell(board.bounds()))
}
