//! Whether the shipped strategies and the referee still play as they did, which decides if stored results still count.
//!
//! Each strategy plays a few pinned matches against sparring partners that never change, and the moves are hashed. So
//! an edit shows only in the bots whose play it alters. A program does this once for each strategy that it is asked about.

#![allow(missing_docs)]

mod pinned_matches;
mod sparring;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};

use crate::recipe::{Recipe, Registry};

/// The hashes of the second release, by name. They must never be brought up to date: a bot that matches them keeps the
/// fingerprint that is in users' files.
const RELEASED: &str = include_str!("released.txt");
const REFEREE: &str = "referee";

/// A line for the referee and for each shipped part of the recipe, if that plays otherwise than it was released.
pub fn changes_since_release(recipe: &Recipe) -> String {
    static REFEREE_HASH: LazyLock<u64> = LazyLock::new(pinned_matches::hash_of_referee);
    static HASHES: Mutex<BTreeMap<&str, u64>> = Mutex::new(BTreeMap::new());

    let mut known = HASHES.lock().expect("no holder panics");
    let mut hashes = BTreeMap::from([(REFEREE, *REFEREE_HASH)]);
    for strategy in recipe.parts().map(|part| &part.strategy).filter(|strategy| strategy.is_shipped) {
        let hash = known.entry(strategy.name).or_insert_with(|| pinned_matches::hash_of(Registry::default(), strategy));
        hashes.insert(strategy.name, *hash);
    }

    let lines = hashes.into_iter().map(|(name, hash)| format!("{name} {hash:x}"));
    lines.filter(|line| !RELEASED.lines().any(|released| released == line)).map(|line| line + "\n").collect()
}
