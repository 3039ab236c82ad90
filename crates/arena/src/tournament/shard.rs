//! One machine's part of a plan, and which of its matches are done.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

const MOST_SHARDS: u64 = 100_000;

/// Every `count`th match, so that all shards work on the earliest games first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn new(number: u64, count: u64) -> Option<Self> {
        ((1..=count).contains(&number) && count <= MOST_SHARDS).then_some(Self { number, count })
    }

    /// How many of a plan's matches are this shard's.
    pub fn share_of(self, matches: u64) -> u64 {
        matches.saturating_sub(self.number - 1).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shard = text
            .split_once('/')
            .and_then(|(number, count)| Self::new(number.trim().parse().ok()?, count.trim().parse().ok()?));
        shard.ok_or_else(|| format!("a shard is I/N, with I from 1 to N and N up to {MOST_SHARDS}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

/// The matches that a shard has played. They finish nearly in order, so a few runs describe millions.
#[derive(Clone, Debug)]
pub struct Done {
    shard: Shard,
    /// Of the shard's own numbering, in order.
    runs: Vec<Range<u64>>,
}

impl Done {
    pub fn new(shard: Shard) -> Self {
        Self { shard, runs: Vec::new() }
    }

    /// Indices must come in rising order.
    pub fn add(&mut self, index: u64) {
        let own = index / self.shard.count;
        match self.runs.last_mut() {
            Some(run) if own <= run.end => run.end = own + 1,
            _ => self.runs.push(own..own + 1),
        }
    }

    /// The indices still to play, of a plan of this many matches.
    pub fn missing(self, matches: u64) -> impl Iterator<Item = u64> + Send {
        let (shard, mut next) = (self.shard, 0);
        let end = shard.share_of(matches);
        let gaps = self
            .runs
            .into_iter()
            .chain(std::iter::once(end..end))
            .flat_map(move |run| std::mem::replace(&mut next, run.end)..run.start.min(end));
        gaps.map(move |own| own * shard.count + shard.number - 1)
    }
}
