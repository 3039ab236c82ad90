//! Where the robots start. Some stand round a square that they can close before an enemy is likely to arrive. The
//! others are scouts, spread so that the enemy has no such head start anywhere.

use std::ops::Range;

use super::crew::MAX_CREW;
use super::layouts::{Layout, Stance};
use super::params::Params;
use crate::prelude::*;

/// The game that the parameters are given for.
const STANDARD_AREA: f32 = 2_500.0;
const STANDARD_ROBOTS: f32 = 8.0;
/// The border of a 3 × 3.
const MIN_PERIMETER: f32 = 8.0;

pub struct Square {
    pub rect: Rect,
    pub crew: Range<usize>,
}

/// Each robot's cell, and the squares. A squad that is only part of its team goes anywhere.
pub fn choose(
    view: &View,
    params: &Params,
    dice: &mut Dice,
    robots: usize,
    is_whole_team: bool,
) -> (Vec<Pos>, Vec<Square>) {
    let bounds = view.board().bounds();
    let layout = Layout::choose(view, params, dice, robots);

    // The nearest enemy is farther off on a larger board, and nearer when there are more.
    let scale = (bounds.area() as f32 / STANDARD_AREA * STANDARD_ROBOTS / view.rules().robots as f32).sqrt();
    let cells_each = (layout.square * scale).clamp(1.0, 60.0);

    // Scouts are only those that the smallest square can spare.
    let min_crew = (MIN_PERIMETER / cells_each).ceil() as usize;
    let builders = (((1.0 - layout.scouts) * robots as f32).round() as usize).max(min_crew).min(robots);
    let count = layout.squares.min(builders / min_crew).max(builders.div_ceil(MAX_CREW));

    let first_corner = dice.range(0..=3) as usize;
    let mut cells = Vec::new();
    let mut squares = Vec::new();
    for index in 0..count {
        let crew = builders * index / count..builders * (index + 1) / count;
        let size = crew.len() as i32;
        let rect = with_perimeter(bounds, size * (cells_each + dice.range(0..=99) as f32 / 100.0) as i32);
        let rect = if is_whole_team {
            let inset = (1.0 - layout.shift) / if count > layout.squares { 2.0 } else { 1.0 };
            inset_from_corner(bounds, dice, rect, (first_corner + 4 * index / count) % 4, inset)
        } else {
            let corner =
                dice.cell(Rect { right: bounds.right - rect.right, bottom: bounds.bottom - rect.bottom, ..bounds });
            Rect::sized(corner, rect.width(), rect.height())
        };
        cells.extend(stand_round(rect, size, layout.stance, first_corner));
        squares.push(Square { rect, crew });
    }

    // The scouts are evenly spaced round a ring. A square that is not in the middle stands in for one of them.
    let ring = ring_round_middle(bounds, layout.spread);
    let stand_ins = if count == 1 && layout.shift < 0.25 { 0 } else { count };
    let places = robots - builders + stand_ins;
    let first = ring.border_steps(ring.corners()[first_corner]);
    for place in (0..places).filter(|&place| (0..stand_ins).all(|square| place != places * square / stand_ins)) {
        let pos = ring.border_cell(first + ring.perimeter() * place as i32 / places as i32);
        cells.push(if is_whole_team { bounds.clamp(jitter(bounds, dice, pos)) } else { dice.cell(bounds) });
    }
    (cells, squares)
}

/// The cells of a crew of this size, from a corner on.
fn stand_round(rect: Rect, size: i32, stance: Stance, corner: usize) -> impl Iterator<Item = Pos> {
    let perimeter = rect.perimeter();
    let first = rect.border_steps(rect.corners()[corner]);
    (0..size).map(move |member| {
        let in_a_pair = perimeter * (member - member % 2) / size + member % 2;
        let steps = match stance {
            Stance::Even => perimeter * member / size,
            Stance::PairsAtCorners => in_a_pair,
            Stance::PairsAtSides => in_a_pair + perimeter / 8,
        };
        rect.border_cell(first + steps)
    })
}

/// As square as the board allows, in its top left corner.
fn with_perimeter(bounds: Rect, perimeter: i32) -> Rect {
    let width_plus_height = perimeter / 2 + 2;
    let height = (width_plus_height / 2).max(width_plus_height - bounds.width()).clamp(3, bounds.height());
    let width = (width_plus_height - height).clamp(3, bounds.width());
    Rect::sized(Pos::default(), width, height)
}

fn inset_from_corner(bounds: Rect, dice: &mut Dice, rect: Rect, corner: usize, inset: f32) -> Rect {
    let places = Rect { right: bounds.right - rect.right, bottom: bounds.bottom - rect.bottom, ..bounds };
    let (from, to) = (places.corners()[corner], places.centre());
    let between = |from: i32, to: i32| from + (inset * (to - from) as f32) as i32;
    let place = Pos::new(between(from.x, to.x), between(from.y, to.y));
    let place = if inset > 0.0 { places.clamp(jitter(bounds, dice, place)) } else { place };
    Rect::sized(place, rect.width(), rect.height())
}

fn ring_round_middle(bounds: Rect, spread: f32) -> Rect {
    let margin = |last: i32| ((1.0 - spread) * last as f32 / 2.0) as i32;
    let corner = Pos::new(margin(bounds.right), margin(bounds.bottom));
    Rect::new(corner, Pos::new(bounds.right - corner.x, bounds.bottom - corner.y))
}

/// Moves a cell by up to a sixteenth of the board, so that nobody can count on it.
fn jitter(bounds: Rect, dice: &mut Dice, pos: Pos) -> Pos {
    let mut shift = |side: i32| dice.range(-side / 16..=side / 16);
    Pos::new(pos.x + shift(bounds.width()), pos.y + shift(bounds.height()))
}
