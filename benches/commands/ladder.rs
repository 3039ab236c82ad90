//! How well the ladder orders simulated bots, what rerolling gains, and what a large ladder costs.

use std::time::Instant;

use rectangles_arena::ladder::{BotId, Ratings};

use crate::simulated_ladder::{Reroll, Simulation, gain_by_rerolling, share_covered, wrong_pairs_of_both};

const TRIALS: u64 = 100;

pub fn all() {
    // It comes first, since it reads the process's peak memory.
    large();
    order();
    intervals();
    rerolling();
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

fn rerolling() {
    for reroll in [Reroll::KeepTheLuckiest, Reroll::UntilLucky] {
        let mean_gain = |is_linked| {
            let gains = (0..TRIALS).map(|seed| gain_by_rerolling(reroll, is_linked, seed));
            gains.sum::<f64>() / TRIALS as f64
        };
        println!("  {reroll:?} gains {:+.1} Elo, and {:+.1} as unrelated bots", mean_gain(true), mean_gain(false));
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
