//! Where the robots start: spread round a square that they can close before an enemy is likely to arrive.

use std::ops::Range;

use super::params::Params;
use super::plan::MAX_CREW;
use crate::prelude::*;

/// The rounds that are lost on any board, since some enemy robot always starts nearer than most.
const EARLY_CONTACT: f32 = 3.0;
/// The game that the parameters are given for.
const STANDARD_AREA: f32 = 2_500.0;
const STANDARD_ROBOTS: f32 = 8.0;

pub struct Square {
    pub rect: Rect,
    pub crew: Range<usize>,
}

impl Square {
    /// Where a robot of the crew starts. They are evenly spaced round the border.
    pub fn start_of(&self, robot: usize) -> Pos {
        let member = (robot - self.crew.start) as i32;
        self.rect.border_cell(self.rect.perimeter() * member / self.crew.len() as i32)
    }
}

/// A square for each crew. A corner is safer, since enemies come from only two sides; the middle is nearer to their
/// work.
pub fn squares(view: &View, params: &Params, dice: &mut Dice, robots: usize) -> Vec<Square> {
    let bounds = view.board().bounds();
    let is_duel = view.scores().len() == 2;

    // The nearest enemy is farther off on a larger board, and nearer when there are more.
    let scale = (bounds.area() as f32 / STANDARD_AREA * STANDARD_ROBOTS / view.rules().robots as f32).sqrt();
    let rounds = if is_duel {
        ((params.opening + EARLY_CONTACT) * scale - EARLY_CONTACT).max(0.0)
    } else {
        params.crowd_opening * scale
    };
    let inset = if is_duel { params.inset * (2.0 * scale - 1.0).clamp(0.0, 1.0) } else { 0.0 };

    let mut squares = Vec::new();
    for first in (0..robots).step_by(MAX_CREW) {
        let crew = first..robots.min(first + MAX_CREW);
        let width_plus_height = crew.len() as i32 * (rounds.round() as i32 + 1) / 2 + 2;
        // On a thin board the square stretches.
        let height = (width_plus_height / 2).max(width_plus_height - bounds.width()).clamp(3, bounds.height());
        let width = (width_plus_height - height).clamp(3, bounds.width());

        // The first square is inset from a random corner, and the others are anywhere.
        let mut choose_start = |slack: i32| {
            let margin = (inset * slack as f32 / 2.0) as i32;
            if first == 0 { dice.pick(&[margin, slack - margin]) } else { dice.range(0..=slack) }
        };
        let left = choose_start(bounds.width() - width);
        let top = choose_start(bounds.height() - height);
        squares.push(Square { rect: Rect::sized(Pos::new(left, top), width, height), crew });
    }
    squares
}
