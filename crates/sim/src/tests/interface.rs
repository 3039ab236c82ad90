//! What the interface promises to a strategy.

use std::sync::Mutex;

use bevy_ecs::system::IntoSystem;
use rectangles_core::{FaultKind, Keep};

use super::support::{play, play_with};
use crate::engine::Outcome;
use crate::prelude::*;
use crate::testing::TestMatch;

#[derive(Component, Default)]
struct Probe;

#[derive(Component, Default)]
struct Other;

fn short(max_rounds: u32) -> Rules {
    Rules::sized(20, 20).with_max_rounds(max_rounds)
}

fn with_probe<M>(system: impl IntoSystem<(), (), M> + Clone + Send + Sync + 'static) -> Registry {
    let mut registry = Registry::default();
    registry.stage::<Probe>("probe", "").system(system);
    registry
}

fn go_east<T: Component<Mutability = bevy_ecs::component::Mutable>>(mut robots: Robots<T>) {
    for (robot, _) in robots.iter() {
        robot.go(Move::East);
    }
}

#[test]
fn a_strategy_sees_the_last_round_without_hidden_robots_whatever_its_seat() {
    static SEEN: Mutex<Vec<(u32, Vec<Option<Pos>>)>> = Mutex::new(Vec::new());
    let registry = with_probe(|view: View| {
        assert_eq!(view.game().robots(), view.robots());
        assert!(view.enemies().all(|enemy| view.robots()[enemy.id] == Some(enemy.pos)));
        SEEN.lock().unwrap().push((view.round(), view.robots().to_vec()));
    });
    let rules = short(40).with_vision(Some(3)).with_robots(3);

    // The probe is last, so its rival has already chosen when it looks.
    let record = play_with(&registry, &["random", "probe"], rules, 5, Keep::Moves).record;

    assert_eq!(record.faults, [None, None]);
    let seen = SEEN.lock().unwrap();
    assert_eq!(seen[0], (0, vec![None; 6]));
    for (round, robots) in &seen[1..] {
        let truth = record.game_at(round - 1).robots().to_vec();
        let is_near = |pos: &Pos| truth[3..].iter().flatten().any(|own| own.distance(*pos) <= 3);
        let in_sight: Vec<_> = truth.iter().map(|robot| robot.filter(is_near)).collect();
        assert_eq!(*robots, in_sight);
    }
    let rivals = || seen[1..].iter().flat_map(|(_, robots)| &robots[..3]);
    assert!(rivals().any(Option::is_some));
    assert!(rivals().any(Option::is_none));
}

#[test]
fn seats_share_neither_robots_nor_locals_nor_dice() {
    let registry = with_probe(|view: View, mut robots: Robots<Probe>, mut dice: Dice, mut runs: Local<u32>| {
        assert_eq!(*runs, view.round());
        *runs += 1;
        assert!(robots.iter().map(|(robot, _)| robot.index()).eq(0..8));
        for (robot, _) in robots.iter() {
            robot.place(dice.cell(view.board().bounds()));
        }
    });
    let record = play_with(&registry, &["probe", "probe"], short(5), 1, Keep::Moves).record;
    assert_eq!(record.faults, [None, None]);
    assert_ne!(record.places[..8], record.places[8..]);
}

#[test]
fn a_panic_forfeits_only_that_seat() {
    let registry = with_probe(|view: View, robots: Robots<Probe>| {
        go_east(robots);
        assert!(view.round() < 3, "out of ideas");
    });
    let Outcome { record, ranks, .. } = play_with(&registry, &["probe", "idle"], short(9), 1, Keep::Moves);

    let fault = record.faults[0].as_ref().unwrap();
    assert_eq!((fault.kind, fault.round), (FaultKind::Crash, 3));
    assert!(fault.message.contains("interface.rs") && fault.message.ends_with("out of ideas"), "{}", fault.message);
    assert_eq!([record.moves_of(2)[0], record.moves_of(3)[0]], [Move::East, Move::Stay]);
    assert_eq!(record.rounds(), 9);
    assert_eq!(ranks, [2, 1]);
}

#[test]
fn a_panic_in_round_zero_leaves_the_robots_in_the_corner() {
    let registry = with_probe(|view: View| _ = view.get(Param::int("undeclared", 0, 0..=1, "")));
    let record = play_with(&registry, &["probe"], short(2), 1, Keep::Moves).record;
    assert!(record.faults[0].as_ref().unwrap().message.contains("needs `.param(…)`"));
    assert_eq!(record.places, [Pos::new(0, 0); 8]);
}

#[test]
fn robots_of_another_component_are_an_error_that_names_both() {
    let mut registry = with_probe(go_east::<Other>);
    registry.response::<Probe>("nudge", "").system(go_east::<Other>);
    for (bot, culprit) in [("probe", "stage `probe`"), ("Recipe(stages: [Idle], response: Nudge)", "response `nudge`")]
    {
        let error = TestMatch::new(&registry, [bot]).rules(short(2)).play().unwrap_err();
        for part in [culprit, "interface::Other>`", "interface::Probe`"] {
            assert!(error.contains(part), "{error}");
        }
    }
}

#[test]
fn a_response_may_ask_for_the_robots_that_play_one_stage() {
    let mut registry = with_probe(|| {});
    registry.response::<Other>("nudge", "").system(go_east::<Probe>);
    let bot = "Recipe(stages: [Idle(until: Round(3)), Probe], response: Nudge)";

    let record = play_with(&registry, &[bot], short(3), 1, Keep::Moves).record;

    assert_eq!(record.faults, [None]);
    assert_eq!([record.moves_of(2)[0], record.moves_of(3)[0]], [Move::Stay, Move::East]);
}

#[test]
fn an_added_strategy_shadows_a_shipped_one_but_not_inside_shipped_recipes() {
    let mut registry = Registry::default();
    registry.stage::<Probe>("mondrian", "").system(go_east::<Probe>);
    let moves = |bot: &str| play_with(&registry, &[bot], short(30), 1, Keep::Moves).record.moves;

    assert_eq!(moves("mondrian"), [Move::East; 30 * 8]);
    assert_eq!(moves("Recipe(stages: [Mondrian])"), [Move::East; 30 * 8]);
    assert_eq!(moves("wary-mondrian"), play(&["wary-mondrian"], short(30), 1).record.moves);
}

#[test]
fn marks_are_not_even_formatted_unless_recorded() {
    struct Costly;
    impl std::fmt::Display for Costly {
        fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
            panic!("formatted")
        }
    }
    let registry = with_probe(|mut robots: Robots<Probe>| {
        for (robot, _) in robots.iter() {
            robot.label(Costly);
        }
    });
    let is_formatted = |keep| play_with(&registry, &["probe"], short(2), 1, keep).record.faults[0].is_some();
    assert!(!is_formatted(Keep::Moves));
    assert!(is_formatted(Keep::Everything));
}

#[test]
fn a_test_match_says_what_is_wrong_with_it() {
    let registry = Registry::default();
    let alone = TestMatch::new(&registry, ["idle"]).rules(short(2).with_robots(1));
    for (test_match, expected) in [
        (TestMatch::new(&registry, ["diamnod"]), "did you mean `diamond`?"),
        (alone.clone().rules(Rules::sized(2, 9)), "width must be from 3 to 2048, not 2"),
        (alone.clone().place(&[]), "0 places for 1 robot"),
        (alone.place(&[Pos::new(20, 0)]), "(20, 0) is off the board"),
    ] {
        let error = test_match.play().unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_served_bot_knows_its_time_if_it_is_told() {
    #[derive(Component, Default)]
    struct Timer;

    let mut registry = Registry::default();
    registry.stage::<Timer>("timer", "").system(|view: View, mut robots: Robots<Timer>| {
        for (robot, _) in robots.iter() {
            robot.label(format_args!("{:?}", view.time_left()));
        }
    });
    let recipe = registry.built_in_bot("timer").unwrap().recipe;
    let labels = |total: &str, left: &str| {
        let rules = serde_json::json!(Rules::sized(5, 5).with_robots(1));
        let messages = format!(
            r#"{{"type": "start", "protocol": 1, "you": 0, "players": 1, "seed": 1, "move_ms": 0, "marks": true, "rules": {rules}{total}}}
            {{"type": "round", "round": 1, "scores": [0], "robots": [[[0, 0]]], "changes": []{left}}}"#
        );
        let mut replies = Vec::new();
        crate::serve::serve_recipe("timer", &recipe, &mut messages.as_bytes(), &mut replies).unwrap();
        let replies = serde_json::Deserializer::from_slice(&replies).into_iter::<serde_json::Value>();
        Vec::from_iter(replies.map(|reply| reply.unwrap()["marks"][0]["label"].take()))
    };
    assert_eq!(labels(r#", "total_ms": 9000"#, r#", "left_ms": 700"#), ["Some(9s)", "Some(700ms)"]);
    assert_eq!(labels("", ""), ["None", "None"]);
}
