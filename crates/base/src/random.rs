//! Seeds and random numbers.

use std::ops::RangeInclusive;

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{Rng as _, SeedableRng, TryRng};
use sha2::{Digest, Sha256};

use crate::geometry::{Pos, Rect};

/// Seeds that the program makes stay below this, so that JavaScript reads them exactly.
const SEED_LIMIT: u64 = 1 << 53;

pub fn fresh_seed() -> u64 {
    SysRng.try_next_u64().expect("the system has random numbers") % SEED_LIMIT
}

/// A seed for one purpose. The hash is one-way, so a bot cannot work back from its own seed to the match's.
pub fn derive_seed(seed: u64, purpose: &str, index: u64) -> u64 {
    let hash = Sha256::new().chain_update(seed.to_le_bytes()).chain_update(index.to_le_bytes()).chain_update(purpose);
    let first_bytes = hash.finalize().as_chunks().0[0];
    u64::from_le_bytes(first_bytes) % SEED_LIMIT
}

/// A generator that gives the same numbers on every platform.
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from a range, ends included. An empty range gives its start.
    #[inline]
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (min, max) = range.into_inner();
        let choices = (i64::from(max) - i64::from(min) + 1).max(1) as u128;
        // The bits are a fraction of 2^64, and the product's high half is that fraction of the choices.
        let offset = (u128::from(self.bits()) * choices) >> 64;
        min.wrapping_add(offset as i32)
    }

    /// A number below `count`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.range(0..=count as i32 - 1) as usize
    }

    /// From 0 to below 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        let mantissa = self.bits() >> (u64::BITS - f64::MANTISSA_DIGITS);
        mantissa as f64 / (1_u64 << f64::MANTISSA_DIGITS) as f64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    #[inline]
    pub fn cell(&mut self, rect: Rect) -> Pos {
        let x = self.range(rect.left..=rect.right);
        let y = self.range(rect.top..=rect.bottom);
        Pos::new(x, y)
    }
}
