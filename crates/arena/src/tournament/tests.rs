//! The statistics, on simulated players of known strength.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::rating::{ELO_PER_LOGIT, Orders, expected_score};
use super::tally::Results;
use super::*;
use crate::scenario::Scenario;
use rectangles_core::End;

fn plan(bots: usize, scenario: Scenario) -> Plan {
    Plan::new(&scenario, (0..bots).map(|bot| format!("bot {bot}")).collect(), 7).unwrap()
}

/// Ranks from strengths plus Gumbel noise, which makes every pair's odds exactly Bradley–Terry.
fn race(random: &mut Xoshiro256PlusPlus, elos: &[f64]) -> Vec<u32> {
    let form: Vec<f64> = elos.iter().map(|elo| elo / ELO_PER_LOGIT - (-random.random::<f64>().ln()).ln()).collect();
    form.iter().map(|own| 1 + form.iter().filter(|&other| other > own).count() as u32).collect()
}

#[test]
fn intervals_cover_the_truth_95_times_in_100_for_duels_and_for_crowds() {
    let elos = [-200.0, -100.0, -20.0, 20.0, 100.0, 200.0];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (players, games) in [(2, 20), (4, 10), (6, 100)] {
        let plan = plan(6, Scenario { players: vec![players], games: Some(games), ..Scenario::default() });
        let lineups: Vec<Vec<usize>> = (0..plan.matches()).map(|index| plan.scheduled(index).seats).collect();
        let mut covered = 0;
        for _ in 0..300 {
            let mut orders = Orders::default();
            for seats in &lineups {
                orders.add(
                    seats.iter().copied().zip(race(&mut random, &Vec::from_iter(seats.iter().map(|&bot| elos[bot])))),
                );
            }
            covered += orders
                .fit(6)
                .iter()
                .zip(elos)
                .filter(|(rating, truth)| (rating.elo - truth).abs() <= rating.margin)
                .count();
        }
        assert!((0.93..0.97).contains(&(covered as f64 / 1800.0)), "{players} players: {covered} of 1800");
    }
}

#[test]
fn three_wins_in_four_are_191_elo() {
    let mut orders = Orders::default();
    (0..40_000).for_each(|game| {
        orders.add([(0, 1 + u32::from(game % 4 == 0)), (1, 2 - u32::from(game % 4 == 0))].into_iter())
    });
    let [first, second] = orders.fit(2)[..] else { panic!() };
    assert!((first.elo - 95.42).abs() < 0.02 && (first.elo + second.elo).abs() < 1e-6, "{first:?}");
    // The binomial standard error, 1/√(npq) logits, halved between the two.
    assert!((first.margin - 1.96 * ELO_PER_LOGIT / 7500_f64.sqrt() / 2.0).abs() < 0.01, "{first:?}");
}

#[test]
fn sweeps_draws_and_absence_give_finite_sensible_ratings() {
    let mut sweeps = Orders::default();
    (0..1_000).for_each(|_| (0..30).for_each(|a| (0..a).for_each(|b| sweeps.add([(a, 1), (b, 2)].into_iter()))));
    let ratings = sweeps.fit(30);
    assert!(
        ratings.is_sorted_by(|a, b| a.elo + 100.0 < b.elo)
            && ratings.iter().all(|rating| (1.0..5000.0).contains(&rating.margin))
    );

    let mut draws = Orders::default();
    (0..100).for_each(|_| draws.add([(0, 1), (1, 1)].into_iter()));
    let [played, _, absent] = draws.fit(3)[..] else { panic!() };
    assert!(played.elo.abs() < 1e-6 && played.margin > 0.0 && absent.margin > 1.9 * played.margin);
}

fn played(index: u64, scores: [(usize, u32); 2]) -> MatchResult {
    let seats = [0, 1].map(|seat| SeatResult {
        bot: scores[seat].0,
        score: scores[seat].1,
        rank: 1 + u32::from(scores[seat].1 < scores[1 - seat].1),
        thinking_us: 0,
        fault: None,
    });
    MatchResult {
        index,
        game: 0,
        setting: 0,
        seed: 0,
        rounds: 9,
        end: End::Stalled,
        digest: index,
        seats: seats.into(),
        replay: None,
    }
}

#[test]
fn offence_and_defence_tell_builders_from_spoilers_in_any_order() {
    let plan = plan(3, Scenario { size: vec!["12".parse().unwrap()], games: Some(1), ..Scenario::default() });
    let header = Header::new(plan, vec!["idle".into(); 3], Default::default());
    let matches = [played(0, [(0, 60), (1, 40)]), played(1, [(0, 0), (2, 10)]), played(2, [(1, 0), (2, 10)])];
    let standings = |order: [usize; 3]| {
        let mut tally = Tally::new(3);
        order.iter().for_each(|&index| tally.add(&matches[index]));
        Report::new(&header, &tally).standings
    };
    assert_eq!(standings([0, 1, 2]), standings([2, 0, 1]));
    let figures: Vec<_> = standings([0, 1, 2]).iter().map(|bot| (bot.bot, bot.offence, bot.defence)).collect();
    assert_eq!(figures, [(2, 0.1, 0.25), (0, 0.3, -0.1), (1, 0.2, -0.15)]);
}

#[test]
fn the_sequential_test_keeps_its_error_rates_whatever_the_draw_rate() {
    let sprt = Sprt { elo0: 0.0, elo1: 30.0, alpha: 0.05, beta: 0.05 };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut share_called_better = |elo: f64, draw_rate: f64| {
        let win_rate = expected_score(elo / ELO_PER_LOGIT) - draw_rate / 2.0;
        let mut run = || {
            let mut results = Results::default();
            while sprt.verdict(results) == Verdict::Undecided {
                let luck = random.random::<f64>();
                results.count(u32::from(luck >= win_rate) + u32::from(luck >= win_rate + draw_rate), 1, 0);
            }
            sprt.verdict(results)
        };
        (0..4_000).filter(|_| run() == Verdict::Better).count() as f64 / 4_000.0
    };
    // 4,000 runs measure a rate of 5% to within 0.7%.
    for draw_rate in [0.0, 0.4, 0.9] {
        let (false_better, true_better) = (share_called_better(0.0, draw_rate), share_called_better(30.0, draw_rate));
        assert!(
            (0.025..0.057).contains(&false_better) && true_better > 0.943,
            "{draw_rate}: {false_better}, {true_better}"
        );
    }
    let only = |wins, draws| sprt.verdict(Results { wins, draws, ..Results::default() });
    assert_eq!([only(10, 0), only(40, 0), only(0, 40)], [Verdict::Undecided, Verdict::Better, Verdict::NotBetter]);
}
