//! Answers "has any of these states absorbed all that this one has?" for many states at once.
//!
//! Absorbing more never hurts, so such a state can be dropped. For each cluster the index keeps a bit for each state, and
//! a question is the AND of a few clusters' bits.

use crate::puzzles::bitset::Bitset;

const BLOCK_WORDS: usize = 4;
const BLOCK: usize = 64 * BLOCK_WORDS;
/// Later states are not indexed. They are the smallest, and so the least likely to hold another.
const MOST_STATES: usize = 1 << 15;

pub struct Dominance {
    clusters: usize,
    /// Block after block, with an entry for each cluster.
    holders: Vec<[u64; BLOCK_WORDS]>,
    states: usize,
    members: Vec<usize>,
}

impl Dominance {
    pub fn new(clusters: usize) -> Self {
        Self { clusters, holders: Vec::new(), states: 0, members: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.holders.clear();
        self.states = 0;
    }

    /// `state` need not list the clusters that all states have.
    pub fn covers<const N: usize>(&mut self, state: Bitset<N>) -> bool {
        self.members.clear();
        state.each(|cluster| self.members.push(cluster));
        // The farthest clusters are the rarest, so they rule out a block soonest.
        self.holders.chunks_exact(self.clusters).any(|block| {
            let mut alive = [u64::MAX; BLOCK_WORDS];
            self.members.rchunks(4).all(|clusters| {
                clusters
                    .iter()
                    .for_each(|&cluster| alive = std::array::from_fn(|word| alive[word] & block[cluster][word]));
                alive.iter().fold(0, |any, word| any | word) != 0
            })
        })
    }

    pub fn add<const N: usize>(&mut self, state: Bitset<N>) {
        if self.states == MOST_STATES {
            return;
        }
        let (start, place) = (self.states / BLOCK * self.clusters, self.states % BLOCK);
        self.holders.resize(start + self.clusters, [0; BLOCK_WORDS]);
        state.each(|cluster| self.holders[start + cluster][place / 64] |= 1 << (place % 64));
        self.states += 1;
    }
}
