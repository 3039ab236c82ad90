//! Random rectangles, and the limits on which of them an endgame draws.

use crate::prelude::*;

pub const RISKINESS: Param<f64> =
    Param::float("riskiness", 0.3, 0.0..=1.0, "The longest side of a rectangle, as a share of the board's side");

pub fn longest_side(view: &View) -> i32 {
    let board_side = f64::from(view.board().bounds().area()).sqrt();
    let longest = (view.get(RISKINESS) * board_side).round() as i32;
    longest.max(3)
}

/// A rectangle on the board with sides from 3 to `longest`.
pub fn sample_rect(dice: &mut Dice, bounds: Rect, longest: i32) -> Rect {
    let width = dice.range(3..=longest.min(bounds.width()));
    let height = dice.range(3..=longest.min(bounds.height()));
    let corners = Rect::sized(Pos::new(0, 0), bounds.width() - width + 1, bounds.height() - height + 1);
    Rect::sized(dice.cell(corners), width, height)
}

/// Whether a rectangle keeps out of what teammates' rectangles will claim.
pub fn is_clear_of(rect: Rect, taken: &[Rect]) -> bool {
    taken.iter().all(|other| other.inside().overlap(rect).area() == 0)
}
