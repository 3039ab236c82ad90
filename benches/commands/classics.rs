//! The shipped bots.

use crate::{shipped_bots, timed};

pub fn strength() {
    let alone = timed("tournament mondrian --players 1 --games 1000 --seed 1").0;
    println!(
        "  mondrian alone claims {:.1}% of the claimable cells",
        100.0 * alone["standings"][0]["offence"].as_f64().unwrap_or_default()
    );
    let duels = timed("tournament chaser mondrian --games 1000 --seed 1").0;
    println!(
        "  {} wins {} of 1000 duels of chaser and mondrian",
        duels["standings"][0]["name"], duels["standings"][0]["wins"]
    );
}

pub fn duels() {
    const GAMES: u32 = 10;
    let names = Vec::from_iter(shipped_bots().into_iter().filter(|name| name != "champion"));
    let milliseconds = |pair: &str| {
        1000.0 * timed(&format!("tournament {pair} --games {GAMES} --jobs 1 --seed 1")).1 / f64::from(GAMES)
    };
    let pairs = names
        .iter()
        .enumerate()
        .flat_map(|(index, first)| names[index..].iter().map(move |second| format!("{first} {second}")));
    let mut times: Vec<(f64, String)> = pairs.map(|pair| (milliseconds(&pair), pair)).collect();
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    let baseline = milliseconds("random random");
    println!("  a duel on one core, with start-up, over {} pairs; `random random` takes {baseline:.1} ms", times.len());
    for (label, (time, pair)) in [("median", &times[times.len() / 2])]
        .into_iter()
        .chain(times.iter().rev().take(3).map(|pair| ("slowest", pair)))
    {
        println!("  {label}: {time:.1} ms ({:.1} times that), {pair}", time / baseline);
    }
}
