//! New valid boards: at random, or at a chosen difficulty.

use super::{Board, Square};
use rectangles_core::Rng;

/// A search stops this near to the difficulty that it aims at.
pub const NEAR_ENOUGH: f64 = 0.02;
const MOST_STEPS: usize = 1_500;
const MOST_SWAPS: usize = 300_000;

impl Board {
    /// Shuffles, each as likely as any other.
    pub fn shuffles(size: usize, seed: u64) -> impl Iterator<Item = Self> {
        let (mut board, mut random) = (Self::new(size, Square::all(size)), Rng::new(seed));
        std::iter::repeat_with(move || {
            random.shuffle(board.cells_mut());
            board
        })
    }

    /// Each valid board is as likely as any other. The size must be 4 or more, since no smaller one is valid.
    pub fn random(size: usize, seed: u64) -> Self {
        Self::shuffles(size, seed).find(Self::is_valid).expect("shuffles never end")
    }

    /// Swaps pairs of squares, staying among valid boards, and returns the nearest to the difficulty that it met.
    pub fn aimed_at(self, difficulty: f64, seed: u64) -> Self {
        let (mut random, miss) = (Rng::new(seed), |board: &Self| (board.difficulty() - difficulty).abs());
        let (mut current, mut steps) = ((miss(&self), self), 0);
        let mut best = current;
        for _ in 0..MOST_SWAPS {
            if best.0 <= NEAR_ENOUGH || steps == MOST_STEPS {
                break;
            }
            let (mut next, cells) = (current.1, self.cells().len());
            next.cells_mut().swap(random.below(cells), random.below(cells));
            if next != current.1 && next.is_valid() {
                steps += 1;
                // A little is given back now and then, or the search would stop on the first hilltop.
                let next = (miss(&next), next);
                current = if next.0 - current.0 < -0.015 * random.fraction().ln() { next } else { current };
                best = if current.0 < best.0 { current } else { best };
            }
        }
        best.1
    }
}
