//! Answers "has any of these states absorbed all that this one has?" for many states at once.
//!
//! Absorbing more never hurts, so such a state can be dropped. For each cluster the index keeps a bit for each state,
//! and a question is the AND of a few clusters' bits.

use crate::bitset::Bitset;

const BLOCK_WORDS: usize = 4;
const STATES_PER_BLOCK: usize = 64 * BLOCK_WORDS;
/// Later states are not indexed. They are the smallest, and so the least likely to hold another.
const MAX_STATES: usize = 1 << 15;

/// A bit for each state of a block.
type States = [u64; BLOCK_WORDS];

pub struct DominanceIndex {
    cluster_count: usize,
    /// Block after block, and within a block by cluster: the states that have absorbed it.
    holders: Vec<States>,
    state_count: usize,
    /// Scratch space for the clusters of a question.
    asked: Vec<usize>,
}

impl DominanceIndex {
    pub fn new(cluster_count: usize) -> Self {
        Self { cluster_count, holders: Vec::new(), state_count: 0, asked: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.holders.clear();
        self.state_count = 0;
    }

    /// `state` need not list the clusters that all states have.
    pub fn has_superset_of<const N: usize>(&mut self, state: Bitset<N>) -> bool {
        self.asked.clear();
        state.visit_members(|cluster| self.asked.push(cluster));
        self.holders.chunks_exact(self.cluster_count).any(|block| any_state_holds(block, &self.asked))
    }

    pub fn add<const N: usize>(&mut self, state: Bitset<N>) {
        if self.state_count == MAX_STATES {
            return;
        }
        let block_start = self.state_count / STATES_PER_BLOCK * self.cluster_count;
        let bit = self.state_count % STATES_PER_BLOCK;
        self.holders.resize(block_start + self.cluster_count, [0; BLOCK_WORDS]);
        state.visit_members(|cluster| self.holders[block_start + cluster][bit / 64] |= 1 << (bit % 64));
        self.state_count += 1;
    }
}

/// Whether one state of a block has all of these clusters.
#[inline]
fn any_state_holds(block: &[States], clusters: &[usize]) -> bool {
    let mut candidates = [u64::MAX; BLOCK_WORDS];
    // The farthest clusters are the rarest, so they rule out a block soonest.
    for few in clusters.rchunks(4) {
        for &cluster in few {
            candidates = std::array::from_fn(|word| candidates[word] & block[cluster][word]);
        }
        if candidates.iter().fold(0, |any, word| any | word) == 0 {
            return false;
        }
    }
    true
}
