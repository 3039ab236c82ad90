//! Short ways to play a match in a test. A bot is a name, or the text of a recipe.

use rectangles_core::Keep;

use crate::engine::{Match, Outcome, Setup};
use crate::prelude::*;
use crate::testing::TestMatch;

pub fn setup(registry: &Registry, bots: &[&str], rules: Rules, seed: u64, keep: Keep) -> Setup {
    TestMatch::new(registry, bots.iter().copied()).rules(rules).seed(seed).setup(keep).unwrap()
}

pub fn play_with(registry: &Registry, bots: &[&str], rules: Rules, seed: u64, keep: Keep) -> Outcome {
    Match::new(setup(registry, bots, rules, seed, keep)).finish()
}

/// A match of shipped strategies, with everything recorded.
pub fn play(bots: &[&str], rules: Rules, seed: u64) -> Outcome {
    play_with(&Registry::default(), bots, rules, seed, Keep::Everything)
}

pub fn until(max_rounds: u32) -> Rules {
    Rules::default().with_max_rounds(max_rounds)
}
