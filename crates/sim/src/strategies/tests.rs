//! Each strategy does what its name says.

use rectangles_core::{Keep, Record};

use super::enemy_grid::EnemyGrid;
use crate::prelude::*;
use crate::tests::support::{play, play_with, until};

/// Plays a recipe, given as its fields, in seat 0.
fn play_recipe(fields: &str, rivals: &[&str], rules: Rules, seed: u64) -> Record {
    let recipe = format!("Recipe({fields})");
    let record = play(&[&[recipe.as_str()], rivals].concat(), rules, seed).record;
    assert!(record.faults.iter().all(Option::is_none), "{:?}", record.faults);
    record
}

/// How many times an alarm of seat 0 was raised.
fn alarms(record: &Record) -> usize {
    record.logs[0].stages.iter().filter(|status| status.chased).count()
}

/// The robots of seat 0 whose alarm is on in a round.
fn chased_at(record: &Record, round: u32) -> Vec<usize> {
    let statuses = record.logs[0].statuses_at(round, record.rules.robots);
    statuses.iter().flatten().filter(|status| status.chased).map(|status| status.robot).collect()
}

#[test]
fn mondrian_leaves_a_block_with_spokes_and_then_joins_them() {
    let record = play(&["mondrian"], Rules::default(), 3).record;
    let crossed = record.game_at(48);
    assert!(!crossed.board().is_free(Pos::new(25, 25)));

    let painted = |line: Rect| line.cells().filter(|&pos| crossed.board().is_painted_by(pos, 0)).count();
    assert_eq!(painted(Rect::sized(Pos::new(0, 4), 50, 1)), 4, "spokes through a row near the top");
    assert_eq!(painted(Rect::sized(Pos::new(45, 0), 1, 50)), 4, "spokes through a column near the right");

    assert!(record.game_at(98).scores()[0] > crossed.scores()[0] + 300);
}

#[test]
fn mondrian_alone_claims_most_of_the_board() {
    let rules = Rules::default();
    for seed in 0..5 {
        let score = play(&["mondrian"], rules, seed).game.scores()[0];
        assert!(f64::from(score) >= 0.7 * f64::from(rules.claimable()), "{score} with seed {seed}");
    }
}

#[test]
fn diamond_starts_on_one_row_and_claims_a_diamond() {
    let outcome = play(&["plain-diamond:jitter=0"], Rules::default(), 1);
    let rows: Vec<i32> = outcome.record.places.iter().map(|pos| pos.y).collect();
    assert_eq!(rows, [24; 8]);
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
    for round in [20, 32, 44, 56] {
        let gained = score(round + 12) - score(round);
        assert!((190..300).contains(&gained), "{gained} from round {round}");
    }
}

#[test]
fn chasers_steal_a_duel() {
    for chaser in ["chaser", "sly-chaser", "traceback", "duelist"] {
        for seed in 0..3 {
            assert_eq!(play(&["mondrian", chaser], until(300), seed).ranks, [2, 1], "{chaser} with seed {seed}");
        }
    }
}

#[test]
fn the_chaser_goes_for_the_leader() {
    let game = play(&["chaser", "idle", "big-square"], until(150), 1).game;
    let robots: Vec<Pos> = game.robots().iter().map(|robot| robot.unwrap()).collect();
    let (chasers, leaders) = (&robots[..8], &robots[16..]);
    for chaser in chasers {
        assert!(leaders.iter().any(|leader| leader.distance(*chaser) <= 3), "{chaser:?}");
    }
}

#[test]
fn a_chaser_that_backs_off_lets_the_alarm_clear() {
    let recipe = "stages: [Localized], detector: Grudge, response: Freeze";
    let alarms_against = |chaser| alarms(&play_recipe(recipe, &[chaser], until(100), 1));

    let steady = alarms_against("chaser");
    assert!(steady >= 8, "each of the 8 robots is chased, but there were {steady} alarms");
    let sly = alarms_against("sly-chaser");
    assert!(sly >= 2 * steady, "{sly} alarms against {steady}");
}

#[test]
fn every_detector_fires_on_a_chaser() {
    for detector in ["Grudge", "Proximity", "Tail"] {
        let record = play_recipe(&format!("stages: [Mondrian], detector: {detector}"), &["chaser"], until(90), 1);
        assert!(chased_at(&record, 90).len() >= 6, "{detector}");
    }
}

#[test]
fn only_grudge_fears_an_idle_robot() {
    let small = Rules::sized(9, 9).with_robots(2);
    let stages = ["Mondrian, Localized", "Corners, Localized", "Idle"];
    for (detector, fires) in [("Grudge", true), ("Proximity", false), ("Tail", false)] {
        let mut raised = 0;
        for (seed, stages) in (0..12).zip(stages.iter().cycle()) {
            let recipe = format!("stages: [{stages}], detector: {detector}");
            raised += alarms(&play_recipe(&recipe, &["idle"], small, seed));
        }
        assert_eq!(raised > 0, fires, "{detector}");
    }
}

#[test]
fn freeze_stops_chased_robots() {
    // The moves of the chased robots. `Random` never stays by itself.
    let chased_moves = |response: &str| -> Vec<Move> {
        let recipe = format!("stages: [Random], detector: Grudge, {response}");
        let record = play_recipe(&recipe, &["chaser"], until(80), 1);
        chased_at(&record, 80).into_iter().map(|robot| record.moves_of(80)[robot]).collect()
    };

    let frozen = chased_moves("response: Freeze");
    assert!(!frozen.is_empty());
    assert!(frozen.iter().all(|&step| step == Move::Stay), "{frozen:?}");
    assert!(chased_moves("").iter().any(|&step| step != Move::Stay));
}

#[test]
fn gathering_leaves_fickle_chasers_on_fewer_robots() {
    let rules = until(300).with_stall_rounds(300);
    let chased_at_end = |response: &str| -> usize {
        let recipe = format!("stages: [Localized], detector: Proximity, response: {response}");
        let records = (0..4).map(|seed| play_recipe(&recipe, &["chaser:fickle=true"], rules, seed));
        records.map(|record| chased_at(&record, record.rounds()).len()).sum()
    };
    assert!(2 * chased_at_end("Gather") < chased_at_end("Freeze"));
}

#[test]
fn handing_off_walks_a_chased_robot_to_a_third_player() {
    let rules = Rules::sized(40, 40).with_robots(1).with_stall_rounds(300).with_max_rounds(200);
    let idle_corner = Some(Pos::new(0, 0));
    let reaches_idle =
        |record: &Record| (1..=record.rounds()).any(|round| record.game_at(round).robots()[0] == idle_corner);
    let visits = |response: &str| {
        let recipe = format!("stages: [Localized], detector: Proximity, response: {response}");
        let records = (0..6).map(|seed| play_recipe(&recipe, &["idle", "chaser:fickle=true"], rules, seed));
        records.filter(reaches_idle).count()
    };
    assert!(visits("HandOff") > visits("Freeze"));
}

#[test]
fn the_grid_finds_the_enemies_that_trying_all_does() {
    #[derive(Component, Default)]
    struct Checker;

    fn check(view: View, mut dice: Dice, mut grid: Local<EnemyGrid>) {
        for _ in 0..20 {
            let pos = dice.cell(view.board().bounds());
            assert_eq!(grid.nearest(&view, pos), view.nearest_enemy(pos));

            let reach = dice.range(0..=30);
            let mut found: Vec<Enemy> = grid.within(&view, pos, reach).collect();
            found.sort_by_key(|enemy| enemy.id);
            assert!(found.into_iter().eq(view.enemies().filter(|enemy| enemy.pos.distance(pos) <= reach)));
        }
    }

    let mut registry = Registry::default();
    registry.stage::<Checker>("checker", "").system(check);
    for (width, height, robots, vision) in
        [(3, 3, 40, None), (200, 5, 3, None), (70, 90, 30, None), (40, 40, 4, Some(6))]
    {
        let rules = Rules::sized(width, height).with_robots(robots).with_vision(vision).with_max_rounds(30);
        let faults = play_with(&registry, &["random", "checker", "mondrian"], rules, 1, Keep::Result).record.faults;
        assert_eq!(faults, [None, None, None]);
    }
}
