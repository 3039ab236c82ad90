//! What a round costs, and how that grows.

use std::process::Command;

use rectangles_core::Rules;
use serde_json::Value;

use crate::referee;
use crate::support::{json_of, number, shipped_bots, side_by_side, timed};

const WALKERS: &str = "random random random random --players 4";

/// Over a whole tournament on one core.
fn micros_a_round(words: &str) -> f64 {
    let (report, seconds) = timed(&format!("tournament {words} --jobs 1 --replays none --seed 1"));
    1e6 * seconds / number(&report["rounds"])
}

pub fn core() {
    let in_a_tournament = || micros_a_round(&format!("{WALKERS} --games 600"));
    let on_the_rules = || referee::bare_round(Rules::default());
    let (whole, rules) = side_by_side(in_a_tournament, on_the_rules);
    println!("  32 random walkers: {whole:.2} µs a round, {:.2} times the bare rules' {rules:.2}", whole / rules);

    against_the_referee(in_a_tournament);
    referee::print_costs();
}

/// The referee plays the same walkers in C++, and prints its `rounds` and `seconds` as JSON.
fn against_the_referee(in_a_tournament: impl FnMut() -> f64) {
    let Some(referee) = std::env::var_os("CPP_REFEREE") else {
        println!("  set CPP_REFEREE to a built referee to compare with it");
        return;
    };
    let in_the_referee = || {
        let output = Command::new(&referee).args(["50", "4", "8", "400"]).output().expect("CPP_REFEREE starts");
        let report: Value = serde_json::from_slice(&output.stdout).expect("CPP_REFEREE prints JSON");
        1e6 * number(&report["seconds"]) / number(&report["rounds"])
    };
    let (whole, floor) = side_by_side(in_a_tournament, in_the_referee);
    println!("  {whole:.2} µs a round is {:.2} times the C++ referee's {floor:.2}", whole / floor);
}

pub fn scaling() {
    let walkers = |flags: &str| micros_a_round(&format!("{WALKERS} --stall-rounds 2000 --max-rounds 2000 {flags}"));
    for (what, flags) in [("500 × 500", "--size 500 --games 200"), ("80 robots each", "--robots 80 --games 40")] {
        let (usual, large) = side_by_side(|| walkers("--games 200"), || walkers(flags));
        println!("  {what}: {large:.2} µs a round, {:.2} times the usual {usual:.2}", large / usual);
    }
}

/// Each bot's own thinking against `localized`, over a like share of a match.
pub fn growth() {
    println!("  µs a round: usual; times that on 500 × 500; times that with ten times the robots and the cells");
    for bot in shipped_bots() {
        let usual = micros_of_thinking(&bot, "--games 10 --max-rounds 300");
        let wide = micros_of_thinking(&bot, "--games 1 --size 500 --max-rounds 3000");
        let crowded = micros_of_thinking(&bot, "--games 2 --size 158 --robots 80 --max-rounds 300");
        println!("  {bot:20} {usual:7.2} {:6.1} {:6.1}", wide / usual, crowded / usual);
    }
}

fn micros_of_thinking(bot: &str, flags: &str) -> f64 {
    let report = json_of(&format!("tournament {bot} localized:samples=30 --jobs 1 --seed 1 {flags}"));
    let times = report["thinking"].as_array().expect("a list");
    let own = times.iter().find(|time| time["name"] == bot);
    own.map_or(f64::NAN, |own| 1e3 * number(&own["ms_per_round"]))
}

#[cfg(feature = "viewer")]
pub fn viewer() {
    let folder = tempfile::tempdir().expect("a folder");
    let replay = folder.path().join("match.json");
    let matches = [
        "mondrian diamond corners localized",
        "random random random random --stall-rounds 10000 --max-rounds 10000",
        "mondrian diamond corners localized --size 1000 --robots 250 --stall-rounds 10000 --max-rounds 10000",
    ];
    for words in matches {
        json_of(&format!("play {words} --seed 1 --replay '{}'", replay.display()));
        let times = rectangles::time_window(rectangles_core::Record::load(&replay).expect("a replay"));
        println!("  {words}, in milliseconds: {times}");
    }
}
