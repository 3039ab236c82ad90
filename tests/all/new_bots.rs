//! What `new-bot` writes, and the tutorial.

use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::support::{PATIENT, Ran, TestDir, has, has_python, project_file};

/// Writes a bot, and runs the commands that are printed next.
fn scaffold_and_play(dir: &TestDir, language: &str) {
    let made = dir.json(&format!("new-bot my-bot --lang {language}"));
    let next = made["next"].as_str().unwrap().trim_start_matches("rectangles ");
    let played = dir.json(&format!("{next} --max-rounds 150 --seed 1 {PATIENT}"));
    assert!(played["faults"][0].is_null() && played["scores"][0].as_u64().unwrap() > 100, "{played}");

    let bot = made["bot"].as_str().unwrap();
    assert_eq!(dir.json(&format!("check {bot} {PATIENT}"))["ok"], true);
    dir.refuses(&format!("new-bot my-bot --lang {language}"), "already exists");
}

#[test]
fn python() {
    if has_python() {
        scaffold_and_play(&TestDir::new(), "python");
    }
}

#[test]
fn javascript() {
    if has("node") {
        scaffold_and_play(&TestDir::new(), "javascript");
    }
}

#[test]
fn cpp() {
    if has("c++") {
        scaffold_and_play(&TestDir::new(), "cpp");
    }
}

#[test]
fn java() {
    if has("javac") {
        scaffold_and_play(&TestDir::new(), "java");
    }
}

#[test]
fn recipe() {
    scaffold_and_play(&TestDir::new(), "recipe");
}

#[test]
#[ignore = "builds Bevy's ECS again, which takes a minute"]
fn rust() {
    // The build goes where the next run of this test finds it.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scaffold");
    let dir = TestDir::new().with_variable("CARGO_TARGET_DIR", target.to_str().unwrap());
    scaffold_and_play(&dir, "rust");

    let mut unit_tests = Command::new(env!("CARGO"));
    unit_tests.args(["test", "--release"]).env("CARGO_TARGET_DIR", &target).current_dir(dir.path("my-bot"));
    let ran = Ran::from(unit_tests.output().unwrap());
    assert!(ran.output.contains("1 passed"), "{ran:#?}");
    assert!(!dir.read("my-bot/Cargo.lock").contains("rusqlite"));

    // A print does no harm, and a panic costs only the match.
    let mischief = r#"println!("stray"); assert!(view.round() < 60, "too long"); let board ="#;
    dir.write("my-bot/src/main.rs", dir.read("my-bot/src/main.rs").replace("let board =", mischief));
    let served = dir.json(&format!("play my-bot:side=4 --max-rounds 70 {PATIENT}"));
    let fault = &served["faults"][0];
    assert_eq!(fault["round"], 60);
    assert!(fault["message"].as_str().unwrap().contains("too long"), "{fault}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs bubblewrap, and builds Bevy's ECS again"]
fn a_rust_bot_from_another_machine_is_built_and_played_in_the_sandbox() {
    let dir = TestDir::new();
    dir.text("new-bot ann --lang rust --source https://example.invalid/rectangles");

    let played = dir.json(&format!("play ann --sandbox --build-seconds 1200 --max-rounds 150 --seed 1 {PATIENT}"));

    assert!(played["faults"][0].is_null() && played["scores"][0].as_u64().unwrap() > 100, "{played}");
}

#[cfg(unix)]
#[test]
fn a_rust_bot_has_a_sound_manifest_whatever_its_name_and_source() {
    let dir = TestDir::new();
    dir.write("boxer's \"source\"/crates/sim/Cargo.toml", "[package]\nname = \"rectangles-sim\"\n");
    dir.write("boxer's \"source\"/crates/sim/src/lib.rs", "");
    for name in ["OPENSOURCE", "NAME", "serde_json", "boxer", "my-boxer"] {
        dir.text(&format!(r#"new-bot boxers/{name} --lang rust --source "boxer's \"source\"""#));

        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["metadata", "--no-deps", "--format-version", "1"]).current_dir(dir.path("boxers").join(name));
        let ran = Ran::from(cargo.output().unwrap());
        let metadata: serde_json::Value = ran.output.parse().expect(&ran.errors);
        let package = &metadata["packages"][0];
        assert_eq!(package["name"], name);
        assert!(Path::new(package["dependencies"][0]["path"].as_str().unwrap()).is_dir(), "{package}");
    }
}

#[test]
fn a_name_that_cannot_work_is_refused() {
    let dir = TestDir::new();
    dir.refuses("new-bot mondrian", "is taken");
    dir.refuses("new-bot Mondrian --lang rust", "is taken");
    dir.refuses("new-bot build --lang rust", "is taken");
    dir.refuses("new-bot robot --lang java", "is taken");
    dir.refuses("new-bot math --lang java", "is taken");
    dir.refuses("new-bot 'two words'", "starts with a letter");
    dir.refuses("new-bot mine --lang rust --source absent", "--source");
    assert_eq!(dir.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn the_tutorial_ends_with_a_bot_that_beats_diamond() {
    if !has_python() {
        return;
    }
    let dir = TestDir::new();
    let tutorial = std::fs::read_to_string(project_file("docs/write-a-bot.md")).unwrap();
    dir.text("new-bot my_bot");

    let mut wins = Vec::new();
    for listing in tutorial.split("```python file=my_bot.py\n").skip(1) {
        dir.write("my_bot.py", listing.split("```").next().unwrap());
        assert_eq!(dir.json(&format!("check my_bot.py {PATIENT}"))["ok"], true);
        let games = (0..5).map(|seed| dir.json(&format!("play my_bot.py diamond --seed {seed} {PATIENT}")));
        wins.push(games.filter(|played| played["ranks"] == json!([1, 2])).count());
    }
    assert_eq!(wins, [0, 5]);
}
