//! Running and timing the program.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_rectangles");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const RUNS: usize = 5;

/// A command's JSON, and the seconds that it took.
pub fn timed(words: &str) -> (Value, f64) {
    let (mut lines, seconds) = timed_lines(words);
    (lines.swap_remove(0), seconds)
}

pub fn timed_lines(words: &str) -> (Vec<Value>, f64) {
    let mut command = Command::new(PROGRAM);
    command.args(shlex::split(words).expect("valid words")).arg("--json").stderr(Stdio::null());

    let started = Instant::now();
    let output = command.output().expect("the program starts");
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "`{words}` failed");

    let text = String::from_utf8_lossy(&output.stdout);
    (text.lines().map(|line| line.parse().expect("JSON")).collect(), seconds)
}

pub fn json_of(words: &str) -> Value {
    timed(words).0
}

pub fn seconds_of(words: &str) -> f64 {
    timed(words).1
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}

pub fn shipped_bots() -> Vec<String> {
    let files = std::fs::read_dir(format!("{PROJECT}/bots")).expect("the shipped bots").flatten();
    let file_names = files.map(|file| file.file_name().display().to_string());
    let mut names: Vec<String> = file_names.filter_map(|name| name.strip_suffix(".ron").map(str::to_owned)).collect();
    names.sort();
    names
}

/// The most memory that any command has taken so far, or 0 where that is not known.
#[allow(unsafe_code)]
pub fn peak_megabytes() -> i64 {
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
pub fn side_by_side(mut first: impl FnMut() -> f64, mut second: impl FnMut() -> f64) -> (f64, f64) {
    let mut firsts = Vec::new();
    let mut seconds = Vec::new();
    for _ in 0..RUNS {
        firsts.push(first());
        seconds.push(second());
    }
    (median(firsts), median(seconds))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
