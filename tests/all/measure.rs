//! `measure`, and the study's scenarios.

use serde_json::Value;

use crate::support::{TestDir, project_file};

fn rows(dir: &TestDir, words: &str) -> Vec<Value> {
    dir.text(&format!("measure {words} --json")).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn it_plays_the_matches_of_the_tournament_and_knows_when_points_came() {
    let dir = TestDir::new();
    let words = "big-square:rounds=4 idle --games 6 --max-rounds 9 --seed 3";
    let square = &rows(&dir, &format!("{words} --until 9"))[0];
    let standing = &dir.json(&format!("tournament {words}"))["standings"][0];

    assert_eq!(square["wins"]["count"], standing["wins"]);
    assert_eq!(square["score"]["mean"], standing["mean_score"]);
    assert_eq!(square["milestones"][0]["mean"], 4.0);
    assert_eq!([3, 4].map(|round| square["by_round"][round]["score"]["mean"].as_f64()), [Some(0.0), Some(81.0)]);
}

#[test]
fn one_match_gives_no_interval() {
    let dir = TestDir::new();
    let words = "mondrian diamond --games 1 --size 14 --seed 1";

    assert!(rows(&dir, words)[0]["score"]["margin"].is_null());
    assert!(!dir.text(&format!("measure {words}")).contains('±'));
}

#[test]
fn a_detector_is_scored_against_real_chases_only() {
    let words = "wary-mondrian chaser idle --gauntlet --by-opponent --detectors --games 4 --max-rounds 150 --seed 1";
    let rows = rows(&TestDir::new(), words);
    let [chased, alone] = [0, 1].map(|row| &rows[row]["detector"]);

    assert!(chased["precision"]["mean"].as_f64() > Some(0.9), "{chased}");
    assert!(chased["recall"]["mean"].as_f64() > Some(0.3), "{chased}");
    assert!(alone["recall"].is_null() && alone["false_alarms"]["mean"] == 0.0, "{alone}");
}

#[test]
fn names_stay_text_in_a_chart() {
    let dir = TestDir::new();
    dir.write("a&b.ron", "Recipe(stages: [Idle])");

    dir.text("measure 'a&b.ron' random --games 2 --size 9 --vision 1,none --svg chart.svg --plot wins");

    assert!(["a&amp;b", "Vision", "polyline"].iter().all(|part| dir.read("chart.svg").contains(part)));
}

#[test]
fn every_scenario_of_the_study_runs() {
    let files = project_file("scenarios/study").read_dir().unwrap().flatten().map(|file| file.path());
    for file in files.filter(|file| std::fs::read_to_string(file).unwrap().starts_with("Scenario")) {
        let words = format!("'{}' --games 1 --sample 1 --max-rounds 2 --size 9", file.display());
        assert!(!rows(&TestDir::new(), &words).is_empty());
    }
}
