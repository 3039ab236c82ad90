//! What the interface promises to a strategy, and how recipes hand robots from stage to stage.

use std::sync::Mutex;

use super::{FaultKind, Keep, Match, Outcome};
use crate::bots::tests::{catalogue, from_text, play, play_with};
use crate::bots::{Catalogue, Seating};
use crate::prelude::*;

#[derive(Component, Default)]
struct Probe;

fn short(max_rounds: u32) -> Rules {
    Rules { max_rounds, ..Rules::sized(20, 20) }
}

fn with_probe<M>(system: impl bevy_ecs::system::IntoSystem<(), (), M> + Clone + Send + Sync + 'static) -> Catalogue {
    let mut registry = Registry::default();
    registry.stage::<Probe>("probe", "").system(system);
    Catalogue::new(registry)
}

#[test]
fn a_strategy_sees_the_last_round_without_hidden_robots_whatever_its_seat() {
    static SEEN: Mutex<Vec<(u32, Vec<Option<Pos>>)>> = Mutex::new(Vec::new());
    let catalogue = with_probe(|view: View| {
        assert_eq!(view.game().robots(), view.robots());
        assert!(view.enemies().all(|enemy| view.robots()[enemy.id] == Some(enemy.pos)));
        SEEN.lock().unwrap().push((view.round(), view.robots().to_vec()));
    });
    let rules = Rules { vision: Some(3), robots: 3, ..short(40) };
    // The probe is last, so its rival has already chosen when it looks.
    let record = play_with(&catalogue, &["random", "probe"], rules, 5, Keep::Moves).record;
    assert_eq!(record.faults, [None, None]);
    let seen = SEEN.lock().unwrap();
    assert_eq!(seen[0], (0, vec![None; 6]));
    for (round, robots) in &seen[1..] {
        let truth = record.game_at(round - 1).robots().to_vec();
        let near = |pos: &Pos| truth[3..].iter().flatten().any(|own| own.distance(*pos) <= 3);
        assert_eq!(*robots, truth.iter().map(|robot| robot.filter(near)).collect::<Vec<_>>());
    }
    let rivals = || seen[1..].iter().flat_map(|(_, robots)| &robots[..3]);
    assert!(rivals().any(Option::is_some) && rivals().any(Option::is_none));
}

#[test]
fn seats_share_neither_robots_nor_locals_nor_dice() {
    let catalogue = with_probe(|view: View, mut robots: Robots<Probe>, mut dice: Dice, mut runs: Local<u32>| {
        assert_eq!(std::mem::replace(&mut *runs, view.round() + 1), view.round());
        assert_eq!(robots.iter().map(|(robot, _)| robot.index()).collect::<Vec<_>>(), Vec::from_iter(0..8));
        robots.iter().for_each(|(robot, _)| robot.place(dice.cell(view.board().bounds())));
    });
    let record = play_with(&catalogue, &["probe", "probe"], short(5), 1, Keep::Moves).record;
    assert_eq!(record.faults, [None, None]);
    assert_ne!(record.places[..8], record.places[8..]);
}

#[test]
fn a_panic_forfeits_only_that_seat() {
    let catalogue = with_probe(|view: View, mut robots: Robots<Probe>| {
        robots.iter().for_each(|(robot, _)| robot.go(Move::East));
        assert!(view.round() < 3, "out of ideas");
    });
    let Outcome { record, ranks, .. } = play_with(&catalogue, &["probe", "idle"], short(9), 1, Keep::Moves);
    let fault = record.faults[0].as_ref().unwrap();
    assert_eq!((fault.kind, fault.round), (FaultKind::Crash, 3));
    assert!(fault.message.contains("tests.rs") && fault.message.ends_with("out of ideas"), "{}", fault.message);
    assert_eq!((record.moves_of(2)[0], record.moves_of(3)[0], record.rounds()), (Move::East, Move::Stay, 9));
    assert_eq!(ranks, [2, 1]);
}

#[test]
fn a_panic_in_round_zero_leaves_the_robots_in_the_corner() {
    let catalogue = with_probe(|view: View| _ = view.get(Param::int("undeclared", 0, 0..=1, "")));
    let record = play_with(&catalogue, &["probe"], short(2), 1, Keep::Moves).record;
    assert!(record.faults[0].as_ref().unwrap().message.contains("needs `.param(…)`"));
    assert_eq!(record.places, [Pos::new(0, 0); 8]);
}

#[test]
fn marks_are_not_even_formatted_unless_recorded() {
    struct Costly;
    impl std::fmt::Display for Costly {
        fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
            panic!("formatted")
        }
    }
    let catalogue = with_probe(|mut robots: Robots<Probe>| robots.iter().for_each(|(robot, _)| robot.label(Costly)));
    let faulted = |keep| play_with(&catalogue, &["probe"], short(2), 1, keep).record.faults[0].is_some();
    assert_eq!((faulted(Keep::Moves), faulted(Keep::Everything)), (false, true));
}

/// Each robot's stage in a round, against `rivals`.
fn stages_at(recipe: &str, rivals: &[&str], round: u32) -> Vec<String> {
    let mut bots = vec![from_text(recipe).unwrap()];
    bots.extend(rivals.iter().map(|rival| catalogue().find(rival).unwrap()));
    let rules = Rules { stall_rounds: 500, ..short(round.max(1)) };
    let record = Seating::default().start(&bots, rules, 1, Keep::Everything).unwrap().finish().record;
    record.diaries[0].statuses_at(round, 8).iter().map(|status| status.unwrap().stage.clone()).collect()
}

#[test]
fn every_kind_of_condition_switches_stage() {
    let stage = |first: &str, rivals: &[&str], round| {
        stages_at(&format!("Recipe(stages: [{first}, Idle])"), rivals, round).remove(0)
    };
    for (first, rivals, before, after) in [
        ("Random(until: Round(10))", &[][..], 9, 10),
        ("BigSquare(rounds: 3)", &[], 3, 6),
        ("Localized(until: Claimed(0.3))", &[], 10, 80),
        ("Random(until: Quiet(4))", &[], 4, 5),
        ("Localized(until: Leading(20))", &["idle"], 5, 60),
        ("Random(until: Trailing(20))", &["big-square"], 2, 60),
        ("Random(when: Not(All(Round(5), Players(2))))", &["idle"], 4, 5),
    ] {
        assert_ne!(stage(first, rivals, before), "idle", "{first}");
        assert_eq!(stage(first, rivals, after), "idle", "{first}");
    }
    assert_eq!(stage("Random(when: PlayersAtLeast(3))", &["idle"], 0), "idle");
    assert_eq!(stage("Random(when: Round(5))", &[], 5), "random", "`when` can take robots back from a later stage");
}

#[test]
fn roles_share_out_the_robots() {
    let recipe = "Recipe(roles: [Role(robots: 2, stages: [Chaser]), Role(stages: [Random]), Role(share: 0.125, stages: [Idle])])";
    assert_eq!(
        stages_at(recipe, &[], 1),
        ["chaser", "chaser", "random", "random", "random", "random", "random", "idle"]
    );
}

#[test]
fn a_branch_repeats_the_opening_and_then_goes_its_own_way() {
    let original = play(&["mondrian", "diamond"], short(60), 3).record;
    let branch = |second: &str| {
        let bots = ["mondrian", second].map(|name| catalogue().find(name).unwrap());
        let mut setup = Seating::default().setup(&bots, original.rules, 3, Keep::Moves).unwrap();
        setup.branch_of = Some(original.opening(20));
        Match::new(setup).finish().record
    };
    assert_eq!(branch("diamond").moves, original.moves);
    let changed = branch("chaser");
    assert_eq!(changed.game_at(20).board(), original.game_at(20).board());
    assert_ne!(changed.moves_of(25), original.moves_of(25));
}

#[test]
fn a_seed_fixes_a_match_on_every_platform() {
    let game = play(&["mondrian", "diamond", "chaser", "wary-mondrian"], Rules::default(), 1).game;
    let advice = "if a strategy was changed on purpose, take the new figures from `rectangles play classics --seed 1`";
    assert_eq!((game.round(), game.scores()), (1140, &[538, 568, 43, 558][..]), "{advice}");
}
