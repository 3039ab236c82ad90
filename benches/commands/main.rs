//! Times whole commands. `cargo bench --no-default-features -- NAME…` runs the named benchmarks, or all of them.

mod classics;
mod outside;
mod tournaments;

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rectangles");

const BENCHMARKS: [(&str, fn()); 6] = [
    ("strength", classics::strength),
    ("duels", classics::duels),
    ("pipes", outside::pipes),
    ("jobs", tournaments::jobs),
    ("storage", tournaments::storage),
    ("million", tournaments::million),
];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if words == [outside::AS_BOT] {
        return outside::trivial_bot();
    }
    // `cargo test --all-targets` starts this program too, and wants nothing of it.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    for (name, benchmark) in
        BENCHMARKS.into_iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name))
    {
        println!("\n{name}");
        benchmark();
    }
}

/// A command's JSON, and the seconds that it took.
fn timed(words: &str) -> (Value, f64) {
    let mut command = Command::new(PROGRAM);
    command.args(shlex::split(words).expect("valid words")).arg("--json").stderr(Stdio::null());
    let started = Instant::now();
    let output = command.output().expect("the program starts");
    let seconds = started.elapsed().as_secs_f64();
    (serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("`{words}` failed")), seconds)
}

/// Takes two measurements in turn, so that a slow spell of the machine hits both, and returns the median of each.
fn side_by_side(mut first: impl FnMut() -> f64, mut second: impl FnMut() -> f64) -> (f64, f64) {
    let (mut firsts, mut seconds): (Vec<f64>, Vec<f64>) = (0..5).map(|_| (first(), second())).unzip();
    firsts.sort_by(f64::total_cmp);
    seconds.sort_by(f64::total_cmp);
    (firsts[2], seconds[2])
}
