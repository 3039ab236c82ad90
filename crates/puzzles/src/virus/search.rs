//! The beam solver and the optimal one, which are the same search move by move over sets of clusters.
//!
//! The beam keeps the states that are nearest to what remains. The proof keeps every state that a lower bound cannot
//! rule out of beating the beam's solution; those are the states that A* would expand, but a whole layer at a time
//! shows which are contained in others.

use std::cmp::Reverse;

use super::dominance::DominanceIndex;
use super::position::Virus;
use crate::bitset::{Bitset, members};
use crate::budget::{Budget, Exhausted};

const STATES_PER_CHECK: usize = 1_024;
/// The `last_step` of the start.
const NO_STEP: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Short,
    Shortest,
    /// A solution of at most this many moves, or a proof that there is none.
    Within(usize),
}

pub struct Found {
    /// The best solution found.
    pub colours: Vec<usize>,
    /// It is proved that no solution is shorter than this.
    pub lower_bound: usize,
}

pub fn search(virus: &Virus, beam_width: usize, goal: Goal, budget: &Budget) -> Found {
    match virus.cluster_count().div_ceil(64) {
        ..=2 => Graph::<2>::new(virus).search(beam_width, goal, budget),
        3 => Graph::<3>::new(virus).search(beam_width, goal, budget),
        4 => Graph::<4>::new(virus).search(beam_width, goal, budget),
        5..=12 => Graph::<12>::new(virus).search(beam_width, goal, budget),
        _ => Graph::<64>::new(virus).search(beam_width, goal, budget),
    }
}

/// The clusters as sets of `N` words.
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
    /// Its last move, as a place in the search's history.
    last_step: u32,
}

/// A move in the search's history.
struct Step {
    previous: u32,
    colour: u8,
}

/// A state that has not yet been judged.
struct Child<const N: usize> {
    size: u32,
    absorbed: Bitset<N>,
    /// Its place in the layer before.
    parent: u32,
    colour: u8,
}

/// A child that may go into the next layer. Its state's `last_step` is still its parent's.
struct Candidate<const N: usize> {
    cost: u32,
    state: State<N>,
    colour: u8,
}

/// Which states of a layer are kept.
#[derive(Clone, Copy)]
enum Keep {
    /// This many, of the lowest cost.
    Best(usize),
    /// All that might finish in this many moves in all.
    Within(usize),
}

impl<const N: usize> Graph<N> {
    fn new(virus: &Virus) -> Self {
        let clusters = &virus.clusters;
        let numbers = || 0..virus.cluster_count();
        let with_colour = |colour| Bitset::of(numbers().filter(|&cluster| clusters.colours[cluster] == colour));
        let absorbed = Bitset::of(numbers().filter(|&cluster| virus.absorbed[cluster]));

        let mut graph = Self {
            neighbours: clusters.neighbours.iter().map(|neighbours| Bitset::of(neighbours.iter().copied())).collect(),
            of_colour: (0..virus.letters.len()).map(with_colour).collect(),
            all: Bitset::of(numbers()),
            start: State { absorbed, reached: absorbed, last_step: NO_STEP },
        };
        graph.start.reached = graph.add_neighbours(absorbed, absorbed);
        graph
    }

    fn search(&self, beam_width: usize, goal: Goal, budget: &Budget) -> Found {
        let lower_bound = self.lower_bound(self.start, usize::MAX);
        let Ok(Some(colours)) = self.search_by_layers(Keep::Best(beam_width), budget) else {
            unreachable!("a beam narrows instead of giving up")
        };

        let max_moves = match goal {
            Goal::Shortest if colours.len() > lower_bound => colours.len() - 1,
            Goal::Within(limit) if colours.len() > limit => limit,
            _ => return Found { colours, lower_bound },
        };
        match self.search_by_layers(Keep::Within(max_moves), budget) {
            Ok(Some(shortest)) => Found { lower_bound: shortest.len(), colours: shortest },
            Ok(None) => Found { colours, lower_bound: max_moves + 1 },
            Err(_) => Found { colours, lower_bound },
        }
    }

    /// The first solution among the states that are kept, if there is one.
    fn search_by_layers(&self, keep: Keep, budget: &Budget) -> Result<Option<Vec<usize>>, Exhausted> {
        let max_states = self.max_states_in_memory();
        let mut layer = vec![self.start];
        let mut history = Vec::new();
        let mut children = Vec::new();
        let mut candidates = Vec::new();
        let mut index = DominanceIndex::new(self.neighbours.len());

        for depth in 1.. {
            if let Some(finished) = layer.iter().find(|state| state.absorbed == self.all) {
                return Ok(Some(colours_up_to(finished.last_step, &history)));
            }
            let Some(common) = layer.iter().map(|state| state.absorbed).reduce(|a, b| a & b) else { break };

            // The largest come first, so that a child is judged after all that could contain it.
            children.clear();
            for (parent, state) in (0..).zip(&layer) {
                self.add_children(state, parent, &mut children);
            }
            children.sort_unstable_by_key(|child| (Reverse(child.size), child.absorbed));
            children.dedup_by_key(|child| child.absorbed);

            index.clear();
            let mut is_in_time = true;
            for chunk in children.chunks(STATES_PER_CHECK) {
                for child in chunk {
                    if !index.has_superset_of(child.absorbed - common) {
                        candidates.extend(self.judge(child, &layer[child.parent as usize], keep, depth));
                        index.add(child.absorbed - common);
                    }
                }
                is_in_time = budget.spend(chunk.len() as u64);
                if !is_in_time {
                    break;
                }
            }

            match keep {
                Keep::Best(width) => {
                    candidates.sort_by_key(|candidate| candidate.cost);
                    candidates.truncate(if is_in_time { width.min(max_states) } else { 1 });
                }
                Keep::Within(_) if !is_in_time => return Err(Exhausted::Time),
                Keep::Within(_) if candidates.len() > max_states => return Err(Exhausted::Memory),
                Keep::Within(_) => {}
            }

            layer.clear();
            for Candidate { state, colour, .. } in candidates.drain(..) {
                layer.push(State { last_step: history.len() as u32, ..state });
                history.push(Step { previous: state.last_step, colour });
            }
        }
        Ok(None)
    }

    fn max_states_in_memory(&self) -> usize {
        const HISTORY_BYTES: usize = 1_024;
        let children_bytes = self.of_colour.len() * (size_of::<Child<N>>() + size_of::<State<N>>());
        // Vectors may be twice as large as their contents.
        Budget::MAX_BYTES / 2 / (children_bytes + HISTORY_BYTES)
    }

    fn add_children(&self, state: &State<N>, parent: u32, children: &mut Vec<Child<N>>) {
        let frontier = state.reached - state.absorbed;
        let first_child = children.len();
        for (colour, &clusters) in (0..).zip(&self.of_colour) {
            if !clusters.intersects(frontier) {
                continue;
            }
            let absorbed = state.absorbed | (clusters & frontier);
            let child = Child { size: absorbed.count(), absorbed, parent, colour };

            // A move that wipes out a colour must be made some time, and is never worse now, so it is the only child.
            if clusters.is_subset(absorbed) {
                children.truncate(first_child);
                children.push(child);
                return;
            }
            children.push(child);
        }
    }

    /// `None` if the child, which is `depth` moves from the start, cannot finish soon enough.
    fn judge(&self, child: &Child<N>, parent: &State<N>, keep: Keep, depth: usize) -> Option<Candidate<N>> {
        let reached = self.add_neighbours(child.absorbed - parent.absorbed, parent.reached);
        let state = State { absorbed: child.absorbed, reached, last_step: parent.last_step };
        let cost = match keep {
            Keep::Best(_) => self.beam_cost(state),
            Keep::Within(max_moves) => {
                let moves_left = max_moves.checked_sub(depth)?;
                if self.lower_bound(state, moves_left) > moves_left {
                    return None;
                }
                0
            }
        };
        Some(Candidate { cost, state, colour: child.colour })
    }

    /// `reached` with the neighbours of `clusters` added.
    #[inline(always)]
    fn add_neighbours(&self, clusters: Bitset<N>, mut reached: Bitset<N>) -> Bitset<N> {
        clusters.visit_members(|cluster| reached |= self.neighbours[cluster]);
        reached
    }

    /// The moves that a stronger player would need: one who wipes out a colour whenever that is possible, and otherwise
    /// absorbs the whole frontier in one move. Counting stops once it passes `enough`.
    fn lower_bound(&self, State { mut absorbed, mut reached, .. }: State<N>, enough: usize) -> usize {
        let mut colours_left = 0_u64;
        for (colour, clusters) in self.of_colour.iter().enumerate() {
            colours_left |= u64::from(!clusters.is_subset(absorbed)) << colour;
        }

        // Each colour takes one move to wipe out, and these are counted in advance.
        let mut moves = colours_left.count_ones() as usize;
        while reached != self.all && moves <= enough {
            let mut wiped_out = Bitset::EMPTY;
            for colour in members(colours_left) {
                if self.of_colour[colour].is_subset(reached) {
                    wiped_out |= self.of_colour[colour];
                    colours_left &= !(1 << colour);
                }
            }

            let taken = if wiped_out.is_empty() {
                moves += 1;
                reached - absorbed
            } else {
                wiped_out - absorbed
            };
            absorbed |= taken;
            reached = self.add_neighbours(taken, reached);
        }
        moves
    }

    /// The sum of the remaining clusters' distances from the virus, and a little for each remaining colour.
    fn beam_cost(&self, State { mut absorbed, mut reached, .. }: State<N>) -> u32 {
        let colours_left = self.of_colour.iter().filter(|clusters| !clusters.is_subset(absorbed)).count() as u32;
        let mut distances = 0;
        while absorbed != self.all {
            distances += (self.all - absorbed).count();
            let frontier = reached - absorbed;
            absorbed = reached;
            reached = self.add_neighbours(frontier, reached);
        }
        distances + 4 * colours_left
    }
}

/// The moves from the start to this step.
fn colours_up_to(mut last_step: u32, history: &[Step]) -> Vec<usize> {
    let mut colours = Vec::new();
    while last_step != NO_STEP {
        let step = &history[last_step as usize];
        colours.push(usize::from(step.colour));
        last_step = step.previous;
    }
    colours.reverse();
    colours
}
