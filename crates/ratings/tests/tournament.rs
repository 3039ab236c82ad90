//! A tournament's ratings and the sequential test, on results whose meaning is known.

use rectangles_core::Rng;
use rectangles_ratings::ladder::{History, Ratings};
use rectangles_ratings::{ELO_PER_LOGIT, Orders, Rating, Results, Sprt, Verdict, expected_score};

fn fit_all(orders: &Orders, bots: usize) -> Vec<Rating> {
    orders.fit(bots).into_iter().map(Option::unwrap).collect()
}

#[test]
fn a_tournament_and_a_ladder_give_the_same_results_the_same_gaps() {
    let mut random = Rng::new(3);
    let sweep = vec![vec![(0, 1), (1, 2)]; 20];
    let mut crowd =
        || Vec::from_iter((0..3).map(|seat| (2 * seat + random.below(2) as u32, 1 + random.below(3) as u32)));
    for (bots, matches, first_gap) in [(2, sweep, Some(645.0)), (6, (0..60).map(|_| crowd()).collect(), None)] {
        let mut orders = Orders::default();
        let mut history = History::default();
        for finishers in &matches {
            orders.add(finishers.iter().map(|&(bot, rank)| (bot as usize, rank)));
            history.add(finishers);
        }
        let tournament = fit_all(&orders, bots);
        let ladder = history.fit(&[], &Ratings::default());
        for bot in 1..bots {
            let gap = tournament[0].elo - tournament[bot].elo;
            assert!((ladder.of(0).unwrap().elo - ladder.of(bot as u32).unwrap().elo - gap).abs() < 0.1);
            assert!(first_gap.is_none_or(|wanted: f64| (gap - wanted).abs() < 0.5), "{gap}");
        }
    }
}

#[test]
fn three_wins_in_four_are_191_elo() {
    let mut orders = Orders::default();
    for game in 0..40_000 {
        let ranks = if game % 4 == 0 { [2, 1] } else { [1, 2] };
        orders.add(ranks.into_iter().enumerate());
    }

    let [first, second] = fit_all(&orders, 2)[..] else { panic!() };

    assert!((first.elo - 95.42).abs() < 0.02 && (first.elo + second.elo).abs() < 1e-6, "{first:?}");
    // The binomial standard error, 1/√(npq) logits, halved between the two.
    assert!((first.margin.unwrap() - 1.96 * ELO_PER_LOGIT / 7500_f64.sqrt() / 2.0).abs() < 0.01, "{first:?}");
}

#[test]
fn sweeps_give_finite_ratings() {
    let mut sweeps = Orders::default();
    for _ in 0..1_000 {
        for winner in 0..30 {
            for loser in 0..winner {
                sweeps.add([(winner, 1), (loser, 2)].into_iter());
            }
        }
    }

    let ratings = fit_all(&sweeps, 30);

    assert!(ratings.is_sorted_by(|a, b| a.elo + 100.0 < b.elo));
    assert!(ratings.iter().all(|rating| (1.0..5000.0).contains(&rating.margin.unwrap())));
}

#[test]
fn the_sequential_test_keeps_its_error_rates_whatever_the_draw_rate() {
    let sprt = Sprt { elo0: 0.0, elo1: 30.0, alpha: 0.05, beta: 0.05 };
    let mut random = Rng::new(2);
    let mut share_called_better = |elo: f64, draw_rate: f64| {
        let win_rate = expected_score(elo / ELO_PER_LOGIT) - draw_rate / 2.0;
        let mut run = || {
            let mut results = Results::default();
            while sprt.verdict(results) == Verdict::Undecided {
                let luck = random.fraction();
                if luck < win_rate {
                    results.wins += 1;
                } else if luck < win_rate + draw_rate {
                    results.draws += 1;
                } else {
                    results.losses += 1;
                }
            }
            sprt.verdict(results)
        };
        (0..4_000).filter(|_| run() == Verdict::Better).count() as f64 / 4_000.0
    };
    // 4,000 runs measure a rate of 5% to within 0.7%.
    for draw_rate in [0.0, 0.4, 0.9] {
        let false_better = share_called_better(0.0, draw_rate);
        let true_better = share_called_better(30.0, draw_rate);
        assert!(
            (0.025..0.057).contains(&false_better) && true_better > 0.943,
            "{draw_rate}: {false_better}, {true_better}"
        );
    }
    let only = |wins, draws| sprt.verdict(Results { wins, draws, ..Results::default() });
    assert_eq!([only(10, 0), only(40, 0), only(0, 40)], [Verdict::Undecided, Verdict::Better, Verdict::NotBetter]);
}
