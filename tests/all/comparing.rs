//! Results by opponent and setting, sweeps, and adjudication.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{TestDir, project_file, standing};

const GRID: &str = "tournament mondrian diamond corners --size 14,20 --robots 3 --games 6 --seed 1";
const SMALL: &str = "--size 20 --robots 2 --seed 1";

fn seat_of<'a>(played: &'a Value, name: &str) -> &'a Value {
    played["seats"].as_array().unwrap().iter().find(|seat| seat["name"] == name).unwrap()
}

#[test]
fn a_matchup_sums_the_matches_of_its_opponent_and_setting() {
    let dir = TestDir::new();
    dir.text(&format!("{GRID} --out t.db"));

    let matches = dir.json_lines("matches t.db --bot mondrian --against diamond --size 20");
    let report = dir.json("report t.db --bot mondrian");

    assert!(
        matches.len() == 6 && matches.iter().all(|played| played["rules"]["width"] == 20 && played["setting"] == 1)
    );
    let scores_of = |name| matches.iter().map(move |played| seat_of(played, name)["score"].as_f64().unwrap());
    let pairs = || scores_of("mondrian").zip(scores_of("diamond"));
    let matchups = standing(&report, "mondrian")["matchups"].as_array().unwrap();
    let matchup = matchups.iter().find(|row| row["opponent"] == "diamond" && row["setting"] == 1).unwrap();
    assert_eq!(matchups.len(), 4);
    assert_eq!(matchup["wins"], pairs().filter(|(own, other)| own > other).count());
    assert_eq!(matchup["losses"], pairs().filter(|(own, other)| own < other).count());
    for (key, name) in [("mean_score", "mondrian"), ("opponent_mean_score", "diamond")] {
        assert!((matchup[key].as_f64().unwrap() - scores_of(name).sum::<f64>() / 6.0).abs() < 1e-9, "{matchup}");
    }
    assert!(dir.text("report t.db").contains("By opponent and setting"));
    dir.refuses("matches t.db --size 15", "has no such setting");
}

#[test]
fn every_row_of_a_sweep_plays_the_same_seeds() {
    let words = format!("sweep localized --param riskiness=0,0.3 --against mission corners --games 40 {SMALL}");

    let rows = TestDir::new().json_lines(&words);

    let [as_it_is, worse, same] = &rows[..] else { panic!("{rows:?}") };
    assert!(as_it_is["matches"] == 40 && as_it_is["margin"]["change"].is_null());
    assert_eq!(same["margin"]["change"], json!({"mean": 0.0, "margin": 0.0}));
    assert_eq!(same["mean_score"], as_it_is["mean_score"]);
    let change = &worse["margin"]["change"];
    assert!(change["mean"].as_f64().unwrap() < -change["margin"].as_f64().unwrap(), "{worse}");
}

#[test]
fn a_row_of_a_sweep_depends_neither_on_the_others_nor_on_jobs() {
    let dir = TestDir::new();
    let rest = format!("--against mission corners --players 3 --games 12 {SMALL}");
    let alone = dir.json(&format!("sweep diamond {rest} --jobs 1"));
    let rows = dir.json_lines(&format!("sweep army diamond {rest} --jobs 3"));
    assert_eq!(rows[1]["mean_score"], alone["mean_score"]);
    assert_eq!(rows[1]["rank"]["mean"], alone["rank"]["mean"]);
}

#[test]
fn a_bad_sweep_is_refused_before_it_plays() {
    let dir = TestDir::new();
    dir.refuses("sweep localized --param riskiness=0..1 --against idle", "a list of its values");
    dir.refuses("sweep localized --param riskiness=0,2 --against idle", "from 0 to 1");
    dir.refuses("sweep localized --param riskyness=0,1 --against idle", "did you mean");
    dir.refuses("sweep localized --param riskiness=0 --param riskiness=1 --against idle", "twice");
    dir.refuses("sweep localized diamond", "--against");
}

#[test]
fn adjudication_saves_rounds_and_changes_no_rank() {
    let dir = TestDir::new();
    let whole = dir.json(&format!("{GRID} --players 2,3 --out whole.db"));
    let stopped = dir.json(&format!("{GRID} --players 2,3 --out stopped.db --adjudicate"));
    let ranks_in = |file: &str| -> Vec<Value> {
        let matches = dir.json_lines(&format!("matches {file} --limit 99"));
        matches.iter().flat_map(|played| played["seats"].as_array().unwrap()).map(|seat| seat["rank"].clone()).collect()
    };

    assert!(stopped["rounds"].as_u64() < whole["rounds"].as_u64() && stopped["adjudicated"] == true);
    assert_eq!(ranks_in("stopped.db"), ranks_in("whole.db"));
    assert_eq!(dir.json("report stopped.db --site site")["standings"], stopped["standings"]);

    let matches = dir.json_lines("matches stopped.db --limit 99");
    let early = matches.iter().find(|played| played["end"] == "adjudicated").unwrap();
    let events = dir.json_lines(&format!("replay whole.db --match {} --events", early["match"]));
    assert_eq!(events.iter().find(|event| event["event"] == "decided").unwrap()["round"], early["rounds"]);

    let duel = |flag: &str| dir.json(&format!("duel mondrian corners {SMALL} {flag}"));
    assert_eq!(duel("--adjudicate"), duel(""));
}

#[test]
fn whole_and_adjudicated_matches_never_share_a_file() {
    let dir = TestDir::new();
    dir.text(&format!("{GRID} --out whole.db"));
    dir.text(&format!("{GRID} --out stopped.db --adjudicate"));
    let version_of = |file| -> u32 {
        Connection::open(dir.path(file)).unwrap().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
    };

    dir.refuses(&format!("{GRID} --out whole.db --adjudicate"), "not --adjudicate");
    dir.refuses(&format!("{GRID} --out stopped.db"), "it has --adjudicate");
    dir.refuses("merge both.db whole.db stopped.db", "--adjudicate");
    assert_eq!(["whole.db", "stopped.db"].map(version_of), [3, 3]);
}

#[cfg(unix)]
#[test]
fn a_fault_decides_a_duel_and_the_other_bot_is_told_the_end() {
    let dir = TestDir::new();
    dir.write_shell_bot("dead", "exit 3").write_shell_bot_with("alive", "", "", "echo \"$line\" > end");
    let flags = "--size 8 --robots 1 --games 2 --jobs 1 --move-ms 0 --start-ms 0 --adjudicate --out t.db";

    dir.text(&format!("tournament ./dead ./alive {flags}"));

    let report = dir.json("report t.db");
    assert!(report["rounds"] == 0 && standing(&report, "./alive")["wins"] == 2, "{report}");
    assert!(dir.read("end").contains("\"ranks\""));
}

#[test]
fn a_results_file_of_version_2_holds_what_it_held() {
    let dir = TestDir::new();
    dir.write("t.db", std::fs::read(project_file("tests/fixtures/v2/adjudicated.db")).unwrap());

    let report = dir.json("report t.db");

    assert!(report["adjudicated"] == true && report["matches"] == 4, "{report}");
    let first = &dir.json_lines("matches t.db")[0];
    assert_eq!(first["end"], "adjudicated");
    assert_eq!(dir.json("replay t.db --match 0")["round"], first["rounds"]);
}

#[test]
fn a_sweep_takes_folders_and_adjudicates() {
    let dir = TestDir::new();
    dir.write("mine/a.ron", "Recipe(stages: [Localized])").write("mine/b.ron", "Recipe(stages: [Idle])");
    dir.write("theirs/x.ron", "Recipe(stages: [Spiral])").write("theirs/y.ron", "Recipe(stages: [Random])");
    let sweep = format!("sweep mine --against theirs --games 8 {SMALL}");

    let whole = dir.json_lines(&sweep);
    let short = dir.json_lines(&format!("{sweep} --adjudicate"));

    assert_eq!([whole.len(), short.len()], [2, 2]);
    for (whole, short) in whole.iter().zip(&short) {
        assert!(whole["matches"] == 8 && whole["points"] == short["points"], "{whole} {short}");
        assert!(whole["margin"].is_object() && short["margin"].is_null());
    }
    assert!(!dir.text(&format!("{sweep} --adjudicate")).contains("Margin"));
}

#[test]
fn a_bot_that_is_always_second_has_points_and_a_mean_rank() {
    let dir = TestDir::new();
    dir.write("little.ron", "Recipe(stages: [BigSquare(rounds: 4)])");
    let words = format!("tournament localized little.ron idle --players 3 --games 4 {SMALL}");

    let report = dir.json(&words);

    let second = standing(&report, "little.ron");
    assert_eq!([&second["losses"], &second["points"], &second["mean_rank"]], [&json!(4), &json!(0.5), &json!(2.0)]);
    assert!(dir.text(&words).contains("Mean rank"));
    assert!(!dir.text(&format!("tournament localized idle --games 1 {SMALL}")).contains("Mean rank"));
}

#[test]
fn a_gauntlet_with_two_fixed_bots_resumes_as_it_began() {
    let dir = TestDir::new();
    let words = format!("tournament diamond army idle random spiral --players 3 {SMALL} --out t.db");
    dir.text(&format!("{words} --fixed 2 --games 1"));

    let report = dir.json(&format!("{words} --fixed 2 --games 2"));

    assert_eq!(["diamond", "army", "idle"].map(|name| standing(&report, name)["matches"].clone()), [6, 6, 2]);
    let seeds = dir.json_lines("matches t.db").into_iter().map(|played| played["seed"].to_string());
    assert_eq!(seeds.collect::<std::collections::HashSet<_>>().len(), 2);
    dir.refuses(&format!("{words} --gauntlet --games 2"), "a gauntlet for diamond and army");
}

#[test]
fn a_stored_gauntlet_with_a_seed_for_each_opponent_keeps_its_seeds() {
    let dir = TestDir::new();
    dir.write("t.db", std::fs::read(project_file("tests/fixtures/v2/gauntlet.db")).unwrap());
    let before = dir.json_lines("matches t.db");

    dir.text(&format!("tournament diamond idle random --gauntlet --games 3 {SMALL} --out t.db"));

    let after = dir.json_lines("matches t.db");
    let seeds: std::collections::HashSet<String> = after.iter().map(|played| played["seed"].to_string()).collect();
    assert!(before.len() == 4 && after[..4] == before[..] && seeds.len() == 6, "{after:#?}");
}
