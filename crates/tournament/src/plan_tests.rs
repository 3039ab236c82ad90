//! Plans, their order of play, and their shards.

use std::collections::{BTreeSet, HashSet};

use super::plan::{Plan, ScheduledMatch};
use super::shard::{Done, Shard};
use crate::scenario::Scenario;

fn plan(bots: usize, scenario: Scenario) -> Plan {
    Plan::new(&scenario, (0..bots).map(|bot| format!("bot {bot}")).collect(), 7).unwrap()
}

fn one_pass(players: usize) -> Scenario {
    Scenario { players: vec![players], games: Some(1), ..Scenario::default() }
}

fn lineup(scheduled: &ScheduledMatch) -> BTreeSet<usize> {
    scheduled.seats.iter().copied().collect()
}

/// The widest gap between two bots' counts of matches, at any point of the order of play.
fn worst_imbalance(plan: &Plan) -> usize {
    let mut counts = vec![0; plan.bots.len()];
    let mut worst = 0;
    for index in plan.playing_order() {
        for bot in plan.scheduled(index).seats {
            counts[bot] += 1;
        }
        worst = worst.max(counts.iter().max().unwrap() - counts.iter().min().unwrap());
    }
    worst
}

#[test]
fn each_pass_has_every_lineup_once_and_seats_rotate() {
    let plan = plan(
        6,
        Scenario {
            players: vec![2, 3],
            rules: rectangles_core::RuleLists::of(
                &[1, 2].map(|robots| rectangles_core::Rules::default().with_robots(robots)),
            ),
            games: Some(6),
            ..Scenario::default()
        },
    );
    assert_eq!((plan.pass_length(), plan.matches()), (2 * (15 + 20), 420));

    let matches: Vec<ScheduledMatch> = (0..plan.matches()).map(|index| plan.scheduled(index)).collect();
    for pass in matches.chunks(70) {
        let different: HashSet<_> = pass.iter().map(|each| (each.setting, lineup(each))).collect();
        assert_eq!(different.len(), 70);
    }
    assert!(matches.iter().all(|each| plan.index_of(each.game, each.setting, &each.seats) == each.index));

    let seeds: HashSet<u64> = matches.iter().map(|each| each.seed).filter(|&seed| seed < 1 << 53).collect();
    assert_eq!(seeds.len(), 420);
    let in_seat = |seat: usize| matches.iter().filter(|each| each.seats.len() == 3 && each.seats[seat] == 0).count();
    assert_eq!([0, 1, 2].map(in_seat), [40; 3]);
}

#[test]
fn a_gauntlet_has_the_first_bot_in_every_match() {
    let plan = plan(5, Scenario { gauntlet: true, ..one_pass(3) });
    let lineups: HashSet<_> = (0..plan.matches()).map(|index| lineup(&plan.scheduled(index))).collect();
    assert_eq!(lineups.len(), 6);
    assert!(lineups.iter().all(|lineup| lineup.len() == 3 && lineup.contains(&0)));
}

#[test]
fn a_gauntlet_gives_every_opponent_the_same_seeds_and_seats() {
    let plan = plan(5, Scenario { gauntlet: true, games: Some(6), ..Scenario::default() });
    let deal = |index| {
        let ScheduledMatch { game, seed, seats, .. } = plan.scheduled(index);
        (game, seed, seats.iter().position(|&bot| bot == 0))
    };
    let deals: BTreeSet<_> = (0..plan.matches()).map(deal).collect();
    assert_eq!((plan.matches(), deals.len()), (24, 6));
    assert_eq!(deals.iter().map(|deal| deal.1).collect::<BTreeSet<_>>().len(), 6);
    assert_eq!(deals.iter().filter(|deal| deal.2 == Some(0)).count(), 3);
}

#[test]
fn a_gauntlet_can_keep_two_bots_in_every_match() {
    let plan = plan(6, Scenario { fixed: Some(2), ..one_pass(4) });
    let lineups: HashSet<_> = plan.playing_order().map(|index| lineup(&plan.scheduled(index))).collect();
    assert_eq!(lineups.len(), 6);
    assert!(lineups.iter().all(|lineup| lineup.len() == 4 && lineup.contains(&0) && lineup.contains(&1)));
    assert!(Plan::new(&Scenario { fixed: Some(3), ..one_pass(2) }, plan.bots, 1).is_err());
}

#[test]
fn the_order_of_play_has_every_match_once() {
    for bots in 1..=12 {
        for gauntlet in [false, true] {
            let players = (1..=bots).collect();
            let plan = plan(bots, Scenario { players, gauntlet, games: Some(2), ..Scenario::default() });
            let mut order: Vec<u64> = plan.playing_order().collect();
            order.sort_unstable();
            assert!(order.into_iter().eq(0..plan.matches()), "{bots} bots");
        }
    }
}

#[test]
fn a_pass_that_is_stopped_anywhere_is_balanced() {
    for (bots, players) in [(60, 2), (31, 2), (20, 4), (13, 3)] {
        let imbalance = worst_imbalance(&plan(bots, one_pass(players)));
        assert!(imbalance <= players, "{bots} bots in matches of {players}: {imbalance}");
    }
}

#[test]
fn a_sample_is_even_at_every_point_even_of_countless_combinations() {
    for (bots, players) in [(30, 4), (11, 5), (400, 26)] {
        let plan = plan(bots, Scenario { sample: Some(300), ..one_pass(players) });
        assert!((0..300).all(|index| lineup(&plan.scheduled(index)).len() == players));
        assert_eq!(worst_imbalance(&plan), 1);
    }
}

#[test]
fn a_sample_links_the_bots_once_it_is_large_enough() {
    for seed in 0..30 {
        for (bots, players, enough) in [(8, 2, 7), (9, 2, 8), (30, 2, 29), (12, 4, 5)] {
            let with_sample = |sample| {
                let names = (0..bots).map(|bot| format!("bot {bot}")).collect();
                Plan::new(&Scenario { sample: Some(sample), ..one_pass(players) }, names, seed).unwrap()
            };
            assert!(with_sample(enough).links_all_bots(), "{bots} bots, seed {seed}");
            assert!(worst_imbalance(&with_sample(enough)) <= 1);
            assert!(!with_sample(3).links_all_bots());
        }
    }
}

#[test]
fn shards_and_resumed_runs_cover_each_match_once() {
    let shard = |number| Shard::new(number, 3).unwrap();
    for index in 0..20 {
        assert_eq!((1..=3).filter(|&number| Done::new(shard(number)).lacks(index)).count(), 1);
    }

    let mut done = Done::new(shard(2));
    for index in [1, 4, 10, 19] {
        done.add(index);
    }
    assert_eq!((0..26).filter(|&index| done.lacks(index)).collect::<Vec<_>>(), [7, 13, 16, 22, 25]);
}
