//! One machine's part of a plan, and which of its matches are done.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

const MAX_SHARDS: u64 = 100_000;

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
        ((1..=count).contains(&number) && count <= MAX_SHARDS).then_some(Self { number, count })
    }

    pub fn has(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }

    /// How many of a plan's matches are this shard's.
    pub fn share_of(self, matches: u64) -> u64 {
        matches.saturating_sub(self.number - 1).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((number, count)) = text.split_once('/')
            && let (Ok(number), Ok(count)) = (number.trim().parse(), count.trim().parse())
            && let Some(shard) = Self::new(number, count)
        {
            return Ok(shard);
        }
        Err(format!("a shard is I/N, with I from 1 to N and N up to {MAX_SHARDS}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

/// A set of matches. They finish nearly in order, so a few ranges describe millions.
#[derive(Clone, Debug)]
pub struct Done {
    shard: Shard,
    /// In the shard's own numbering, in order.
    ranges: Vec<Range<u64>>,
}

impl Done {
    pub fn new(shard: Shard) -> Self {
        Self { shard, ranges: Vec::new() }
    }

    /// Indices must come in rising order.
    pub fn add(&mut self, index: u64) {
        let own = index / self.shard.count;
        match self.ranges.last_mut() {
            Some(range) if own <= range.end => range.end = own + 1,
            _ => self.ranges.push(own..own + 1),
        }
    }

    /// Whether a match is the shard's own and is not in the set.
    pub fn lacks(&self, index: u64) -> bool {
        let own = index / self.shard.count;
        let next_range = self.ranges.partition_point(|range| range.end <= own);
        self.shard.has(index) && self.ranges.get(next_range).is_none_or(|range| !range.contains(&own))
    }
}
