//! What a round costs, and how that grows.

use crate::{number, shipped_bots, side_by_side, timed};

/// Microseconds a round of a whole tournament on one core.
fn round(words: &str) -> f64 {
    let (report, seconds) = timed(&format!("tournament {words} --jobs 1 --replays none --seed 1"));
    1e6 * seconds / number(&report["rounds"])
}

pub fn core() {
    let mut bare = serde_json::Value::Null;
    let on_the_rules = || {
        bare = timed("time-core").0;
        number(&bare["bare_round"])
    };
    let (whole, rules) = side_by_side(|| round("random random random random --players 4 --games 600"), on_the_rules);
    println!("  32 random walkers: {whole:.2} µs a round, {:.2} times the bare rules' {rules:.2}", whole / rules);
    let (set_up, duel) = (number(&bare["set_up"]), number(&bare["duel"]));
    println!(
        "  setting up, with rounds 0 and 1: {set_up:.0} µs, {:.1}% of a duel of mondrian and diamond",
        100.0 * set_up / duel
    );
    for paint in bare["paint"].as_array().into_iter().flatten() {
        println!("  {} on {}: {:.2} µs a round", paint["pattern"], paint["side"], number(&paint["round"]));
    }
}

pub fn scaling() {
    let walkers = |more: &str| {
        round(&format!("random random random random --players 4 --stall-rounds 2000 --max-rounds 2000 {more}"))
    };
    for (what, more) in [("500 × 500", "--size 500 --games 200"), ("80 robots each", "--robots 80 --games 40")] {
        let (usual, large) = side_by_side(|| walkers("--games 200"), || walkers(more));
        println!("  {what}: {large:.2} µs a round, {:.2} times the usual {usual:.2}", large / usual);
    }
}

/// Each bot's own thinking against `localized`, over a like share of a match.
pub fn growth() {
    println!("  µs a round: usual; times that on 500 × 500; times that with ten times the robots and the cells");
    for bot in shipped_bots() {
        let thinking = |more: &str| {
            let report = timed(&format!("tournament {bot} localized:samples=30 --jobs 1 --seed 1 {more}")).0;
            let own = report["thinking"].as_array().into_iter().flatten().find(|each| each["name"] == bot.as_str());
            1e3 * own.map_or(f64::NAN, |own| number(&own["ms_per_round"]))
        };
        let usual = thinking("--games 10 --max-rounds 300");
        let [wide, crowded] =
            ["--games 1 --size 500 --max-rounds 3000", "--games 2 --size 158 --robots 80 --max-rounds 300"]
                .map(thinking);
        println!("  {bot:20} {usual:7.2} {:6.1} {:6.1}", wide / usual, crowded / usual);
    }
}

pub fn viewer() {
    if !cfg!(feature = "viewer") {
        return println!("  needs the default features");
    }
    let folder = tempfile::tempdir().expect("a folder");
    let replay = folder.path().join("match.json");
    let matches = [
        "mondrian diamond corners localized",
        "random random random random --stall-rounds 10000 --max-rounds 10000",
        "mondrian diamond corners localized --size 1000 --robots 250 --stall-rounds 10000 --max-rounds 10000",
    ];
    for words in matches {
        timed(&format!("play {words} --seed 1 --replay '{}'", replay.display()));
        println!("  {words}, in milliseconds: {}", timed(&format!("time-viewer '{}'", replay.display())).0);
    }
}
