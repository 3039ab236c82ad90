//! Stages for a board with holes in it.

mod localized;
mod mission;
mod nearby;
mod spiral;

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    spiral::register(registry);
    mission::register(registry);
    localized::register(registry);
}

const RISKINESS: Param<f64> =
    Param::float("riskiness", 0.3, 0.0..=1.0, "The longest side of a rectangle, as a share of the board's side");

fn longest_side(view: &View) -> i32 {
    ((view.get(RISKINESS) * f64::from(view.board().bounds().area()).sqrt()).round() as i32).max(3)
}

/// A rectangle on the board with sides from 3 to `longest`.
fn sample_rect(dice: &mut Dice, bounds: Rect, longest: i32) -> Rect {
    let [width, height] = [bounds.width(), bounds.height()].map(|side| dice.range(3..=longest.min(side)));
    let corners = Rect::sized(Pos::new(0, 0), bounds.width() - width + 1, bounds.height() - height + 1);
    Rect::sized(dice.cell(corners), width, height)
}
