//! Seeds, and the random numbers that strategies draw.

use std::ops::RangeInclusive;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::turns::Binding;
use crate::game::{Pos, Rect, Seat};

/// Seeds that the program makes stay below this, so that JavaScript reads them exactly.
const SEED_LIMIT: u64 = 1 << 53;

pub fn fresh_seed() -> u64 {
    rand::random_range(0..SEED_LIMIT)
}

/// A seed for one purpose. The hash is one-way, so a bot cannot work back from its own seed to the match's.
pub fn derive_seed(seed: u64, purpose: &str, index: u64) -> u64 {
    let hash = Sha256::new().chain_update(seed.to_le_bytes()).chain_update(index.to_le_bytes()).chain_update(purpose);
    u64::from_le_bytes(hash.finalize().as_chunks().0[0]) % SEED_LIMIT
}

pub fn seat_seed(match_seed: u64, seat: Seat) -> u64 {
    derive_seed(match_seed, "seat", seat as u64)
}

/// A generator that gives the same numbers on every platform.
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    #[inline]
    fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let choices = (i64::from(*range.end()) - i64::from(*range.start()) + 1).max(1) as u128;
        range.start().wrapping_add(((u128::from(self.0.next_u64()) * choices) >> 64) as i32)
    }

    /// A number below `count`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.range(0..=count as i32 - 1) as usize
    }

    /// From 0 to below 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    pub fn cell(&mut self, rect: Rect) -> Pos {
        Pos::new(self.range(rect.left..=rect.right), self.range(rect.top..=rect.bottom))
    }
}

impl FromWorld for Stream {
    fn from_world(world: &mut World) -> Self {
        Self::new(Binding::from_world(world).seed)
    }
}

/// A system parameter: random numbers that follow from the match's seed. Use no others, and every match can be repeated.
#[derive(SystemParam)]
pub struct Dice<'s> {
    stream: Local<'s, Stream>,
}

impl Dice<'_> {
    /// A number from a range, ends included. An empty range gives its start.
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.stream.range(range)
    }

    /// `true` with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.stream.fraction() < probability
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.stream.below(choices.len())]
    }

    /// A cell of a rectangle.
    pub fn cell(&mut self, rect: Rect) -> Pos {
        self.stream.cell(rect)
    }
}
