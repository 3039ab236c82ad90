//! What holds the repository together: its profiles, and which crate may know which.

use std::path::Path;

use crate::support::project_file;

fn read(file: &Path) -> String {
    std::fs::read_to_string(file).unwrap().replace("\r\n", "\n")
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
        ("render", &["bevy", "rectangles-bots", "rectangles-tournament", "rusqlite"]),
        ("bots", &["rectangles-tournament", "rusqlite"]),
        ("ratings", &["bevy", "rectangles-sim", "rectangles-bots", "rusqlite"]),
        ("puzzles", &["bevy", "rectangles-core", "rectangles-sim", "rectangles-bots", "rectangles-render"]),
    ] {
        let manifest = read(&project_file(&format!("crates/{member}/Cargo.toml")));
        assert!(forbidden.iter().all(|name| !manifest.contains(name)), "{member}");
    }
}
