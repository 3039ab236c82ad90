//! The shipped bots.

use rectangles_core::Rules;
use rectangles_tournament::Store;

use crate::support::{json_of, number, seconds_of, shipped_bots};

pub fn strength() {
    let alone = json_of("tournament mondrian --players 1 --games 1000 --seed 1");
    let percent = 100.0 * number(&alone["standings"][0]["offence"]);
    println!("  mondrian alone claims {percent:.1}% of the claimable cells");

    let duels = json_of("tournament chaser mondrian --games 1000 --seed 1");
    let winner = &duels["standings"][0];
    println!("  {} wins {} of 1000 duels of chaser and mondrian", winner["name"], winner["wins"]);
}

/// What the champion's thinking costs, and what more of it buys. Its other figures are the study's scenarios.
pub fn champion() {
    for (robots, size) in [(8, 50), (32, 100), (128, 200), (256, 282)] {
        let flags = format!("--robots {robots} --size {size} --max-rounds 40 --games 2 --jobs 1 --seed 1");
        let report = json_of(&format!("tournament champion champion {flags}"));
        let each = 1e3 * number(&report["thinking"][0]["ms_per_round"]) / f64::from(robots);
        println!("  {robots} robots on {size} × {size}: {each:.0} µs a round for each");
    }

    for (more, less) in [(24, 6), (96, 24)] {
        let pair = format!("champion:effort={more} champion:effort={less}");
        let report = json_of(&format!("tournament {pair} --games 60 --wet 16 --max-rounds 100 --seed 1"));
        let winner = &report["standings"][0];
        println!("  {pair}: {} wins {} of 60", winner["name"], winner["wins"]);
    }
}

/// How much the contest's round limit shortens wet duels, and how often it changes who wins.
pub fn contest_end() {
    let mut classics = shipped_bots();
    classics.retain(|name| name != "champion");
    for (label, bots) in
        [("champion", "champion champion --games 400"), ("the others", &format!("{} --games 4", classics.join(" ")))]
    {
        let folder = tempfile::tempdir().expect("a folder");
        let file = folder.path().join("whole.db");
        json_of(&format!("tournament {bots} --wet 16 --seed 1 --out '{}'", file.display()));

        let limit = Rules::default().for_a_contest().max_rounds;
        let (store, header) = Store::open(&file).expect("a results file");
        let (mut whole_rounds, mut short_rounds, mut changed) = (0, 0, 0);
        for index in 0..header.plan.matches() {
            let record = store.replay(index).ok().flatten().expect("a replay");
            let leader = |round: u32| {
                let game = record.game_at(round);
                game.scores()[0].cmp(&game.scores()[1])
            };
            let short = record.rounds().min(limit);
            whole_rounds += record.rounds();
            short_rounds += short;
            changed += u32::from(leader(short) != leader(record.rounds()));
        }
        let matches = header.plan.matches() as u32;
        let [whole, short] = [whole_rounds, short_rounds].map(|rounds| rounds / matches);
        println!("  {label}: {whole} rounds become {short}, and the result changes in {changed} of {matches} matches");
    }
}

pub fn duels() {
    let mut names = shipped_bots();
    names.retain(|name| name != "champion" && name != "sower");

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
