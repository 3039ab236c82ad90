//! When each cell's paint dries, under the rule `wet`.

use super::hash::scramble;
use super::rules::Rules;

#[derive(Clone, Debug)]
pub struct Wetness {
    /// By cell: the first round in which its paint can change. It is empty without the rule.
    dry_from: Vec<u32>,
    hash: u64,
}

impl Wetness {
    pub fn new(rules: &Rules) -> Self {
        let cells = if rules.wet > 0 { rules.bounds().area() as usize } else { 0 };
        Self { dry_from: vec![0; cells], hash: 0 }
    }

    #[inline]
    pub fn dry_from(&self, cell: usize) -> u32 {
        self.dry_from.get(cell).copied().unwrap_or_default()
    }

    /// Returns the round that the cell had.
    pub fn set_dry_from(&mut self, cell: usize, round: u32) -> u32 {
        let Some(slot) = self.dry_from.get_mut(cell) else { return 0 };
        let old = std::mem::replace(slot, round);
        let key = |round: u32| scramble(scramble(cell as u64) ^ u64::from(round));
        self.hash = self.hash.wrapping_sub(key(old)).wrapping_add(key(round));
        old
    }

    /// How wet the paint is depends on the round, so that counts too.
    pub fn hash(&self, round: u32) -> u64 {
        if self.dry_from.is_empty() { 0 } else { scramble(self.hash ^ u64::from(round)) }
    }
}
