//! The random numbers that strategies draw.

use std::ops::RangeInclusive;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rectangles_core::{Pos, Rect, Rng};

use crate::state::Binding;

/// One system instance's own generator.
struct SeededRng(Rng);

impl FromWorld for SeededRng {
    fn from_world(world: &mut World) -> Self {
        Self(Rng::new(Binding::from_world(world).seed))
    }
}

/// A system parameter: random numbers that follow from the match's seed. Use no others, and every match can be
/// repeated.
#[derive(SystemParam)]
#[doc(alias = "Rng", alias = "random")]
pub struct Dice<'s> {
    rng: Local<'s, SeededRng>,
}

impl Dice<'_> {
    /// A number from a range, ends included. An empty range gives its start.
    #[inline]
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.rng.0.range(range)
    }

    /// `true` with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.0.fraction() < probability
    }

    /// One of `choices`, which must not be empty.
    #[inline]
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.0.below(choices.len())]
    }

    /// A cell of a rectangle.
    pub fn cell(&mut self, rect: Rect) -> Pos {
        self.rng.0.cell(rect)
    }
}
