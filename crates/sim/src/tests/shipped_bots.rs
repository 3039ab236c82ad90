//! The contract that every shipped bot keeps.

use std::sync::Arc;

use rectangles_core::Keep;

use super::support::{play_with, setup};
use crate::engine::Match;
use crate::prelude::*;
use crate::recipe::Tunables;

fn rules(width: i32, height: i32, robots: usize, max_rounds: u32) -> Rules {
    Rules::sized(width, height).with_robots(robots).with_max_rounds(max_rounds)
}

#[test]
fn every_bot_plays_any_board_without_a_fault_and_repeats_from_its_seed() {
    let cases = [
        (rules(3, 3, 1, 40), 1),
        (rules(3, 3, 256, 10), 2),
        (rules(4, 90, 3, 120), 2),
        (rules(130, 3, 5, 120), 3),
        (rules(2048, 5, 2, 40), 2),
        (rules(300, 300, 16, 30), 2),
        (rules(20, 20, 2, 60), 26),
        (rules(25, 17, 7, 120).with_vision(Some(0)), 2),
        (rules(17, 25, 40, 60).with_vision(Some(3)).with_collisions(Collisions::Any), 3),
    ];
    let registry = Registry::default();
    for name in registry.built_in_names() {
        for (seed, (rules, players)) in (0..).zip(cases) {
            let bots: Vec<&str> = [name, "mondrian", "chaser"].into_iter().cycle().take(players).collect();
            let detailed = play_with(&registry, &bots, rules, seed, Keep::Everything);
            let plain = play_with(&registry, &bots, rules, seed, Keep::Moves);

            let record = &detailed.record;
            assert_eq!(record.faults, vec![None; players], "{name} on {rules:?}");
            assert!(record.places == plain.record.places && record.moves == plain.record.moves, "{name} on {rules:?}");
            assert_eq!(record.game_at(record.rounds()).board(), detailed.game.board(), "{name} on {rules:?}");
        }
    }
}

#[test]
fn every_builder_scores_alone_on_any_shape_with_any_team() {
    let registry = Registry::default();
    let is_builder = |name: &&str| !["idle", "random", "traceback"].contains(name) && !name.contains("chaser");
    for name in registry.built_in_names().into_iter().filter(is_builder) {
        for (width, height, robots) in [(20, 20, 1), (60, 7, 4), (7, 60, 9), (30, 30, 256)] {
            // One robot that only ever draws upright lines closes nothing without the rim.
            if name == "plain-mondrian" && robots == 1 {
                continue;
            }
            let rules = rules(width, height, robots, 200).with_stall_rounds(200);
            let score = play_with(&registry, &[name], rules, 1, Keep::Result).game.scores()[0];
            assert!(score > 0, "{name} with {robots} robots on {width} × {height}");
        }
    }
}

#[test]
fn no_parameter_at_either_end_of_its_range_causes_a_fault() {
    let registry = Registry::default();
    for name in registry.built_in_names() {
        let recipe = registry.built_in_bot(name).unwrap().recipe;
        let tunables = recipe.tunables();
        for (index, tunable) in tunables.iter().enumerate() {
            for value in [tunable.spec.min, tunable.spec.max] {
                let mut values: Vec<f64> = tunables.iter().map(|tunable| tunable.value).collect();
                values[index] = value;
                for rules in [rules(3, 4, 2, 20), rules(13, 9, 3, 50)] {
                    let mut setup = setup(&registry, &[name, "chaser"], rules, 1, Keep::Result);
                    setup.seats[0].recipe = Some(Arc::new(recipe.with_values(&values)));
                    let faults = Match::new(setup).finish().record.faults;
                    assert_eq!(faults, [None, None], "{name}:{}={value}", tunable.key);
                }
            }
        }
    }
}

#[test]
fn the_docs_have_every_strategy_with_its_declared_parameters() {
    let page = std::fs::read_to_string("../../docs/reference/strategies.md").unwrap().replace("\r\n", "\n");
    for strategy in Registry::default().all() {
        let heading = format!("`{}`", strategy.name);
        let section = page.split("\n### ").find(|section| section.starts_with(&heading)).expect(strategy.name);
        let rows: Vec<&str> = section.lines().filter(|line| line.starts_with("| `")).collect();
        let declared = strategy.params.iter().map(|param| {
            format!("| `{}` | {} | {} | {} |", param.name, param.kind.show(param.default), param.range(), param.about)
        });
        assert_eq!(rows, declared.collect::<Vec<_>>());
    }
}
