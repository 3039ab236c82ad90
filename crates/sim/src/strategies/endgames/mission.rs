//! Men on a Mission, a player of the 2002 course. A reconstruction.

use super::sampling::{RISKINESS, is_clear_of, longest_side, sample_rect};
use crate::prelude::*;
use crate::strategies::drawing::Drawing;

const SAMPLES: Param<i32> = Param::int("samples", 50, 1..=500, "Rectangles sampled when a robot needs a new one");

pub fn register(registry: &mut Registry) {
    registry
        .stage::<Mission>(
            "mission",
            "Men on a Mission: samples rectangles all over the board; each robot walks to its best and draws it.",
        )
        .param(RISKINESS)
        .param(SAMPLES)
        .system(pursue);
}

#[derive(Component, Default)]
struct Mission {
    drawing: Option<Drawing>,
}

fn pursue(view: View, mut robots: Robots<Mission>, mut dice: Dice, mut taken: Local<Vec<Rect>>) {
    taken.clear();
    for (_, mission) in robots.iter() {
        mission.drawing.take_if(|drawing| drawing.is_over(&view));
        if let Some(drawing) = mission.drawing {
            taken.push(drawing.rect);
        }
    }

    // Once one robot's samples hold nothing, the others wait a round: theirs would come from the same board.
    let mut found_nothing = false;
    for (robot, mission) in robots.iter() {
        if mission.drawing.is_none() && !found_nothing {
            match best_sample(&view, &mut dice, robot.pos(), &taken) {
                Some(rect) => {
                    mission.drawing = Some(Drawing::new(&view, robot.pos(), rect));
                    taken.push(rect);
                }
                None => found_nothing = true,
            }
        }
        if let Some(drawing) = mission.drawing {
            robot.trace(&view, drawing.rect);
        }
    }
}

/// The sample with the most cells for each round of walking and drawing, of those that no teammate's rectangle spoils.
fn best_sample(view: &View, dice: &mut Dice, from: Pos, taken: &[Rect]) -> Option<Rect> {
    let board = view.board();
    let longest = longest_side(view);

    let mut best = None;
    let mut best_rate = 0.0;
    for _ in 0..view.get(SAMPLES) {
        // Small sizes are favoured, since late in a game only they fit.
        let max_side = dice.range(3..=2 * longest).min(longest);
        let rect = sample_rect(dice, board.bounds(), max_side);
        let walk = if view.round() == 0 { 0 } else { from.distance(rect.clamp(from)) };
        let rate = f64::from(board.gain(rect)) / f64::from(walk + rect.perimeter());
        if rate > best_rate && is_clear_of(rect, taken) {
            best = Some(rect);
            best_rate = rate;
        }
    }
    best
}
