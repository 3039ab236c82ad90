//! What `new-bot` writes, the kits, and the tutorial.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Ran, TestDir, has, project_file};

const PATIENT: &str = "--start-ms 0 --move-ms 0";

/// Writes a bot, runs the command that is printed next, and returns the word that enters the bot.
fn scaffold_and_play(dir: &TestDir, language: &str) -> String {
    let made = dir.json(&format!("new-bot my-bot --lang {language}"));
    let played = dir.json(&format!(
        "{} --max-rounds 150 --seed 1 {PATIENT}",
        made["next"].as_str().unwrap().trim_start_matches("rectangles ")
    ));
    assert!(played["faults"][0].is_null() && played["scores"][0].as_u64().unwrap() > 100, "{played}");
    let bot = made["bot"].as_str().unwrap();
    assert_eq!(dir.json(&format!("check {bot} {PATIENT}"))["ok"], true);
    dir.refuses(&format!("new-bot my-bot --lang {language}"), "already exists");
    bot.to_owned()
}

/// A stray print goes to the log, marks reach the replay, and the bot repeats its moves from a file of messages.
fn try_the_kit(language: &str, interpreter: &str, [statement, with_print]: [&str; 2]) {
    if !has(interpreter) {
        return;
    }
    let dir = TestDir::new();
    let bot = scaffold_and_play(&dir, language);
    dir.write(&bot, dir.read(&bot).replace(statement, with_print));
    let ran = dir.run(&format!("play idle {bot} --max-rounds 30 --replay m.json --logs {PATIENT}"));
    assert!(ran.errors.contains("stray") && !ran.output.contains("bad_reply"), "{ran:#?}");
    let seat = serde_json::from_str::<Value>(&dir.read("m.json")).unwrap()["seats"][1].take();
    assert!(seat["diary"]["marks"][0][1][0]["rect"].is_array());

    let messages = format!("\u{feff}{}", dir.text("replay m.json --messages 1").replace('\n', "\r\n"));
    dir.write("seat.jsonl", messages.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    let ran = Ran::from(Command::new(interpreter).args([dir.path(&bot), dir.path("seat.jsonl")]).output().unwrap());
    let replies = ran.output.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap());
    let first_robot: String = replies.map(|reply| reply["moves"].as_str().unwrap()[..1].to_owned()).collect();
    assert_eq!(json!(first_robot), seat["moves"][0], "{}", ran.errors);
}

#[test]
fn python() {
    try_the_kit("python", "python3", ["game.trace(robot, square)", "game.trace(robot, square); print('stray')"]);
}

#[test]
fn javascript() {
    try_the_kit("javascript", "node", ["play(game) {", "play(game) { console.log('stray');"]);
}

#[test]
fn recipe() {
    scaffold_and_play(&TestDir::new(), "recipe");
}

#[test]
#[ignore = "builds Bevy's ECS again, which takes a minute"]
fn rust() {
    let dir = TestDir::new();
    // The build goes where the next run of this test finds it.
    let target = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("scaffold");
    let dir = dir.with_variable("CARGO_TARGET_DIR", target.to_str().unwrap());
    scaffold_and_play(&dir, "rust");

    let mut unit_tests = Command::new(env!("CARGO"));
    unit_tests.args(["test", "--release"]).env("CARGO_TARGET_DIR", &target).current_dir(dir.path("my-bot"));
    let ran = Ran::from(unit_tests.output().unwrap());
    assert!(ran.output.contains("1 passed"), "{ran:#?}");
    assert!(!dir.read("my-bot/Cargo.lock").contains("rusqlite"));

    // A print does no harm, and a panic costs only the match.
    let source = dir
        .read("my-bot/src/main.rs")
        .replace("let board =", "println!(\"stray\"); assert!(view.round() < 60, \"too long\"); let board =");
    dir.write("my-bot/src/main.rs", source);
    let served = dir.json(&format!("play my-bot:side=4 --max-rounds 70 {PATIENT}"));
    assert!(
        served["faults"][0]["round"] == 60 && served["faults"][0]["message"].as_str().unwrap().contains("too long"),
        "{served}"
    );
}

#[test]
fn a_name_that_cannot_work_is_refused() {
    let dir = TestDir::new();
    dir.refuses("new-bot mondrian", "is taken");
    dir.refuses("new-bot 'two words'", "starts with a letter");
    dir.refuses("new-bot mine --lang rust --source absent", "--source");
    assert_eq!(dir.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn the_tutorial_ends_with_a_bot_that_beats_diamond() {
    if !has("python3") {
        return;
    }
    let (dir, tutorial) = (TestDir::new(), std::fs::read_to_string(project_file("docs/tutorial.md")).unwrap());
    dir.text("new-bot my_bot");
    let mut wins = Vec::new();
    for listing in tutorial.split("```python\n").skip(1) {
        dir.write("my_bot.py", listing.split("```").next().unwrap());
        assert_eq!(dir.json(&format!("check my_bot.py {PATIENT}"))["ok"], true);
        let games = (0..5).map(|seed| dir.json(&format!("play my_bot.py diamond --seed {seed} {PATIENT}")));
        wins.push(games.filter(|played| played["ranks"] == json!([1, 2])).count());
    }
    assert_eq!(wins, [0, 5]);
}
