//! The questions that the search answers, with colours given as their letters.

use super::position::Virus;
use super::search::{Found, Goal, search};
use crate::budget::Budget;
use crate::puzzle::Verdict;

pub const DEFAULT_BEAM_WIDTH: usize = 1_000;
/// The beam only has to give the proof a tight bound.
const BEAM_WIDTH_BEFORE_PROOF: usize = 24;

/// A way to absorb everything, whatever the move limit.
pub struct Solution {
    pub moves: Vec<char>,
    /// Whether it is proved that there is no shorter one.
    pub optimal: bool,
}

impl Solution {
    fn new(virus: &Virus, found: &Found) -> Self {
        let moves: Vec<char> = found.colours.iter().map(|&colour| virus.letters[colour]).collect();
        Self { optimal: moves.len() == found.lower_bound, moves }
    }
}

impl Virus {
    /// A short solution, by beam search.
    pub fn beam(&self, width: usize, budget: &Budget) -> Solution {
        Solution::new(self, &search(self, width, Goal::Short, budget))
    }

    /// A shortest solution, or the best found if the budget runs out.
    pub fn optimal(&self, budget: &Budget) -> Solution {
        Solution::new(self, &search(self, BEAM_WIDTH_BEFORE_PROOF, Goal::Shortest, budget))
    }

    /// The score for a person to aim at: the beam's solution, or a shortest one if the proof ends in time.
    pub fn par(&self, budget: &Budget) -> Solution {
        Solution::new(self, &search(self, DEFAULT_BEAM_WIDTH, Goal::Shortest, budget))
    }
}

pub fn solve_within_limit(virus: &Virus, budget: &Budget) -> Verdict<char> {
    let limit = virus.moves_left();
    let found = search(virus, DEFAULT_BEAM_WIDTH, Goal::Within(limit), budget);
    if found.colours.len() <= limit {
        Verdict::Solved(Solution::new(virus, &found).moves)
    } else if found.lower_bound > limit {
        Verdict::Unsolvable
    } else {
        Verdict::Unknown
    }
}
