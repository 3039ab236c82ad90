//! Each strategy does what its name says.

use crate::prelude::*;
use crate::tests::support::{play, until};
use rectangles_core::Record;

fn duel(recipe: &str, rivals: &[&str], rules: Rules, seed: u64) -> Record {
    let recipe = format!("Recipe({recipe})");
    let record = play(&[&[recipe.as_str()], rivals].concat(), rules, seed).record;
    assert!(record.faults.iter().all(Option::is_none), "{:?}", record.faults);
    record
}

fn alarms(record: &Record) -> usize {
    record.logs[0].stages.iter().filter(|status| status.chased).count()
}

fn chased_at(record: &Record, round: u32) -> Vec<usize> {
    record.logs[0]
        .statuses_at(round, record.rules.robots)
        .iter()
        .flatten()
        .filter(|status| status.chased)
        .map(|status| status.robot)
        .collect()
}

#[test]
fn mondrian_leaves_a_block_with_spokes_and_then_joins_them() {
    let record = play(&["mondrian"], Rules::default(), 3).record;
    let crossed = record.game_at(48);
    assert!(!crossed.board().is_free(Pos::new(25, 25)));
    let spokes = |cells: Rect| cells.cells().filter(|&pos| crossed.board().is_painted_by(pos, 0)).count();
    assert_eq!([Rect::sized(Pos::new(0, 4), 50, 1), Rect::sized(Pos::new(45, 0), 1, 50)].map(spokes), [4, 4]);
    assert!(record.game_at(98).scores()[0] > crossed.scores()[0] + 300);
}

#[test]
fn mondrian_alone_claims_most_of_the_board() {
    assert!((0..5).all(|seed| play(&["mondrian"], Rules::default(), seed).game.scores()[0] * 10 >= 7 * 2304));
}

#[test]
fn diamond_starts_on_one_row_and_claims_a_diamond() {
    let outcome = play(&["plain-diamond:jitter=0"], Rules::default(), 1);
    assert!(outcome.record.places.iter().all(|pos| pos.y == 24));
    for pos in Rules::default().bounds().cells() {
        match pos.distance(Pos::new(24, 24)) {
            ..=15 => assert_ne!(outcome.game.board().cell(pos), Some(Cell::Blank), "{pos:?}"),
            27.. => assert!(outcome.game.board().is_free(pos), "{pos:?}"),
            _ => {}
        }
    }
}

#[test]
fn the_big_square_closes_in_the_rounds_it_is_given() {
    let record = play(&["big-square:rounds=6"], until(8), 1).record;
    assert_eq!([5, 6].map(|round| record.game_at(round).scores()[0]), [0, 13 * 13]);
}

#[test]
fn corners_takes_all_four_before_the_middle() {
    let game = play(&["corners"], until(40), 1).game;
    assert!(game.rules().bounds().inside().corners().iter().all(|&pos| !game.board().is_free(pos)));
    assert!(game.board().is_free(Pos::new(25, 25)));
}

#[test]
fn the_army_scores_at_a_steady_rate() {
    let record = play(&["army"], until(80), 1).record;
    let score = |round| record.game_at(round).scores()[0];
    assert!([20, 32, 44, 56].iter().all(|&round| (190..300).contains(&(score(round + 12) - score(round)))));
}

#[test]
fn chasers_steal_a_duel() {
    for chaser in ["chaser", "sly-chaser", "traceback", "duelist"] {
        assert!((0..3).all(|seed| play(&["mondrian", chaser], until(300), seed).ranks == [2, 1]), "{chaser}");
    }
}

#[test]
fn the_chaser_goes_for_the_leader() {
    let game = play(&["chaser", "idle", "big-square"], until(150), 1).game;
    let near_leader = |own: &Pos| game.robots()[16..].iter().flatten().any(|enemy| enemy.distance(*own) <= 3);
    assert!(game.robots()[..8].iter().flatten().all(near_leader));
}

#[test]
fn a_chaser_that_backs_off_lets_the_alarm_clear() {
    let raised =
        |chaser| alarms(&duel("stages: [Localized], detector: Grudge, response: Freeze", &[chaser], until(100), 1));
    assert!(raised("sly-chaser") >= 2 * raised("chaser"));
}

#[test]
fn every_detector_fires_on_a_chaser() {
    for detector in ["Grudge", "Proximity", "Tail"] {
        let record = duel(&format!("stages: [Mondrian], detector: {detector}"), &["chaser"], until(90), 1);
        assert!(chased_at(&record, 90).len() >= 6, "{detector}");
    }
}

#[test]
fn only_grudge_fears_an_idle_robot() {
    let small = Rules::sized(9, 9).with_robots(2);
    for (detector, fires) in [("Grudge", true), ("Proximity", false), ("Tail", false)] {
        let recipes = ["Mondrian, Localized", "Corners, Localized", "Idle"]
            .map(|stages| format!("stages: [{stages}], detector: {detector}"));
        let raised: usize = (0..12).map(|seed| alarms(&duel(&recipes[seed % 3], &["idle"], small, seed as u64))).sum();
        assert_eq!(raised > 0, fires, "{detector}");
    }
}

#[test]
fn freeze_stops_chased_robots() {
    let record = play(&["wary-mondrian", "chaser"], until(80), 1).record;
    let chased = chased_at(&record, 80);
    assert!(!chased.is_empty() && chased.iter().all(|&robot| record.moves_of(80)[robot] == Move::Stay));
}

#[test]
fn gathering_leaves_fickle_chasers_on_fewer_robots() {
    let followed = |response: &str| -> usize {
        let recipe = format!("stages: [Localized], detector: Proximity, response: {response}");
        let games = (0..4).map(|seed| duel(&recipe, &["chaser:fickle=true"], until(300).with_stall_rounds(300), seed));
        games.map(|record| chased_at(&record, record.rounds()).len()).sum()
    };
    assert!(2 * followed("Gather") < followed("Freeze"));
}

#[test]
fn handing_off_walks_a_chased_robot_to_a_third_player() {
    let rules = Rules::sized(40, 40).with_robots(1).with_stall_rounds(300);
    let visits = |response: &str| {
        let recipe = format!("stages: [Localized], detector: Proximity, response: {response}");
        let games = (0..6).map(|seed| duel(&recipe, &["idle", "chaser:fickle=true"], rules.with_max_rounds(200), seed));
        let visited = |record: &Record| {
            (1..=record.rounds()).any(|round| record.game_at(round).robots()[0] == Some(Pos::new(0, 0)))
        };
        games.filter(visited).count()
    };
    assert!(visits("HandOff") > visits("Freeze"));
}
