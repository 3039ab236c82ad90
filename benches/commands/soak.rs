//! Long tournaments that are killed and resumed at random. It reads `/proc`, so it is for Linux.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{PROGRAM, json_of};

const RESULTS: &str = "results.db";

pub fn built_in() {
    soak("mondrian diamond chaser army random --size 6 --robots 2 --max-rounds 20 --games 100000", 1_000_000);
}

pub fn outside() {
    let modes = ["rare", "crash", "untidy", "say 2 nonsense|", "family-crash"];
    let rogues = modes.map(|mode| format!("'cmd:rogue.py {mode}'")).join(" ");
    soak(&format!("localized {rogues} --gauntlet --size 6 --robots 2 --max-rounds 5 --games 2000"), 10_000);
}

/// One run of the command, as it stood just before it was killed.
struct Run {
    peak_megabytes: Option<u64>,
    open_files: usize,
    has_finished: bool,
}

fn soak(words: &str, planned: u64) {
    let folder = tempfile::tempdir().expect("a folder");
    let rogue = include_str!("../../tests/fixtures/rogue.py");
    std::fs::write(folder.path().join("rogue.py"), rogue).expect("the bot is written");

    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut runs: Vec<Run> = Vec::new();
    while !runs.last().is_some_and(|run| run.has_finished) {
        let time = Duration::from_secs_f64(random.random_range(0.1..12.0));
        runs.push(run_for(time, words, folder.path()));
    }
    check_results(&folder.path().join(RESULTS), planned);

    // Bots take a moment to die with the arena.
    std::thread::sleep(Duration::from_secs(2));
    let left = processes_in(folder.path());
    let kills = runs.len() - 1;
    let open_files = runs.iter().map(|run| run.open_files).max().unwrap_or(0);
    let peaks: Vec<u64> = runs.iter().filter_map(|run| run.peak_megabytes).collect();
    println!("  {planned} matches, none lost or doubled, over {kills} kills");
    println!("  at most {open_files} open files; {left} processes left");
    println!("  each run's peak memory in MB: {peaks:?}");
}

fn run_for(time: Duration, words: &str, folder: &Path) -> Run {
    let words = shlex::split(&format!("tournament {words} --seed 1 --out {RESULTS}")).expect("valid words");
    let mut command = Command::new(PROGRAM);
    command.args(words).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().expect("the program starts");
    std::thread::sleep(time);

    let process = Path::new("/proc").join(child.id().to_string());
    let peak_megabytes = peak_kilobytes(&process).map(|kilobytes| kilobytes / 1024);
    let open_files = process.join("fd").read_dir().map_or(0, Iterator::count);

    _ = child.kill();
    let code = child.wait().expect("the program ends").code();
    assert!(matches!(code, None | Some(0)), "the tournament failed");
    Run { peak_megabytes, open_files, has_finished: code.is_some() }
}

fn peak_kilobytes(process: &Path) -> Option<u64> {
    let status = std::fs::read_to_string(process.join("status")).ok()?;
    let amount = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    amount.split_whitespace().next()?.parse().ok()
}

fn check_results(file: &Path, planned: u64) {
    let database = rusqlite::Connection::open(file).expect("the results open");
    let rows = database.query_row("SELECT count(*) FROM results", [], |row| row.get::<_, u64>(0));
    assert_eq!(rows, Ok(2 * planned));
    assert_eq!(json_of(&format!("report '{}'", file.display()))["matches"], planned);
}

fn processes_in(folder: &Path) -> usize {
    let processes = Path::new("/proc").read_dir().expect("a list of processes").flatten();
    let folders = processes.filter_map(|process| process.path().join("cwd").read_link().ok());
    folders.filter(|own| own == folder).count()
}
