//! The beam solver and the optimal one, which are the same search move by move over sets of clusters.
//!
//! The beam keeps the states that are nearest to what remains. The proof keeps every state that a lower bound cannot rule
//! out of beating the beam's solution; those are the states that A* would expand, but a whole layer at a time shows which
//! are contained in others.

use std::cmp::Reverse;

use super::Virus;
use super::dominance::Dominance;
use crate::puzzles::bitset::Bitset;
use crate::puzzles::{Budget, Exhausted};

pub const USUAL_WIDTH: usize = 1_000;
/// The beam only has to give the proof a tight bound.
pub const WIDTH_BEFORE_PROOF: usize = 24;
const STATES_PER_CHECK: usize = 1_024;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Short,
    Shortest,
    /// A solution of at most this many moves, or a proof that there is none.
    Within(usize),
}

/// The best solution found, and a proved lower bound on the length of any.
pub fn best(virus: &Virus, width: usize, goal: Goal, budget: &Budget) -> (Vec<usize>, usize) {
    match virus.cluster_count().div_ceil(64) {
        ..=2 => Graph::<2>::new(virus).best(width, goal, budget),
        3 => Graph::<3>::new(virus).best(width, goal, budget),
        4 => Graph::<4>::new(virus).best(width, goal, budget),
        5..=12 => Graph::<12>::new(virus).best(width, goal, budget),
        _ => Graph::<64>::new(virus).best(width, goal, budget),
    }
}

struct Graph<const N: usize> {
    neighbours: Vec<Bitset<N>>,
    of_colour: Vec<Bitset<N>>,
    all: Bitset<N>,
    start: State<N>,
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    absorbed: Bitset<N>,
    /// The absorbed clusters and those that touch them.
    reached: Bitset<N>,
    /// Its last move in the search's history, or `u32::MAX` at the start.
    step: u32,
}

/// A state that has not yet been judged.
struct Child<const N: usize> {
    size: Reverse<u32>,
    absorbed: Bitset<N>,
    parent: u32,
    colour: u8,
}

#[derive(Clone, Copy)]
enum Sieve {
    /// Keep this many.
    Beam(usize),
    /// Keep all that might finish in this many moves in all.
    Bound(usize),
}

impl<const N: usize> Graph<N> {
    fn new(virus: &Virus) -> Self {
        let (graph, all) = (&virus.clusters, 0..virus.cluster_count());
        let of_colour = (0..virus.letters.len())
            .map(|colour| Bitset::of(all.clone().filter(|&cluster| graph.colours[cluster] == colour)))
            .collect();
        let absorbed = Bitset::of(all.clone().filter(|&cluster| virus.absorbed[cluster]));
        let neighbours = graph.neighbours.iter().map(|neighbours| Bitset::of(neighbours.iter().copied())).collect();
        let mut graph = Self {
            neighbours,
            of_colour,
            all: Bitset::of(all),
            start: State { absorbed, reached: absorbed, step: u32::MAX },
        };
        graph.start.reached = graph.spread(absorbed, absorbed);
        graph
    }

    fn best(&self, width: usize, goal: Goal, budget: &Budget) -> (Vec<usize>, usize) {
        let fewest = self.lower_bound(self.start, usize::MAX);
        let Ok(Some(found)) = self.sweep(Sieve::Beam(width), budget) else {
            unreachable!("a beam narrows instead of giving up")
        };
        let most = match goal {
            Goal::Shortest if found.len() > fewest => found.len() - 1,
            Goal::Within(limit) if found.len() > limit => limit,
            _ => return (found, fewest),
        };
        match self.sweep(Sieve::Bound(most), budget) {
            Ok(Some(shortest)) => (shortest.clone(), shortest.len()),
            Ok(None) => (found, most + 1),
            Err(_) => (found, fewest),
        }
    }

    fn sweep(&self, sieve: Sieve, budget: &Budget) -> Result<Option<Vec<usize>>, Exhausted> {
        let (mut layer, mut history, mut children) = (vec![self.start], Vec::<(u32, u8)>::new(), Vec::new());
        let (mut index, mut next) = (Dominance::new(self.neighbours.len()), Vec::new());
        // Vectors may be twice as large as their contents.
        let most_states =
            Budget::MEMORY / 2 / (self.of_colour.len() * (size_of::<Child<N>>() + size_of::<State<N>>()) + 1_024);
        for depth in 1.. {
            if let Some(done) = layer.iter().find(|state| state.absorbed == self.all) {
                let steps =
                    std::iter::successors(history.get(done.step as usize), |(before, _)| history.get(*before as usize));
                return Ok(Some(
                    steps.map(|&(_, colour)| colour.into()).collect::<Vec<_>>().into_iter().rev().collect(),
                ));
            }
            let Some(common) = layer.iter().map(|state| state.absorbed).reduce(|a, b| a & b) else { break };
            children.clear();
            (0..).zip(&layer).for_each(|(parent, state)| self.expand(state, parent, &mut children));
            children.sort_unstable_by_key(|child| (child.size, child.absorbed));
            children.dedup_by_key(|child| child.absorbed);
            index.clear();
            let mut in_time = true;
            for chunk in children.chunks(STATES_PER_CHECK) {
                for child in chunk {
                    if index.covers(child.absorbed - common) {
                        continue;
                    }
                    let parent = &layer[child.parent as usize];
                    let state = State {
                        absorbed: child.absorbed,
                        reached: self.spread(child.absorbed - parent.absorbed, parent.reached),
                        step: parent.step,
                    };
                    let merit = match sieve {
                        Sieve::Beam(_) => Some(self.summed_distance(state)),
                        Sieve::Bound(most) => {
                            most.checked_sub(depth).filter(|&left| self.lower_bound(state, left) <= left).map(|_| 0)
                        }
                    };
                    next.extend(merit.map(|merit| (merit, state, child.colour)));
                    index.add(child.absorbed - common);
                }
                in_time = budget.spend(chunk.len() as u64);
                if !in_time {
                    break;
                }
            }
            match sieve {
                Sieve::Beam(width) => {
                    next.sort_by_key(|&(merit, ..)| merit);
                    next.truncate(if in_time { width.min(most_states) } else { 1 });
                }
                Sieve::Bound(_) if !in_time => return Err(Exhausted::Time),
                Sieve::Bound(_) if next.len() > most_states => return Err(Exhausted::Memory),
                Sieve::Bound(_) => {}
            }
            layer.clear();
            for (_, state, colour) in next.drain(..) {
                layer.push(State { step: history.len() as u32, ..state });
                history.push((state.step, colour));
            }
        }
        Ok(None)
    }

    /// A move that wipes out a colour must be made some time, and is never worse now.
    fn expand(&self, state: &State<N>, parent: u32, children: &mut Vec<Child<N>>) {
        let (frontier, first) = (state.reached - state.absorbed, children.len());
        for (colour, &clusters) in (0..).zip(&self.of_colour).filter(|(_, clusters)| clusters.meets(frontier)) {
            let absorbed = state.absorbed | (clusters & frontier);
            children.push(Child { size: Reverse(absorbed.count()), absorbed, parent, colour });
            if (clusters - absorbed).is_empty() {
                children.drain(first..children.len() - 1);
                return;
            }
        }
    }

    /// `reached` with the neighbours of `clusters` added.
    #[inline(always)]
    fn spread(&self, clusters: Bitset<N>, mut reached: Bitset<N>) -> Bitset<N> {
        clusters.each(|cluster| reached |= self.neighbours[cluster]);
        reached
    }

    /// The moves that a stronger player would need: one who wipes out a colour whenever that is possible, and otherwise
    /// absorbs the whole frontier in one move. Counting stops once it passes `enough`.
    fn lower_bound(&self, State { mut absorbed, mut reached, .. }: State<N>, enough: usize) -> usize {
        let mut colours = (0..self.of_colour.len())
            .fold(0_u32, |left, colour| left | u32::from(!(self.of_colour[colour] - absorbed).is_empty()) << colour);
        let mut moves = colours.count_ones() as usize;
        while reached != self.all && moves <= enough {
            let (mut wiped, mut unchecked) = (Bitset::EMPTY, colours);
            while unchecked != 0 {
                let colour = unchecked.trailing_zeros() as usize;
                unchecked &= unchecked - 1;
                if (self.of_colour[colour] - reached).is_empty() {
                    wiped |= self.of_colour[colour];
                    colours &= !(1 << colour);
                }
            }
            moves += usize::from(wiped.is_empty());
            let taken = if wiped.is_empty() { reached } else { wiped } - absorbed;
            absorbed |= taken;
            reached = self.spread(taken, reached);
        }
        moves
    }

    /// Over the remaining clusters, how many steps each is from the virus.
    fn summed_distance(&self, State { mut absorbed, mut reached, .. }: State<N>) -> u32 {
        let colours_left = self.of_colour.iter().filter(|&&clusters| !(clusters - absorbed).is_empty()).count() as u32;
        let mut sum = 0;
        while absorbed != self.all {
            sum += (self.all - absorbed).count();
            (absorbed, reached) = (reached, self.spread(reached - absorbed, reached));
        }
        sum + 4 * colours_left
    }
}
