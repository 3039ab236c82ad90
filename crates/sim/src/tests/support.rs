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

/// Runs a system of assertions in seat 0 for a whole match, in which all robots walk at random.
pub fn check_views(check: fn(View, Dice), rules: Rules) {
    #[derive(Component, Default)]
    struct Checker;

    let mut registry = Registry::default();
    registry.detector::<Checker>("checker", "").system(move |view: View, dice: Dice| check(view, dice));
    let bots = ["Recipe(stages: [Random], detector: Checker)", "random"];
    assert_eq!(play_with(&registry, &bots, rules, 1, Keep::Result).record.faults, [None, None]);
}

pub fn until(max_rounds: u32) -> Rules {
    Rules::default().with_max_rounds(max_rounds)
}
