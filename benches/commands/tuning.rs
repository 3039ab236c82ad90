//! How near `tune` gets to known optima, and what adjudication saves.

use rectangles_core::Rng;

use crate::noisy_problems::{HELD_OUT, MATCHES, PROBLEMS, Problem};
use crate::support::{json_of, number};

const SEARCHES: u64 = 20;

pub fn optima() {
    println!("  the share of the possible gain: the mean and the worst of {SEARCHES} searches");
    for problem in PROBLEMS.iter().chain(&HELD_OUT) {
        let summary = |search: fn(&Problem, u64) -> Vec<f64>| {
            let shares: Vec<f64> =
                (0..SEARCHES).map(|seed| 100.0 * problem.share_of_gain(&search(problem, seed))).collect();
            let worst = shares.iter().copied().fold(f64::INFINITY, f64::min);
            format!("{:.0}% ({worst:.0}%)", shares.iter().sum::<f64>() / SEARCHES as f64)
        };
        println!("  {}: {}; cross-entropy {}", problem.name, summary(Problem::search), summary(cross_entropy));
    }
}

/// The baseline: each generation is drawn round the mean of the last one's best.
fn cross_entropy(problem: &Problem, seed: u64) -> Vec<f64> {
    const GENERATIONS: u64 = 10;
    const POPULATION: u64 = 16;
    const ELITE: usize = 4;

    let mut rng = Rng::new(seed);
    let mut means = problem.start.to_vec();
    let mut spreads = vec![0.25; means.len()];
    for _ in 0..GENERATIONS {
        let mut played = Vec::new();
        for _ in 0..POPULATION {
            let mut normal = || (0..12).map(|_| rng.fraction()).sum::<f64>() - 6.0;
            let draw = |(mean, spread): (&f64, &f64)| (mean + spread * normal()).clamp(0.0, 1.0);
            let point: Vec<f64> = means.iter().zip(&spreads).map(draw).collect();
            played.push((problem.play(&point, MATCHES / (GENERATIONS * POPULATION), &mut rng), point));
        }

        played.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (axis, (mean, spread)) in means.iter_mut().zip(&mut spreads).enumerate() {
            let elite = played[..ELITE].iter().map(|(_, point)| point[axis]);
            let variance = elite.clone().map(|position| (position - *mean).powi(2)).sum::<f64>() / ELITE as f64;
            *spread = (0.5 * *spread + 0.4 * variance.sqrt()).max(0.03);
            *mean = elite.sum::<f64>() / ELITE as f64;
        }
    }
    means
}

pub fn adjudication() {
    let lineups = [
        "mondrian diamond",
        "mondrian chaser",
        "mondrian mondrian",
        "mondrian random",
        "mondrian diamond corners army --players 4",
    ];
    for lineup in lineups {
        let words = format!("tournament {lineup} --games 100 --seed 1 --jobs 1");
        let whole = json_of(&words);
        let stopped = json_of(&format!("{words} --adjudicate"));
        for place in 0..2 {
            assert_eq!(whole["standings"][place]["rating"], stopped["standings"][place]["rating"]);
        }

        let saved = 1.0 - number(&stopped["rounds"]) / number(&whole["rounds"]);
        println!("  {lineup}: {:.0}% of {} rounds saved", 100.0 * saved, whole["rounds"]);
    }
}
