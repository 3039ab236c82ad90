//! New valid boards: at random, or at a chosen difficulty.

use rectangles_base::Rng;

use super::board::Board;

/// A search stops this near to the difficulty that it aims at.
pub const DIFFICULTY_TOLERANCE: f64 = 0.02;
const MAX_SWAPS: usize = 300_000;
const MAX_VALID_SWAPS: usize = 1_500;
/// By how much a board may be worse than the last and still be kept, on average.
const TEMPERATURE: f64 = 0.015;

#[derive(Clone, Copy)]
struct Candidate {
    board: Board,
    /// How far its difficulty is from the one that is wanted.
    miss: f64,
}

impl Board {
    /// Shuffles, each as likely as any other.
    pub fn shuffles(size: usize, seed: u64) -> impl Iterator<Item = Self> {
        let mut board = Self::sorted(size);
        let mut rng = Rng::new(seed);
        std::iter::repeat_with(move || {
            rng.shuffle(board.cells_mut());
            board
        })
    }

    /// Each valid board is as likely as any other. The size must be 4 or more, since no smaller one is valid.
    pub fn random(size: usize, seed: u64) -> Self {
        Self::shuffles(size, seed).find(Self::is_valid).expect("shuffles never end")
    }

    /// Swaps pairs of squares, staying among valid boards, and returns the nearest to the difficulty that it met.
    pub fn with_difficulty(self, difficulty: f64, seed: u64) -> Self {
        let judge = |board: Self| Candidate { board, miss: (board.difficulty() - difficulty).abs() };
        let cell_count = self.cells().len();
        let mut rng = Rng::new(seed);
        let mut current = judge(self);
        let mut best = current;
        let mut valid_swaps = 0;
        for _ in 0..MAX_SWAPS {
            if best.miss <= DIFFICULTY_TOLERANCE || valid_swaps == MAX_VALID_SWAPS {
                break;
            }
            let mut swapped = current.board;
            swapped.cells_mut().swap(rng.below(cell_count), rng.below(cell_count));
            if swapped == current.board || !swapped.is_valid() {
                continue;
            }
            valid_swaps += 1;

            // A slightly worse board is kept now and then, or the search would stop at the first local optimum.
            let next = judge(swapped);
            let allowed_loss = -TEMPERATURE * rng.fraction().ln();
            if next.miss - current.miss < allowed_loss {
                current = next;
            }
            if current.miss < best.miss {
                best = current;
            }
        }
        best.board
    }
}
