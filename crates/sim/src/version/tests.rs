use std::collections::BTreeSet;

use super::changes_since_release;
use super::pinned_matches::hash_of;
use crate::prelude::*;
use crate::recipe::{Part, Recipe};

#[test]
fn only_these_play_otherwise_than_they_were_released() {
    /// Name a strategy, or `referee`, here when you change its play on purpose.
    const CHANGED: [&str; 1] = ["champion"];

    let registry = Registry::default();
    let mut all = registry.built_in_bot("idle").unwrap().recipe;
    let stage = all.roles[0].stages[0].clone();
    for strategy in registry.all() {
        all.roles[0].stages.push(stage.clone());
        all.roles[0].stages.last_mut().unwrap().part = Part::with_defaults(strategy);
    }
    let changes = changes_since_release(&all);
    assert_eq!(Vec::from_iter(changes.lines().filter_map(|line| line.split(' ').next())), CHANGED, "\n{changes}");
}

#[test]
fn a_change_that_shows_in_only_one_kind_of_match_is_noticed() {
    #[derive(Component, Default)]
    struct Walker;

    const SWITCH: Param<bool> = Param::flag("switch", false, "");
    let occasions: [fn(&View) -> bool; 9] = [
        |_| false,
        |view| view.rules().wet > 0,
        |view| view.round() > 0 && view.enemies().count() < (view.scores().len() - 1) * view.rules().robots,
        |view| view.rules().collisions == Collisions::Any,
        |view| view.scores().len() > 4,
        |view| view.scores().len() == 1 && view.round() > 5,
        |view| view.rules().width > 64 && view.round() > 5,
        |view| view.rules().height < 8,
        |view| view.get(SWITCH),
    ];
    let hash_with = |stops: fn(&View) -> bool| {
        let mut registry = Registry::default();
        registry.stage::<Walker>("walker", "").param(SWITCH).system(move |view: View, mut robots: Robots<Walker>| {
            for (robot, _) in robots.iter() {
                robot.go(if stops(&view) { Move::Stay } else { Move::East });
            }
        });
        let walker = registry.all().last().unwrap().clone();
        assert_eq!(changes_since_release(&Recipe::of_stage(&walker)).matches("walker").count(), 0);
        hash_of(registry, &walker)
    };
    assert_eq!(BTreeSet::from(occasions.map(hash_with)).len(), occasions.len());
    assert_eq!(hash_with(|_| false), hash_with(|view| view.rules().width < 0));
}
