//! The shipped bots.

use crate::support::{json_of, number, seconds_of, shipped_bots};

pub fn strength() {
    let alone = json_of("tournament mondrian --players 1 --games 1000 --seed 1");
    let percent = 100.0 * number(&alone["standings"][0]["offence"]);
    println!("  mondrian alone claims {percent:.1}% of the claimable cells");

    let duels = json_of("tournament chaser mondrian --games 1000 --seed 1");
    let winner = &duels["standings"][0];
    println!("  {} wins {} of 1000 duels of chaser and mondrian", winner["name"], winner["wins"]);
}

pub fn duels() {
    let mut names = shipped_bots();
    names.retain(|name| name != "champion");

    let mut times = Vec::new();
    for (index, first) in names.iter().enumerate() {
        for second in &names[index..] {
            let pair = format!("{first} {second}");
            times.push((milliseconds_a_duel(&pair), pair));
        }
    }
    times.sort_by(|a, b| a.0.total_cmp(&b.0));

    let baseline = milliseconds_a_duel("random random");
    let print = |label: &str, (time, pair): &(f64, String)| {
        println!("  {label}: {time:.1} ms ({:.1} times that), {pair}", time / baseline);
    };
    println!("  a duel on one core, with start-up, over {} pairs; `random random` takes {baseline:.1} ms", times.len());
    print("median", &times[times.len() / 2]);
    for slow in times.iter().rev().take(3) {
        print("slowest", slow);
    }
}

fn milliseconds_a_duel(pair: &str) -> f64 {
    const GAMES: u32 = 10;
    1000.0 * seconds_of(&format!("tournament {pair} --games {GAMES} --jobs 1 --seed 1")) / f64::from(GAMES)
}
