//! Finds a solution, or proves that there is none.
//!
//! Taking stones only ever clears rectangles, so the order of moves never matters: what matters is who pairs with whom.
//! The search therefore decides pairs, as a SAT solver does. Its dead ends are orders that go in a circle, and it learns
//! from them in terms of which stone goes before which, so that one lesson holds for many pairings.

use rectangles_base::{Pos, Rng};

use super::constraints::{Candidate, Constraints};
use super::learning::Solver;
use super::options::MAX_CELLS;
use super::position::{BoxOff, Pair};
use crate::bitset::Bitset;
use crate::budget::Budget;
use crate::puzzle::Verdict;

const MAX_WORDS: usize = MAX_CELLS.div_ceil(64);

pub fn solve(board: &BoxOff, budget: &Budget) -> Verdict<Pair> {
    match board.stones().count().div_ceil(64) {
        ..=1 => solve_in_words::<1>(board, budget),
        2 => solve_in_words::<2>(board, budget),
        3 => solve_in_words::<3>(board, budget),
        _ => solve_in_words::<MAX_WORDS>(board, budget),
    }
}

fn solve_in_words<const N: usize>(board: &BoxOff, budget: &Budget) -> Verdict<Pair> {
    let stones: Vec<Pos> = board.stones().map(|(pos, _)| pos).collect();
    let candidates = candidates::<N>(board);
    let mut pairs: Vec<Candidate<N>> = match Solver::new(Constraints::new(stones.len(), &candidates)).solve(budget) {
        Verdict::Solved(chosen) => chosen.into_iter().map(|index| candidates[index]).collect(),
        Verdict::Unsolvable => return Verdict::Unsolvable,
        Verdict::Unknown => return Verdict::Unknown,
    };

    // The order has no circle, so one of the pairs is always clear.
    let mut remaining = Bitset::of(0..stones.len());
    let mut moves = Vec::new();
    while let Some(clear) = pairs.iter().position(|pair| !pair.blockers.intersects(remaining)) {
        let [a, b] = pairs.remove(clear).stones;
        remaining = remaining - Bitset::of([a, b]);
        moves.push(Pair(stones[a], stones[b]));
    }
    Verdict::Solved(moves)
}

impl BoxOff {
    /// Whether a player who picks uniformly among the legal moves wins.
    pub fn random_play_wins(&self, seed: u64) -> bool {
        let mut rng = Rng::new(seed);
        let mut candidates = candidates::<MAX_WORDS>(self);
        let mut remaining = Bitset::of(0..self.stones().count());
        loop {
            let clear = candidates.iter().filter(|candidate| !candidate.blockers.intersects(remaining));
            let legal: Vec<_> = clear.map(|candidate| candidate.stones).collect();
            if legal.is_empty() {
                return remaining.is_empty();
            }

            let taken = legal[rng.below(legal.len())];
            remaining = remaining - Bitset::of(taken);
            candidates.retain(|candidate| !candidate.stones.iter().any(|stone| taken.contains(stone)));
        }
    }
}

/// Every two like stones, least blocked first.
fn candidates<const N: usize>(board: &BoxOff) -> Vec<Candidate<N>> {
    let stones: Vec<(Pos, usize)> = board.stones().collect();
    let mut number_in_cell = vec![0; board.cells.len()];
    for (number, &(pos, _)) in stones.iter().enumerate() {
        number_in_cell[board.index(pos)] = number;
    }

    let mut candidates = Vec::new();
    for (b, &(pos_b, colour_b)) in stones.iter().enumerate() {
        for (a, &(pos_a, colour_a)) in stones[..b].iter().enumerate() {
            if colour_a == colour_b {
                let blockers = board.blockers(Pair(pos_a, pos_b)).map(|pos| number_in_cell[board.index(pos)]);
                candidates.push(Candidate { stones: [a, b], blockers: Bitset::of(blockers) });
            }
        }
    }
    candidates.sort_by_cached_key(|candidate| candidate.blockers.count());
    candidates
}
