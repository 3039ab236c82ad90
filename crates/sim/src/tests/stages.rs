//! How recipes hand robots from stage to stage, and how a match repeats.

use rectangles_core::Keep;

use super::support::{play, setup};
use crate::engine::Match;
use crate::prelude::*;

/// Each robot's stage in a round, against `rivals`.
fn stages_at(recipe: &str, rivals: &[&str], round: u32) -> Vec<String> {
    let rules = Rules::sized(20, 20).with_stall_rounds(500).with_max_rounds(round.max(1));
    let record = play(&[&[recipe], rivals].concat(), rules, 1).record;
    record.logs[0].statuses_at(round, 8).iter().map(|status| status.unwrap().stage.clone()).collect()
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
    let recipe = "Recipe(roles: [
        Role(robots: 2, stages: [Chaser]), Role(stages: [Random]), Role(share: 0.125, stages: [Idle]),
    ])";
    assert_eq!(
        stages_at(recipe, &[], 1),
        ["chaser", "chaser", "random", "random", "random", "random", "random", "idle"]
    );
}

#[test]
fn a_branch_repeats_the_opening_and_then_goes_its_own_way() {
    let original = play(&["mondrian", "diamond"], Rules::sized(20, 20).with_max_rounds(60), 3).record;
    let branch = |second: &str| {
        let mut setup = setup(&Registry::default(), &["mondrian", second], original.rules, 3, Keep::Moves);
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
