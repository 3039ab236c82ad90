//! What `new-bot` writes, the kits, and the tutorial.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Desk, PROGRAM, Ran, has, project_file};

const PATIENT: &str = "--start-ms 0 --move-ms 0";

/// Writes a bot, runs the command that is printed next, and returns the word that enters the bot.
fn scaffold_and_play(desk: &Desk, language: &str) -> String {
    let made = desk.json(&format!("new-bot my-bot --lang {language}"));
    let played = desk.json(&format!(
        "{} --max-rounds 150 --seed 1 {PATIENT}",
        made["next"].as_str().unwrap().trim_start_matches("rectangles ")
    ));
    assert!(played["faults"][0].is_null() && played["scores"][0].as_u64().unwrap() > 100, "{played}");
    let bot = made["bot"].as_str().unwrap();
    assert_eq!(desk.json(&format!("check {bot} {PATIENT}"))["ok"], true);
    desk.refuses(&format!("new-bot my-bot --lang {language}"), "already exists");
    bot.to_owned()
}

/// A stray print goes to the log, marks reach the replay, and the bot repeats its moves from a file of messages.
fn try_the_kit(language: &str, interpreter: &str, [statement, with_print]: [&str; 2]) {
    if !has(interpreter) {
        return;
    }
    let desk = Desk::new();
    let bot = scaffold_and_play(&desk, language);
    desk.write(&bot, desk.read(&bot).replace(statement, with_print));
    let ran = desk.run(&format!("play idle {bot} --max-rounds 30 --replay m.json --logs {PATIENT}"));
    assert!(ran.errors.contains("stray") && !ran.output.contains("bad_reply"), "{ran:#?}");
    let seat = serde_json::from_str::<Value>(&desk.read("m.json")).unwrap()["seats"][1].take();
    assert!(seat["diary"]["marks"][0][1][0]["rect"].is_array());

    let messages = format!("\u{feff}{}", desk.text("replay m.json --messages 1").replace('\n', "\r\n"));
    desk.write("seat.jsonl", messages.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    let ran = Ran::from(Command::new(interpreter).args([desk.path(&bot), desk.path("seat.jsonl")]).output().unwrap());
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
    scaffold_and_play(&Desk::new(), "recipe");
}

#[test]
#[ignore = "builds the library again, which takes minutes"]
fn rust() {
    let desk = Desk::new();
    // The build goes where the next run of this test finds it.
    let target = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("scaffold");
    let desk = desk.with_variable("CARGO_TARGET_DIR", target.to_str().unwrap());
    scaffold_and_play(&desk, "rust");

    // Its own program is the whole arena: recipes can name the new stage, and a panic costs only the match.
    let source = desk
        .read("my-bot/src/main.rs")
        .replace("let board =", "println!(\"stray\"); assert!(view.round() < 60, \"too long\"); let board =");
    desk.write("my-bot/src/main.rs", source).write("mine.ron", "Recipe(stages: [BigSquare, MyBot(side: 5)])");
    let served = desk.json(&format!("play my-bot:side=4 --max-rounds 70 {PATIENT}"));
    assert!(
        served["faults"][0]["round"] == 60 && served["faults"][0]["message"].as_str().unwrap().contains("too long"),
        "{served}"
    );
    let mut own = Command::new(target.join("release/my-bot"));
    let ran = Ran::from(
        own.arg("tournament")
            .arg(desk.path("mine.ron"))
            .args([&format!("cmd:'{PROGRAM}' serve idle"), "--games", "3", "--json"])
            .output()
            .unwrap(),
    );
    let result: Value = serde_json::from_str(ran.output.lines().last().unwrap()).unwrap();
    assert_eq!((&result["matches"], &result["standings"][1]["faults"]), (&json!(3), &json!(3)));
}

#[test]
fn a_name_that_cannot_work_is_refused() {
    let desk = Desk::new();
    desk.refuses("new-bot mondrian", "is taken");
    desk.refuses("new-bot 'two words'", "starts with a letter");
    desk.refuses("new-bot mine --lang rust --source absent", "--source");
    assert_eq!(desk.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn the_tutorial_ends_with_a_bot_that_beats_diamond() {
    if !has("python3") {
        return;
    }
    let (desk, tutorial) = (Desk::new(), std::fs::read_to_string(project_file("docs/tutorial.md")).unwrap());
    desk.text("new-bot my_bot");
    let mut wins = Vec::new();
    for listing in tutorial.split("```python\n").skip(1) {
        desk.write("my_bot.py", listing.split("```").next().unwrap());
        assert_eq!(desk.json(&format!("check my_bot.py {PATIENT}"))["ok"], true);
        let games = (0..5).map(|seed| desk.json(&format!("play my_bot.py diamond --seed {seed} {PATIENT}")));
        wins.push(games.filter(|played| played["ranks"] == json!([1, 2])).count());
    }
    assert_eq!(wins, [0, 5]);
}
