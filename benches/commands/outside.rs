//! What the arena adds to talking with outside bots, and what the Python kit costs.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rectangles_bots::{BotSpec, Cache, Resolver, Trial, cores, in_parallel};

use crate::support::{PROGRAM, PROJECT, json_of, number, side_by_side, timed};

pub const AS_BOT: &str = "as-bot";
const ROUNDS: u32 = 50_000;
/// About the length of a round's message.
const MESSAGE_BYTES: usize = 160;

/// Answers without looking at the question.
pub fn trivial_bot() {
    let mut out = std::io::stdout().lock();
    let mut reply = "{\"place\":[[1,1],[2,2],[3,3],[4,4],[5,5],[6,6],[7,7],[8,8]]}\n";
    for _ in std::io::stdin().lines().map_while(Result::ok) {
        _ = out.write_all(reply.as_bytes());
        reply = "{\"moves\":\"........\"}\n";
    }
}

pub fn pipes() {
    let this = std::env::current_exe().expect("the path of this program");
    let (bare, arena) = side_by_side(|| seconds_on_bare_pipes(&this), || seconds_in_the_arena(&this, ""));

    let [bare, arena] = [bare, arena].map(|seconds| 1e6 * seconds / f64::from(ROUNDS));
    println!("  a round with two trivial bots: {arena:.1} µs; bare pipes: {bare:.1} µs; ratio {:.2}", arena / bare);
}

fn seconds_on_bare_pipes(program: &Path) -> f64 {
    let mut command = Command::new(program);
    command.arg(AS_BOT).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut bots = [(); 2].map(|()| command.spawn().expect("the bot starts"));
    let mut inputs = bots.each_mut().map(|bot| bot.stdin.take().expect("it is piped"));
    let mut outputs = bots.each_mut().map(|bot| BufReader::new(bot.stdout.take().expect("it is piped")));

    let message = "x".repeat(MESSAGE_BYTES) + "\n";
    let mut reply = String::new();
    let started = Instant::now();
    for _ in 0..ROUNDS {
        for input in &mut inputs {
            input.write_all(message.as_bytes()).expect("the bot reads");
        }
        for output in &mut outputs {
            reply.clear();
            output.read_line(&mut reply).expect("the bot replies");
        }
    }
    let seconds = started.elapsed().as_secs_f64();

    drop(inputs);
    for bot in &mut bots {
        bot.wait().expect("the bot ends");
    }
    seconds
}

fn seconds_in_the_arena(program: &Path, flags: &str) -> f64 {
    let bot = format!("\"cmd:'{}' {AS_BOT}\"", program.display());
    let (result, seconds) = timed(&format!("play {bot} {bot} --stall-rounds {ROUNDS} --max-rounds {ROUNDS} {flags}"));
    assert!(result["faults"][0].is_null() && result["round"] == ROUNDS);
    seconds
}

/// Trivial bots are the worst case, since nothing hides the reading of the clock.
pub fn clock() {
    let this = std::env::current_exe().expect("the path of this program");
    for move_ms in [1_000, 50] {
        let seconds = |clock: &str| seconds_in_the_arena(&this, &format!("--move-ms {move_ms} --clock {clock}"));
        let (wall, cpu) = side_by_side(|| seconds("wall"), || seconds("cpu"));
        println!("  a round with --move-ms {move_ms}: {:.2} times as long on the processor clock", cpu / wall);
    }
}

pub fn sandbox() {
    const GAMES: u32 = 20;
    let bot = format!("'{PROJECT}/bots/python/example.py'");
    let milliseconds = |flags: &str| {
        let (report, seconds) = timed(&format!("tournament {bot} {bot} --games {GAMES} --jobs 1 --seed 1 {flags}"));
        assert!(report["standings"][0]["faults"] == 0 && report["standings"][1]["faults"] == 0);
        1e3 * seconds / f64::from(GAMES)
    };
    let (plain, confined) = side_by_side(|| milliseconds(""), || milliseconds("--sandbox"));
    println!(
        "  a match of two Python example bots: {confined:.0} ms, {:.2} times {plain:.0} unconfined",
        confined / plain
    );
}

/// The example bot on the messages of its own matches, against a script that only reads them.
pub fn python_kit() {
    let today = format!("{PROJECT}/bots/python/example.py");
    let folder = tempfile::tempdir().expect("a folder");
    let replay = folder.path().join("match.json");

    let mut rounds = 0.0;
    let mut messages = String::new();
    for seed in 1..=8 {
        let played = json_of(&format!("play '{today}' '{today}' --seed {seed} --replay '{}'", replay.display()));
        rounds += number(&played["round"]);
        let printed = Command::new(PROGRAM).arg("replay").arg(&replay).args(["--messages", "0"]).output();
        messages += &String::from_utf8_lossy(&printed.expect("the program starts").stdout);
    }

    // A tournament asks for no marks.
    let all = folder.path().join("all.jsonl");
    let none = folder.path().join("none.jsonl");
    std::fs::write(&all, messages.replace(",\"marks\":true", "")).expect("the messages are written");
    std::fs::write(&none, "").expect("the file is written");
    let reader = folder.path().join("reader.py").display().to_string();
    std::fs::write(&reader, "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)")
        .expect("it is written");

    let micros = |script: &str| 1e6 * (run_python(script, &all) - run_python(script, &none)) / rounds;
    let (reading, whole) = side_by_side(|| micros(&reader), || micros(&today));
    println!("  a round: {whole:.0} µs, {:.1} times the {reading:.0} of parsing its message", whole / reading);
}

/// The seconds that a script takes.
fn run_python(script: &str, messages: &Path) -> f64 {
    let started = Instant::now();
    let output = Command::new("python3").args(["-B", script]).arg(messages).output().expect("Python starts");
    assert!(output.status.success(), "{script} failed");
    started.elapsed().as_secs_f64()
}

/// `check` on a Moodle download of 300 zipped Python bots, against only playing their matches.
pub fn class() {
    let people = std::env::var("PEOPLE").map_or(300, |count| count.parse().expect("PEOPLE is a number"));
    let folder = tempfile::tempdir().expect("a folder");
    let example = std::fs::read_to_string(format!("{PROJECT}/bots/python/example.py")).expect("the example");
    let hand_in = |number| {
        let code = format!("{example}# {number}\n").into_bytes();
        (format!("Student {number}_{number}_assignsubmission_file/bot.zip"), zip_of([("bot/bot.py".to_owned(), code)]))
    };
    let download = folder.path().join("download.zip");
    std::fs::write(&download, zip_of((0..people).map(hand_in))).expect("room for the download");

    let mut check = Command::new(PROGRAM);
    check.arg("check").arg(&download).arg("--strict").env("RECTANGLES_CACHE", folder.path().join("empty"));
    let started = Instant::now();
    assert!(check.output().expect("the program starts").status.success());
    let whole = started.elapsed().as_secs_f64();

    let cache = Cache::at(&folder.path().join("other"));
    let resolver = Resolver { cache, ..Resolver::new(Default::default(), &rectangles::KITS) };
    let items = resolver.expand(&[BotSpec::of_path(&download)]).expect("a class");
    let specs: Vec<BotSpec> = items.into_iter().map(|item| item.spec).collect();
    let bots = resolver.find_all(&specs, Default::default()).expect("bots that work");
    let trials = Trial::suite(&resolver);
    let started = Instant::now();
    in_parallel(bots.len(), cores(), |index| {
        assert!(trials.iter().all(|trial| trial.run(&bots[index], Default::default()).is_ok()));
    });
    let matches = started.elapsed().as_secs_f64();
    println!("  {people} people: {whole:.1} s, which is {:.2} times their matches", whole / matches);
}

fn zip_of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).expect("a new name");
        zip.write_all(&bytes).expect("room in memory");
    }
    zip.finish().expect("room in memory").into_inner()
}
