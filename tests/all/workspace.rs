//! What holds the repository together: its copies, its walls, its docs, and the library's first release.

use std::path::Path;
use std::process::Command;

use rectangles::prelude::Registry;
use serde_json::Value;

use crate::support::{PROGRAM, Ran, TestDir, project_file};

fn recipes_in(folder: &str) -> Vec<(String, String)> {
    let files = project_file(folder).read_dir().unwrap().flatten().map(|file| file.path());
    let recipes = files.filter(|file| file.extension().is_some_and(|extension| extension == "ron"));
    let with_text = |file: std::path::PathBuf| (file.file_name().unwrap().display().to_string(), read(&file));
    let mut recipes: Vec<_> = recipes.map(with_text).collect();
    recipes.sort();
    recipes
}

fn read(file: &Path) -> String {
    std::fs::read_to_string(file).unwrap().replace("\r\n", "\n")
}

fn cargo(dir: &TestDir, words: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    // Builds go where the next run of these tests finds them.
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("released"));
    cargo.args(shlex::split(words).unwrap()).current_dir(dir.path(""));
    cargo
}

#[test]
fn the_built_in_recipes_are_those_of_the_bots_folder() {
    assert_eq!(recipes_in("crates/sim/recipes"), recipes_in("bots"), "copy bots/*.ron to crates/sim/recipes");
}

#[test]
fn every_member_is_optimised() {
    let manifest = read(&project_file("Cargo.toml"));
    for member in project_file("crates").read_dir().unwrap().flatten() {
        let line = format!("rectangles-{}.opt-level = 3", member.file_name().display());
        assert!(manifest.contains(&line), "Cargo.toml lacks {line}");
    }
}

#[test]
fn the_lower_crates_know_nothing_of_the_higher_ones() {
    for (member, forbidden) in [
        ("core", &["bevy", "rectangles-sim"][..]),
        ("sim", &["rectangles-bots", "rusqlite", "clap"]),
        ("bots", &["rectangles-tournament", "rusqlite"]),
        ("ratings", &["bevy", "rectangles-sim", "rectangles-bots", "rusqlite"]),
        ("puzzles", &["bevy", "rectangles-sim", "rectangles-bots", "rectangles-render"]),
    ] {
        let manifest = read(&project_file(&format!("crates/{member}/Cargo.toml")));
        assert!(forbidden.iter().all(|name| !manifest.contains(name)), "{member}");
    }
}

#[test]
fn the_docs_have_every_strategy_with_its_declared_parameters() {
    let page = read(&project_file("docs/strategies.md"));
    for strategy in Registry::default().all() {
        let heading = format!("`{}`", strategy.name);
        let section = page.split("\n### ").find(|section| section.starts_with(&heading)).expect(strategy.name);
        let rows: Vec<&str> = section.lines().filter(|line| line.starts_with("| `")).collect();
        let declared = strategy.params.iter().map(|param| {
            format!("| `{}` | {} | {} | {} |", param.name, param.kind.show(param.default), param.range(), param.about)
        });
        assert_eq!(rows, declared.collect::<Vec<_>>());
    }
}

#[test]
#[ignore = "builds the library again, which takes minutes"]
fn a_crate_written_against_the_first_release_is_still_the_whole_arena() {
    let dir = TestDir::new();
    let fixture = |name: &str| read(&project_file("tests/fixtures/v1-crate").join(name));
    let source = Value::from(env!("CARGO_MANIFEST_DIR")).to_string();
    dir.write("Cargo.toml", fixture("cargo.toml.in").replace("SOURCE", &source));
    dir.write("Cargo.lock", read(&project_file("Cargo.lock"))).write("src/main.rs", fixture("main.rs"));
    dir.write("mine.ron", "Recipe(stages: [BigSquare, Boxer(side: 5)], detector: Nervous, response: Halt)");

    let words =
        format!("run --quiet -- tournament mine.ron boxer \"cmd:'{PROGRAM}' serve idle\" --size 20 --games 2 --json");
    let ran = Ran::from(cargo(&dir, &words).output().unwrap());

    let report: Value = serde_json::from_str(&ran.output).expect(&ran.errors);
    let standings = report["standings"].as_array().unwrap();
    assert_eq!(report["matches"], 6);
    assert!(standings.iter().all(|bot| bot["faults"] == 0), "{report}");
    assert!(standings[2]["name"].as_str().unwrap().ends_with("serve idle"), "{report}");
}
