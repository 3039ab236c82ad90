//! Finds a solution, or proves that there is none.
//!
//! Taking stones only ever clears rectangles, so the order of moves never matters: what matters is who pairs with whom.
//! The search is therefore over pairings, with a variable for each pair of like stones, and it learns from its dead ends
//! as a SAT solver does. A dead end is a *knot*: a set of stones such that every pair still allowed that has one of them
//! is blocked by another of them.

use super::learning::{Learner, Theory};
use super::{BoxOff, Pair};
use crate::puzzles::bitset::Bitset;
use crate::puzzles::{Budget, Verdict};
use rectangles_core::Pos;
use rectangles_core::Rng;

#[derive(Clone, Copy)]
struct Link<const N: usize> {
    ends: Bitset<N>,
    blockers: Bitset<N>,
}

/// Every pair of like stones, least blocked first.
struct Tangle<const N: usize> {
    all: Bitset<N>,
    links: Vec<Link<N>>,
    pairs: Vec<[usize; 2]>,
    allowed: Vec<Link<N>>,
    scratch: Vec<Link<N>>,
}

pub fn solve(board: &BoxOff, budget: &Budget) -> Verdict<Pair> {
    match board.stones().count().div_ceil(64) {
        ..=1 => solve_in::<1>(board, budget),
        2 => solve_in::<2>(board, budget),
        3 => solve_in::<3>(board, budget),
        _ => solve_in::<6>(board, budget),
    }
}

impl BoxOff {
    /// Whether a player who picks uniformly among the legal moves wins.
    pub fn random_play_wins(&self, seed: u64) -> bool {
        let (tangle, mut random) = (Tangle::<6>::new(self), Rng::new(seed));
        let (mut left, mut links) = (tangle.all, tangle.links);
        loop {
            let legal: Vec<Bitset<6>> =
                links.iter().filter(|link| !link.blockers.meets(left)).map(|link| link.ends).collect();
            let Some(&taken) = legal.get(random.below(legal.len())) else { return left.is_empty() };
            left = left - taken;
            links.retain(|link| !link.ends.meets(taken));
        }
    }
}

fn solve_in<const N: usize>(board: &BoxOff, budget: &Budget) -> Verdict<Pair> {
    let (stones, mut tangle): (Vec<Pos>, _) = (board.stones().map(|(pos, _)| pos).collect(), Tangle::<N>::new(board));
    let mut chosen = match Learner::new(stones.len(), tangle.pairs.clone()).solve(&mut tangle, budget) {
        Verdict::Solved(chosen) => chosen,
        Verdict::Unsolvable => return Verdict::Unsolvable,
        Verdict::Unknown => return Verdict::Unknown,
    };
    let (mut left, mut moves) = (tangle.all, Vec::new());
    while let Some(next) = chosen.iter().position(|&link| !tangle.links[link].blockers.meets(left)) {
        let link = chosen.remove(next);
        left = left - tangle.links[link].ends;
        moves.push(Pair(stones[tangle.pairs[link][0]], stones[tangle.pairs[link][1]]));
    }
    Verdict::Solved(moves)
}

impl<const N: usize> Tangle<N> {
    fn new(board: &BoxOff) -> Self {
        let stones: Vec<(Pos, usize)> = board.stones().collect();
        let mut numbers = vec![0; board.cells.len()];
        stones.iter().enumerate().for_each(|(number, &(pos, _))| numbers[board.index(pos)] = number);
        let pairs =
            (0..stones.len()).flat_map(|b| (0..b).map(move |a| [a, b])).filter(|&[a, b]| stones[a].1 == stones[b].1);
        let link = |[a, b]: [usize; 2]| {
            let blockers = board.blockers(Pair(stones[a].0, stones[b].0)).map(|pos| numbers[board.index(pos)]);
            (Link { ends: Bitset::of([a, b]), blockers: Bitset::of(blockers) }, [a, b])
        };
        let mut links: Vec<_> = pairs.map(link).collect();
        links.sort_by_cached_key(|(link, _)| link.blockers.count());
        let (links, pairs) = links.into_iter().unzip();
        Self { all: Bitset::of(0..stones.len()), links, pairs, allowed: Vec::new(), scratch: Vec::new() }
    }
}

/// The stones that stay if every clear pair is taken and a stone may serve in any number of pairs. `links` is left with
/// those that still matter.
fn wear_down<const N: usize>(mut left: Bitset<N>, links: &mut Vec<Link<N>>) -> Bitset<N> {
    loop {
        let (before, mut kept) = (left, 0);
        for index in 0..links.len() {
            let link = links[index];
            left = left - if link.blockers.meets(left) { Bitset::EMPTY } else { link.ends };
            links[kept] = link;
            kept += usize::from(link.ends.meets(left));
        }
        links.truncate(kept);
        if left == before || left.is_empty() {
            return left;
        }
    }
}

impl<const N: usize> Theory for Tangle<N> {
    fn objection(&mut self, is_allowed: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        self.allowed.clear();
        self.allowed.extend(self.links.iter().enumerate().filter(|&(link, _)| is_allowed(link)).map(|(_, link)| *link));
        let mut knot = wear_down(self.all, &mut self.allowed);
        if knot.is_empty() {
            return None;
        }
        // A smaller knot teaches more, so each stone in turn is tried without.
        knot.each(|stone| {
            if knot.meets(Bitset::of([stone])) {
                self.scratch.clone_from(&self.allowed);
                let smaller = wear_down(knot - Bitset::of([stone]), &mut self.scratch);
                if !smaller.is_empty() {
                    knot = smaller;
                    std::mem::swap(&mut self.allowed, &mut self.scratch);
                }
            }
        });
        Some(
            (0..self.links.len())
                .filter(|&link| self.links[link].ends.meets(knot) && !self.links[link].blockers.meets(knot))
                .collect(),
        )
    }
}
