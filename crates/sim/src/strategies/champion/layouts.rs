//! The ways in which the champion can start, and how often it picks each.
//!
//! Both players place at once, and each layout loses to some other, so a duel's is drawn at random. The layouts and
//! their weights come from a search for best replies, which the study describes.

use super::params::Params;
use crate::prelude::*;

/// From this many wet rounds on, a duel starts in a wet layout.
const MIN_WET: u32 = 6;
/// Without wet paint, a smaller team has no robots to spare for the middle.
const MIN_FOR_MIDDLE: usize = 5;

/// The fields are those of [`Params`].
#[derive(Clone, Copy)]
pub struct Layout {
    pub square: f32,
    pub squares: usize,
    pub scouts: f32,
    pub shift: f32,
    pub spread: f32,
    pub stance: Stance,
}

/// Where a crew stands round its square. A pair walks both ways, and so leaves other cells for last.
#[derive(Clone, Copy)]
pub enum Stance {
    Even,
    PairsAtCorners,
    PairsAtSides,
}

const WHOLE_TEAM: Layout =
    Layout { square: 0.0, squares: 1, scouts: 0.0, shift: 0.0, spread: 0.0, stance: Stance::Even };

/// A whole team round a small square wins the middle. Two scouts on a diagonal can reach a large square's corners.
const WET: [(i32, Layout); 5] = [
    (3, Layout { square: 5.0, stance: Stance::PairsAtCorners, ..WHOLE_TEAM }),
    (3, Layout { square: 9.0, scouts: 0.25, spread: 0.3, stance: Stance::PairsAtSides, ..WHOLE_TEAM }),
    (2, Layout { square: 7.0, scouts: 0.25, spread: 0.4, stance: Stance::PairsAtSides, ..WHOLE_TEAM }),
    (1, Layout { square: 9.0, scouts: 0.25, spread: 0.3, stance: Stance::PairsAtCorners, ..WHOLE_TEAM }),
    (1, Layout { square: 6.5, stance: Stance::PairsAtSides, ..WHOLE_TEAM }),
];

/// Most robots are scouts, so that the enemy has no head start anywhere.
const DRY: [(i32, Layout); 4] = [
    (9, Layout { square: 4.0, scouts: 0.75, spread: 0.7, ..WHOLE_TEAM }),
    (4, Layout { square: 6.5, scouts: 0.75, shift: 1.0, spread: 0.53, stance: Stance::PairsAtCorners, squares: 1 }),
    (3, Layout { square: 4.0, scouts: 0.75, shift: 1.0, spread: 0.4, ..WHOLE_TEAM }),
    (1, Layout { square: 6.0, scouts: 0.75, spread: 0.8, ..WHOLE_TEAM }),
];

const PAIR: Layout = Layout { square: 7.0, shift: 1.0, stance: Stance::PairsAtCorners, ..WHOLE_TEAM };
const SMALL_TEAM: Layout = Layout { square: 6.0, scouts: 0.37, shift: 1.0, spread: 0.35, ..WHOLE_TEAM };
/// From the middle it reaches every rival's first rectangle. From corners it would leave the largest to one of them.
const CROWD: Layout = Layout { square: 6.0, stance: Stance::PairsAtSides, ..WHOLE_TEAM };

impl Layout {
    pub fn choose(view: &View, params: &Params, dice: &mut Dice, robots: usize) -> Self {
        let Params { square, squares, scouts, shift, spread, stance, .. } = *params;
        if square > 0.0 {
            let stance = [Stance::Even, Stance::PairsAtCorners, Stance::PairsAtSides][stance];
            Self { square, squares, scouts, shift, spread, stance }
        } else if view.scores().len() != 2 {
            CROWD
        } else if view.rules().wet >= MIN_WET {
            draw(&WET, dice)
        } else if robots <= 2 {
            PAIR
        } else if robots < MIN_FOR_MIDDLE {
            SMALL_TEAM
        } else {
            draw(&DRY, dice)
        }
    }
}

fn draw(mix: &[(i32, Layout)], dice: &mut Dice) -> Layout {
    let lots: Vec<Layout> = mix.iter().flat_map(|&(weight, layout)| (0..weight).map(move |_| layout)).collect();
    dice.pick(&lots)
}
