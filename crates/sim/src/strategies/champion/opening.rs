//! Where the robots start: spread round a square that they can close before an enemy is likely to arrive.

use std::ops::Range;

use super::plan::LARGEST_CREW;
use super::style::Style;
use crate::prelude::*;

/// The rounds that are lost on any board, since some enemy robot always starts nearer than most.
const CONTACT: f32 = 3.0;

/// A square for each crew. A corner is safer, since enemies come from only two sides; the middle is nearer to their work.
pub fn squares(view: &View, style: &Style, dice: &mut Dice, robots: usize) -> Vec<(Rect, Range<usize>)> {
    let (bounds, is_duel) = (view.board().bounds(), view.scores().len() == 2);
    // The nearest enemy is farther off on a larger board, and nearer when there are more.
    let room = (bounds.area() as f32 / 2_500.0 * 8.0 / view.rules().robots as f32).sqrt();
    let (rounds, inset) = if is_duel {
        (((style.opening + CONTACT) * room - CONTACT).max(0.0), style.inset * (2.0 * room - 1.0).clamp(0.0, 1.0))
    } else {
        (style.crowd_opening * room, 0.0)
    };
    let square = |first: usize| {
        let crew = first..robots.min(first + LARGEST_CREW);
        let width_and_height = crew.len() as i32 * (rounds.round() as i32 + 1) / 2 + 2;
        let height = (width_and_height / 2).max(width_and_height - bounds.width()).clamp(3, bounds.height());
        let width = (width_and_height - height).clamp(3, bounds.width());
        let [x, y] = [bounds.width() - width, bounds.height() - height].map(|slack| {
            let offset = (inset * slack as f32 / 2.0) as i32;
            if first == 0 { dice.pick(&[offset, slack - offset]) } else { dice.range(0..=slack) }
        });
        (Rect::sized(Pos::new(x, y), width, height), crew)
    };
    (0..robots).step_by(LARGEST_CREW).map(square).collect()
}

pub fn post(square: Rect, member: usize, crew: usize) -> Pos {
    square.border_cell(square.perimeter() * member as i32 / crew as i32)
}
