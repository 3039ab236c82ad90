//! Long tournaments that are killed and resumed at random. It reads `/proc`, so it is for Linux.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{PROGRAM, timed};

pub fn built_in() {
    soak("mondrian diamond chaser army random --size 6 --robots 2 --max-rounds 20 --games 100000", 1_000_000);
}

pub fn outside() {
    let rogues = ["rare", "crash", "untidy", "say 2 nonsense|", "family-crash"]
        .map(|mode| format!("'cmd:rogue.py {mode}'"))
        .join(" ");
    soak(&format!("localized {rogues} --gauntlet --size 6 --robots 2 --max-rounds 5 --games 2000"), 10_000);
}

fn soak(words: &str, planned: u64) {
    let (folder, mut random) = (tempfile::tempdir().expect("a folder"), Xoshiro256PlusPlus::seed_from_u64(1));
    std::fs::write(folder.path().join("rogue.py"), include_str!("../../tests/fixtures/rogue.py"))
        .expect("the bot is written");
    let (mut kills, mut kilobytes, mut handles) = (0, Vec::new(), 0);
    loop {
        let mut command = Command::new(PROGRAM);
        command.args(shlex::split(&format!("tournament {words} --seed 1 --out results.db")).expect("valid words"));
        let mut run = command
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("the program starts");
        std::thread::sleep(Duration::from_secs_f64(random.random_range(0.1..12.0)));
        let process = Path::new("/proc").join(run.id().to_string());
        let status = std::fs::read_to_string(process.join("status")).unwrap_or_default();
        kilobytes.extend(
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok()),
        );
        handles = handles.max(process.join("fd").read_dir().map_or(0, Iterator::count));
        _ = run.kill();
        match run.wait().expect("the program ends").code() {
            Some(code) => break assert_eq!(code, 0),
            None => kills += 1,
        }
    }
    let file = folder.path().join("results.db");
    let database = rusqlite::Connection::open(&file).expect("the results open");
    let rows: u64 =
        database.query_row("SELECT count(*) FROM results", [], |row| row.get(0)).expect("the results have their view");
    assert!(rows == 2 * planned && timed(&format!("report '{}'", file.display())).0["matches"] == planned);
    std::thread::sleep(Duration::from_secs(2));
    let processes = Path::new("/proc").read_dir().expect("a list of processes").flatten();
    let left = processes
        .filter(|process| process.path().join("cwd").read_link().is_ok_and(|own| own == folder.path()))
        .count();
    let peaks = Vec::from_iter(kilobytes.iter().map(|kilobytes| kilobytes / 1024));
    println!(
        "  {planned} matches, none lost or doubled, over {kills} kills; at most {handles} open files; {left} processes left"
    );
    println!("  each run's peak memory in MB: {peaks:?}");
}
