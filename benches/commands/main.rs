//! Times whole commands. `cargo bench --no-default-features -- NAME…` runs the named benchmarks, or all of them.

mod classics;
mod outside;
mod puzzles;
mod rounds;
mod soak;
mod tournaments;

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rectangles");

const BENCHMARKS: [(&str, fn()); 16] = [
    ("core", rounds::core),
    ("scaling", rounds::scaling),
    ("growth", rounds::growth),
    ("viewer", rounds::viewer),
    ("peg", puzzles::peg),
    ("boxoff", puzzles::boxoff),
    ("virus", puzzles::virus),
    ("micro-robots", puzzles::micro_robots),
    ("strength", classics::strength),
    ("duels", classics::duels),
    ("pipes", outside::pipes),
    ("jobs", tournaments::jobs),
    ("storage", tournaments::storage),
    ("million", tournaments::million),
    ("soak", soak::built_in),
    ("soak-outside", soak::outside),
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
    let (mut lines, seconds) = timed_lines(words);
    (lines.swap_remove(0), seconds)
}

fn timed_lines(words: &str) -> (Vec<Value>, f64) {
    let mut command = Command::new(PROGRAM);
    command.args(shlex::split(words).expect("valid words")).arg("--json").stderr(Stdio::null());
    let started = Instant::now();
    let output = command.output().expect("the program starts");
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "`{words}` failed");
    (String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().expect("JSON")).collect(), seconds)
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

fn shipped_bots() -> Vec<String> {
    let recipes = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/bots")).expect("the shipped bots").flatten();
    let mut names: Vec<String> =
        recipes.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".ron")?.to_owned())).collect();
    names.sort();
    names
}

/// The most memory that any command has taken so far, or 0 where that is not known.
#[allow(unsafe_code)]
fn peak_megabytes() -> i64 {
    #[cfg(target_os = "linux")]
    {
        // SAFETY: all zeroes are a valid `rusage`, which the call then fills.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        unsafe { libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) };
        usage.ru_maxrss / 1024
    }
    #[cfg(not(target_os = "linux"))]
    0
}

/// Takes two measurements in turn, so that a slow spell of the machine hits both, and returns the median of each.
fn side_by_side(mut first: impl FnMut() -> f64, mut second: impl FnMut() -> f64) -> (f64, f64) {
    let (mut firsts, mut seconds): (Vec<f64>, Vec<f64>) = (0..5).map(|_| (first(), second())).unzip();
    firsts.sort_by(f64::total_cmp);
    seconds.sort_by(f64::total_cmp);
    (firsts[2], seconds[2])
}
