//! Every command goes the same way from a word to a player.

use serde_json::{Value, json};

use crate::support::{TestDir, names_in};

const BROKEN: &str = "Recipe(stages: [Nonsense])";
const SMALL: &str = "--size 8 --games 1";

#[test]
fn a_gauntlet_never_passes_to_a_bot_whose_name_starts_alike() {
    let dir = TestDir::new();
    dir.write("bots/v1.ron", BROKEN).write("bots/v10.ron", "Recipe(stages: [Army])");
    dir.refuses("tournament v1 v10 idle random --gauntlet --skip-broken", "the gauntlet's own bot cannot play");
    assert_eq!(dir.json(&format!("tournament v10 v1 idle random --gauntlet --skip-broken {SMALL}"))["matches"], 2);
}

#[test]
#[cfg(unix)]
fn the_opponents_of_a_trial_are_the_shipped_ones() {
    let dir = TestDir::new();
    dir.write("bots/localized.ron", BROKEN).write("bots/diamond.ron", BROKEN).write_shell_bot("mine.sh", "");
    assert_eq!(dir.json(&format!("tournament mondrian ./mine.sh --skip-broken --robots 1 {SMALL}"))["matches"], 1);
    assert_eq!(dir.json("check mondrian")["ok"], true);
}

#[test]
fn a_name_means_the_same_to_every_command_although_a_folder_has_it_too() {
    let dir = TestDir::new();
    dir.write("bots/mine.ron", "Recipe(name: \"Mine\", stages: [Army])");
    std::fs::create_dir(dir.path("mine")).unwrap();
    assert_eq!(dir.json("play mine idle --size 8")["names"], json!(["Mine", "idle"]));
    assert_eq!(names_in(&dir.json(&format!("tournament mine idle {SMALL}"))), ["Mine", "idle"]);
    assert!(dir.text(&format!("measure mine idle {SMALL}")).contains("Mine"));
}

#[test]
#[cfg(unix)]
fn opening_a_results_file_runs_none_of_its_commands() {
    let dir = TestDir::new();
    dir.write_shell_bot("theirs.sh", "touch ran");
    dir.write("theirs.ron", r#"Manifest(command: "./theirs.sh", build: "touch built")"#);
    dir.text(&format!("tournament theirs.ron idle --robots 1 --replays none --out theirs.db {SMALL}"));
    for trace in ["ran", "built"] {
        std::fs::remove_file(dir.path(trace)).unwrap();
    }

    for command in ["watch theirs.db --match 0", "replay theirs.db --match 0"] {
        let errors = dir.run(command).errors;
        assert!(errors.contains("this plays it again: rectangles play") && errors.contains("theirs.ron"), "{errors}");
    }
    assert!(!dir.path("ran").exists() && !dir.path("built").exists());
}

#[test]
fn repeats_are_numbered_and_namesakes_show_their_paths() {
    let dir = TestDir::new();
    for file in ["a.ron", "b.ron"] {
        dir.write(file, "Recipe(name: \"MyBot\", stages: [Idle])");
    }
    let names: Value = dir.json("play idle a.ron idle b.ron a.ron idle --size 5")["names"].take();
    assert_eq!(names, json!(["idle", "MyBot (a.ron)", "idle#2", "MyBot (b.ron)", "MyBot (a.ron)#2", "idle#3"]));
}

#[test]
fn a_lone_source_file_needs_its_ending_and_a_manifest_for_parameters() {
    let dir = TestDir::new();
    dir.write("mine.py", "");
    dir.refuses("play mine.py:depth=3 idle", "needs a manifest");
    dir.refuses("play mine idle", "did you mean `mine.py`?");
}
