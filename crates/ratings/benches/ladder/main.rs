//! How well the ladder orders simulated bots, what luck gains, how good its forecast is, and what a large ladder costs.

mod simulated_ladder;

use std::time::Instant;

use rectangles_ratings::ladder::{BotId, Ratings};
use rectangles_ratings::{Mean, t_95};

use crate::simulated_ladder::{
    Reroll, Simulation, forecast_and_truth, gain_by_improving, gain_by_rerolling, share_covered, wrong_pairs_of_both,
};

const TRIALS: u64 = 100;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` starts this program too, and wants nothing of it.
    if !words.iter().any(|word| word == "--bench") {
        return;
    }
    // `large` comes first, since it reads the process's peak memory.
    let parts: [(&str, fn()); 5] =
        [("large", large), ("order", order), ("intervals", intervals), ("luck", luck), ("forecast", forecast)];
    for (name, part) in parts {
        if words.len() == 1 || words.iter().any(|word| word == name) {
            println!("{name}");
            part();
        }
    }
}

fn order() {
    println!("  wrong pairs of 435, after a round robin and after a ladder of half the matches:");
    for (players, matches) in [(2, 4350), (2, 17_400), (4, 1500), (4, 6000)] {
        for range in [400.0, 1000.0, 2000.0] {
            let (round_robin, ladder) = wrong_pairs_of_both(players, range, matches, TRIALS);
            println!("    {players} players, {matches} matches, {range} Elo wide: {round_robin:.1} and {ladder:.1}");
        }
    }
}

fn intervals() {
    for players in [2, 4] {
        let [early, later] = [100, 300].map(|matches_each| 100.0 * share_covered(players, matches_each, TRIALS));
        println!(
            "  {players} players: {early:.0}% of intervals hold the truth after 100 matches, {later:.0}% after 300"
        );
    }
}

fn mean_of(trial: impl Fn(u64) -> f64) -> Mean {
    let values: Vec<f64> = (0..TRIALS).map(trial).collect();
    let mean = values.iter().sum::<f64>() / TRIALS as f64;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (TRIALS - 1) as f64;
    Mean { mean, margin: t_95(TRIALS).map(|t| t * (variance / TRIALS as f64).sqrt()) }
}

fn luck() {
    println!("  improving in 30 steps gains {:.1} Elo", mean_of(gain_by_improving));
    for reroll in [Reroll::KeepTheLuckiest, Reroll::UntilLucky] {
        let with_time = mean_of(|seed| gain_by_rerolling(reroll, usize::MAX, usize::MAX, seed));
        let [busy, at_once] = [3_000, 0].map(|end| mean_of(|seed| gain_by_rerolling(reroll, 200, end, seed)));
        println!("  {reroll:?} gains {with_time:.1} Elo if the ladder comes to rest after each copy");
        println!("    with 200 matches a copy: {at_once:.1} at once, and {busy:.1} after 3,000 more");
    }
}

fn forecast() {
    for (bots, players) in [(7, 2), (7, 4), (30, 2)] {
        let ratio = |seed| {
            let (forecast, truth) = forecast_and_truth(bots, players, 50 * bots, seed);
            (forecast + 1) as f64 / (truth + 1) as f64
        };
        let mut ratios: Vec<f64> = (0..20).map(ratio).collect();
        ratios.sort_by(f64::total_cmp);
        let [low, median, high] = [2, 10, 17].map(|place| ratios[place]);
        println!("  {bots} bots, {players} players: {median:.2} times the truth (4 in 5 from {low:.2} to {high:.2})");
    }
}

/// Lineups are random, which makes far more different pairs than the ladder's own choice does.
fn large() {
    let mut ladder = Simulation::of_random_bots(300, 1500.0, 4, 1);
    let mut entrants: Vec<usize> = (0..300).collect();
    for number in 0..1_000_000 {
        if number % 370 == 369 {
            let entrant = ladder.rng.below(300);
            let true_elo = ladder.true_elo[ladder.contenders[entrant].bot as usize] + 50.0 * ladder.rng.fraction();
            ladder.resubmit(entrant, true_elo);
        }
        ladder.rng.shuffle(&mut entrants);
        let lineup: Vec<BotId> = entrants[..4].iter().map(|&entrant| ladder.contenders[entrant].bot).collect();
        ladder.play(&lineup);
    }

    ladder.ratings = Ratings::default();
    let cold = seconds_of(|| ladder.refit());
    ladder.resubmit(0, 1000.0);
    let mut batch = Vec::new();
    let choosing = seconds_of(|| batch = ladder.next_batch(64));
    for lineup in batch {
        ladder.play(&lineup);
    }
    let warm = seconds_of(|| ladder.refit());

    println!("  300 contenders, {} versions, a million matches:", ladder.true_elo.len());
    println!("    first fit {cold:.2} s, next fit {warm:.2} s, choosing 64 matches {choosing:.2} s");
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("    the most memory so far: {}", peak.trim());
    }
}

fn seconds_of(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}
