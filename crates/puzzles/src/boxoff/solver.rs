//! Finds a solution, or proves that there is none.
//!
//! Taking stones only ever clears rectangles, so the order of moves never matters: what matters is who pairs with whom.
//! The search is therefore over pairings, with an edge for each pair of like stones, and it learns from its dead ends
//! as a SAT solver does. A dead end is a *deadlock*: a set of stones such that every pair still allowed that has one of
//! them is blocked by another of them.

use rectangles_core::{Pos, Rng};

use super::matching::{MatchingSolver, Theory};
use super::options::MAX_CELLS;
use super::position::{BoxOff, Pair};
use crate::bitset::Bitset;
use crate::budget::Budget;
use crate::puzzle::Verdict;

const MAX_WORDS: usize = MAX_CELLS.div_ceil(64);

/// A pair of like stones. Stones are numbered row by row.
#[derive(Clone, Copy)]
struct Edge<const N: usize> {
    stones: Bitset<N>,
    blockers: Bitset<N>,
}

/// Every pair of like stones, least blocked first.
struct PairGraph<const N: usize> {
    all_stones: Bitset<N>,
    edges: Vec<Edge<N>>,
    /// By edge: its stones as numbers.
    ends: Vec<[usize; 2]>,
    /// Scratch space for finding deadlocks.
    allowed: Vec<Edge<N>>,
    trial: Vec<Edge<N>>,
}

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
    let mut graph = PairGraph::<N>::new(board);
    let solver = MatchingSolver::new(stones.len(), graph.ends.clone());
    let mut matching = match solver.solve(&mut graph, budget) {
        Verdict::Solved(matching) => matching,
        Verdict::Unsolvable => return Verdict::Unsolvable,
        Verdict::Unknown => return Verdict::Unknown,
    };

    // The matching has no deadlock, so one of its pairs is always clear.
    let mut remaining = graph.all_stones;
    let mut moves = Vec::new();
    while let Some(clear) = matching.iter().position(|&edge| !graph.edges[edge].blockers.intersects(remaining)) {
        let edge = matching.remove(clear);
        let [a, b] = graph.ends[edge];
        remaining = remaining - graph.edges[edge].stones;
        moves.push(Pair(stones[a], stones[b]));
    }
    Verdict::Solved(moves)
}

impl BoxOff {
    /// Whether a player who picks uniformly among the legal moves wins.
    pub fn random_play_wins(&self, seed: u64) -> bool {
        let mut rng = Rng::new(seed);
        let PairGraph { all_stones: mut remaining, mut edges, .. } = PairGraph::<MAX_WORDS>::new(self);
        loop {
            let clear = edges.iter().filter(|edge| !edge.blockers.intersects(remaining));
            let legal: Vec<_> = clear.map(|edge| edge.stones).collect();
            if legal.is_empty() {
                return remaining.is_empty();
            }

            let taken = legal[rng.below(legal.len())];
            remaining = remaining - taken;
            edges.retain(|edge| !edge.stones.intersects(taken));
        }
    }
}

impl<const N: usize> PairGraph<N> {
    fn new(board: &BoxOff) -> Self {
        let stones: Vec<(Pos, usize)> = board.stones().collect();
        let mut number_in_cell = vec![0; board.cells.len()];
        for (number, &(pos, _)) in stones.iter().enumerate() {
            number_in_cell[board.index(pos)] = number;
        }

        let mut pairs = Vec::new();
        for (b, &(pos_b, colour_b)) in stones.iter().enumerate() {
            for (a, &(pos_a, colour_a)) in stones[..b].iter().enumerate() {
                if colour_a == colour_b {
                    let blockers = board.blockers(Pair(pos_a, pos_b)).map(|pos| number_in_cell[board.index(pos)]);
                    let edge = Edge { stones: Bitset::of([a, b]), blockers: Bitset::of(blockers) };
                    pairs.push((edge, [a, b]));
                }
            }
        }
        pairs.sort_by_cached_key(|(edge, _)| edge.blockers.count());

        let (edges, ends) = pairs.into_iter().unzip();
        Self { all_stones: Bitset::of(0..stones.len()), edges, ends, allowed: Vec::new(), trial: Vec::new() }
    }
}

impl<const N: usize> Theory for PairGraph<N> {
    fn conflict(&mut self, is_allowed: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        self.allowed.clear();
        for (number, edge) in self.edges.iter().enumerate() {
            if is_allowed(number) {
                self.allowed.push(*edge);
            }
        }
        let mut deadlock = largest_deadlock(self.all_stones, &mut self.allowed);
        if deadlock.is_empty() {
            return None;
        }

        // A smaller deadlock teaches more, so each stone in turn is left out.
        deadlock.visit_members(|stone| {
            let stone = Bitset::of([stone]);
            if !deadlock.intersects(stone) {
                return;
            }
            self.trial.clone_from(&self.allowed);
            let smaller = largest_deadlock(deadlock - stone, &mut self.trial);
            if !smaller.is_empty() {
                deadlock = smaller;
                std::mem::swap(&mut self.allowed, &mut self.trial);
            }
        });

        let would_break_it = |edge: &Edge<N>| edge.stones.intersects(deadlock) && !edge.blockers.intersects(deadlock);
        Some((0..self.edges.len()).filter(|&number| would_break_it(&self.edges[number])).collect())
    }
}

/// The stones that stay if every clear pair is taken and a stone may serve in any number of pairs. `edges` is left with
/// those that still matter.
fn largest_deadlock<const N: usize>(mut stones: Bitset<N>, edges: &mut Vec<Edge<N>>) -> Bitset<N> {
    loop {
        let before = stones;
        // This is `retain` without branches, which the processor could not predict.
        let mut kept = 0;
        for index in 0..edges.len() {
            let edge = edges[index];
            let taken = if edge.blockers.intersects(stones) { Bitset::EMPTY } else { edge.stones };
            stones = stones - taken;
            edges[kept] = edge;
            kept += usize::from(edge.stones.intersects(stones));
        }
        edges.truncate(kept);

        if stones == before || stones.is_empty() {
            return stones;
        }
    }
}
