//! The rule `wet` in commands and files. The referee's own tests have its meaning.

use serde_json::{Value, json};

use crate::support::{TestDir, count_rows, project_file};

fn dir_with_fixtures() -> TestDir {
    let dir = TestDir::new();
    for name in ["replay.json", "results.db"] {
        dir.write(name, std::fs::read(project_file(&format!("tests/fixtures/v2/{name}"))).unwrap());
    }
    dir
}

#[test]
fn a_follower_cannot_spoil_wet_paint() {
    let dir = dir_with_fixtures();
    assert_eq!(dir.json("replay replay.json")["scores"], json!([1, 0]));

    // The follower is on the first cell in round 1, and the square closes in round 7.
    dir.write("dry.json", dir.read("replay.json").replace("\"wet\": 8", "\"wet\": 0"));
    assert_eq!(dir.json("replay dry.json")["scores"], json!([0, 0]));
}

#[test]
fn only_a_replay_with_the_rule_is_version_2() {
    let dir = TestDir::new();
    for (wet, version, in_rules) in [(0, 1, Value::Null), (4, 2, json!(4))] {
        let played = dir.json(&format!("play diamond chaser --size 14 --wet {wet} --seed 1 --replay m.json"));

        let replay: Value = dir.read("m.json").parse().unwrap();
        assert_eq!((&replay["version"], &replay["rules"]["wet"]), (&json!(version), &in_rules));
        assert_eq!(dir.json("replay m.json")["board"], played["board"]);
    }

    dir.write("m.json", dir.read("m.json").replacen("\"version\":2", "\"version\":1", 1));
    dir.refuses("replay m.json", "the rule `wet` needs \"version\": 2");
}

#[test]
fn a_tournament_of_version_2_opens_and_goes_on() {
    let dir = dir_with_fixtures();
    let stored = dir.json("report results.db");
    assert_eq!((&stored["matches"], &stored["settings"][1]["rules"]["wet"]), (&json!(4), &json!(5)));

    let command = "tournament random idle --size 9 --robots 2 --games 3 --seed 1 --out results.db --refresh";
    dir.refuses(&format!("{command} --wet 0,6"), "results.db");
    assert_eq!(dir.json(&format!("{command} --wet 0,5"))["matches"], 6);

    assert_eq!(count_rows(&dir, "results.db", "results WHERE wet = 5"), 6);
    assert_eq!(dir.text("matches results.db --wet 5 --json").lines().count(), 3);
}

#[test]
fn a_scenario_sets_it() {
    let dir = TestDir::new();
    dir.write("s.ron", r#"Scenario(bots: ["diamond", "chaser"], seed: 1, rules: (size: 14, wet: 6))"#);

    assert_eq!(dir.json("play s.ron"), dir.json("play diamond chaser --seed 1 --size 14 --wet 6"));
    assert_ne!(dir.json("play s.ron"), dir.json("play s.ron --wet 0"));
}

#[test]
fn boards_show_how_long_each_cell_stays_wet() {
    let dir = TestDir::new();
    dir.write("line.ron", "Recipe(stages: [Mondrian(jitter: 0)])");
    dir.text("play line.ron --size 20 --robots 1 --wet 12 --seed 1 --replay m.json");

    let state = dir.json("replay m.json --round 5");
    let text = dir.text("replay m.json --round 5");

    let mut rounds: Vec<u64> = state["wet"].as_array().unwrap().iter().map(|cell| cell[2].as_u64().unwrap()).collect();
    rounds.sort_unstable();
    assert_eq!(rounds, [7, 8, 9, 10, 11, 12]);
    assert_eq!(text.split("10 or more").nth(1).unwrap().matches('+').count(), 3, "{text}");
    let [x, y] = [0, 1].map(|axis| &state["wet"][0][axis]);
    assert_eq!(dir.json(&format!("replay m.json --round 5 --crop {x},{y}..{x},{y}"))["wet"], json!([state["wet"][0]]));
    assert!(dir.json("play line.ron --size 20 --robots 1").get("wet").is_none());
}

#[test]
fn check_has_a_wet_board_and_takes_rules() {
    let dir = TestDir::new();
    let titles = |flags: &str| -> Vec<String> {
        let report = dir.json(&format!("check diamond {flags}"));
        report["trials"].as_array().unwrap().iter().map(|trial| trial["title"].as_str().unwrap().to_owned()).collect()
    };
    assert!(titles("").iter().any(|title| title.contains("wet paint")));
    assert_eq!(titles("--wet 6 --size 14 --players 3"), ["3 players, 14 × 14, 8 robots, wet 6"]);
    dir.refuses("check diamond --robots 0", "robots");
}
