//! The ladder's ratings and matchmaking, on simulated bots.

#[path = "../benches/ladder/simulated_ladder.rs"]
mod simulated_ladder;

use rectangles_ratings::ladder::{BotId, Contender, History, Ratings};
use simulated_ladder::{
    Reroll, Simulation, forecast_and_truth, gain_by_improving, gain_by_rerolling, share_covered, wrong_pairs_of_both,
};

#[test]
fn orders_bots_as_well_as_a_round_robin_of_twice_the_matches() {
    for (players, matches) in [(2, 4350), (4, 1500)] {
        let (round_robin, ladder) = wrong_pairs_of_both(players, 2000.0, matches, 40);
        assert!(ladder <= round_robin, "{players} players: {ladder} wrong pairs against {round_robin}");
    }
}

#[test]
fn resubmitting_gains_under_ten_points() {
    for reroll in [Reroll::KeepTheLuckiest, Reroll::UntilLucky] {
        let mean_gain = (0..12).map(|seed| gain_by_rerolling(reroll, 200, usize::MAX, seed)).sum::<f64>() / 12.0;
        assert!(mean_gain < 10.0, "{reroll:?}: {mean_gain}");
    }
}

#[test]
fn a_steady_improver_loses_nothing() {
    let mean_gain = (0..12).map(gain_by_improving).sum::<f64>() / 12.0;
    assert!(mean_gain.abs() < 8.0, "{mean_gain}");
}

#[test]
fn equal_results_get_equal_ratings_whatever_else_their_authors_tried() {
    let mut ladder = Simulation::new(vec![0.0; 3], 2, 1);
    let weaker = ladder.resubmit(0, -30.0);
    ladder.switch_to(0, 0);
    for number in 0..33 {
        for (bot, wins) in [(0, 24), (1, 24), (weaker, 17)] {
            ladder.history.add(&[(bot, if number < wins { 1 } else { 3 }), (2, 2)]);
        }
    }
    ladder.refit();
    assert!((ladder.elo(0) - ladder.elo(1)).abs() < 0.1 && ladder.elo(0) > ladder.elo(weaker) + 100.0);
}

#[test]
fn a_newcomer_has_no_interval_and_widens_nobodys_and_new_house_bots_move_no_rating() {
    let mut ladder = Simulation::new(vec![0.0, 100.0, 200.0, 150.0, 900.0], 2, 1);
    for contender in &mut ladder.contenders[..3] {
        contender.is_house = true;
    }
    let newcomer = ladder.contenders.pop().unwrap();
    ladder.run(300);
    let before = ladder.ratings.of(3).unwrap();

    ladder.contenders.push(Contender { is_house: true, ..newcomer });
    for _ in 0..3 {
        ladder.play(&[4, 3]);
    }
    ladder.refit();
    assert!(ladder.ratings.of(4).is_some_and(|new| new.is_provisional && new.margin.is_none() && new.matches == 3));
    assert!((ladder.ratings.of(3).unwrap().margin.unwrap() - before.margin.unwrap()).abs() < 1.0);

    ladder.contenders.drain(..3);
    ladder.refit();
    assert!((ladder.elo(3) - before.elo).abs() < 5.0, "{} and {}", ladder.elo(3), before.elo);
}

#[test]
fn the_forecast_is_of_the_right_size_and_ends_with_every_place_settled() {
    let trials = (0..10).map(|seed| forecast_and_truth(7, 2, 350, seed));
    let (forecast, truth) = trials.fold((0, 0), |sums, each| (sums.0 + each.0, sums.1 + each.1));
    assert!(forecast < 2 * truth && truth < 2 * forecast, "{forecast} for {truth}");

    let mut ladder = Simulation::new(vec![0.0, 20.0, 300.0], 2, 1);
    assert_eq!((ladder.progress().entrants, ladder.progress().settled_places), (3, 0));
    ladder.run(usize::MAX);
    assert_eq!((ladder.progress().settled_places, ladder.progress().matches_needed), (3, 0));
}

#[test]
fn a_clear_improvement_keeps_its_rating() {
    let mut ladder = Simulation::new(vec![0.0, 0.0, 100.0, 200.0, 200.0], 2, 1);
    ladder.run(usize::MAX);
    let improved = ladder.resubmit(0, 200.0);
    ladder.run(usize::MAX);
    assert!((ladder.elo(improved) - ladder.elo(3)).abs() < 40.0);
    assert!(ladder.ratings.of(0).is_some(), "the retired version keeps a rating");
}

#[test]
fn three_wins_in_four_are_191_elo() {
    let mut ladder = Simulation::new(vec![0.0; 3], 2, 1);
    for number in 0..400 {
        ladder.history.add(&[(0, 1), (1, 1 + number % 2)]);
    }
    ladder.refit();
    assert!((ladder.elo(0) - ladder.elo(1) - 190.8).abs() < 1.0);
    assert!((ladder.elo(0) + ladder.elo(1) - 2000.0).abs() < 1e-6);
    assert!(ladder.ratings.of(2).is_none());
}

#[test]
fn neither_the_order_of_results_nor_the_warm_start_matters() {
    let mut ladder = Simulation::of_random_bots(12, 800.0, 4, 1);
    let mut results: Vec<Vec<(BotId, u32)>> = Vec::new();
    for number in 0..300 {
        let mut bots: Vec<BotId> = (0..12).collect();
        ladder.rng.shuffle(&mut bots);
        results
            .push(bots[..2 + number % 11].iter().map(|&bot| (bot, 1 + ladder.rng.below(4) as u32 + bot / 4)).collect());
    }
    for result in &results {
        ladder.history.add(result);
        ladder.refit();
    }

    let mut backwards = History::default();
    for result in results.iter().rev() {
        backwards.add(result);
    }
    let [forwards, backwards] = [&ladder.history, &backwards].map(|each| each.fit(&[], &Ratings::default()));
    // The first bots to play fix where the scale is, and nothing else.
    let gap = |ratings: &Ratings, bot| ratings.of(bot).unwrap().elo - ratings.of(0).unwrap().elo;
    for bot in 0..12 {
        assert!((gap(&forwards, bot) - gap(&backwards, bot)).abs() < 1e-9);
        assert!((forwards.of(bot).unwrap().elo - ladder.elo(bot)).abs() < 0.5);
    }
}

#[test]
fn intervals_cover_the_truth() {
    for players in [2, 4, 12] {
        let covered = share_covered(players, 300, 20);
        assert!((0.9..=0.99).contains(&covered), "{players} players: {covered}");
    }
}

#[test]
fn goes_idle_with_identical_or_deterministic_bots() {
    for (bots, players) in [(2, 2), (6, 2), (3, 3), (9, 4), (26, 26), (28, 26)] {
        for step in [0.0, 1e6] {
            let mut ladder = Simulation::new((0..bots).map(|bot| step * f64::from(bot)).collect(), players, 1);
            let played = ladder.run(10_000);
            assert!((20..10_000).contains(&played), "{bots} bots, {players} players, {step} apart: {played}");
            assert_eq!(ladder.wrong_pairs(), 0);
            assert!((0..bots).all(|bot| !ladder.ratings.of(bot).unwrap().is_provisional));
        }
    }
}

#[test]
fn a_bot_that_wins_every_match_is_soon_sure_of_its_place() {
    let mut ladder = Simulation::new(vec![0.0, 1e6, 2e6], 2, 1);
    let played = ladder.run(10_000);
    assert!(played < 80, "{played}");
}

#[test]
fn lineups_have_different_bots_in_fair_seats() {
    assert!(Simulation::new(vec![0.0; 3], 4, 1).next_batch(8).is_empty());
    assert!(Simulation::new(Vec::new(), 2, 1).next_batch(8).is_empty());

    let mut seats_of_first = [0; 4];
    for mut lineup in Simulation::new(vec![0.0; 4], 4, 1).next_batch(1000) {
        seats_of_first[lineup.iter().position(|&bot| bot == 0).unwrap()] += 1;
        lineup.sort_unstable();
        assert_eq!(lineup, [0, 1, 2, 3]);
    }
    assert!(seats_of_first.iter().all(|count| (200..300).contains(count)), "{seats_of_first:?}");
}

#[test]
fn a_new_version_gets_a_burst_but_not_every_match() {
    let mut ladder = Simulation::of_random_bots(40, 1000.0, 4, 1);
    ladder.run(600);
    for _ in 0..20 {
        let newest = ladder.resubmit(0, 500.0);
        ladder.refit();
        let batch = ladder.next_batch(32);
        assert_eq!(batch.len(), 32);
        assert_eq!(batch.iter().filter(|lineup| lineup.contains(&newest)).count(), 8);
        for lineup in batch {
            ladder.play(&lineup);
        }
    }
}

#[test]
fn the_scale_stays_while_every_entrant_improves() {
    for has_house_bots in [true, false] {
        let mut ladder = Simulation::new(vec![0.0, 150.0, 300.0, 0.0, 50.0, 100.0, 200.0, 250.0, 300.0], 4, 1);
        for contender in &mut ladder.contenders[..3] {
            contender.is_house = has_house_bots;
        }
        ladder.run(1000);
        for entrant in (3..9).cycle().take(18) {
            let true_elo = ladder.true_elo[ladder.contenders[entrant].bot as usize] + 150.0;
            ladder.resubmit(entrant, true_elo);
            ladder.run(300);
        }
        assert!((ladder.elo(1) - 1000.0).abs() < 40.0, "{}", ladder.elo(1));
        let best = ladder.elo(ladder.contenders[8].bot);
        assert!((best - 1600.0).abs() < 120.0, "{best}");
    }
}
