//! Commands that play many matches report faults, and claim only what they measured.

use serde_json::{Value, json};

use crate::support::{TestDir, standing, wait_until};

const SMALL: &str = "--size 8 --robots 1 --max-rounds 5 --seed 1 --move-ms 0 --start-ms 0";

fn dir_with_dead_bot() -> TestDir {
    let dir = TestDir::new();
    dir.write_shell_bot("dead", "exit 3");
    dir
}

#[test]
fn a_duel_gives_no_verdict_on_a_bot_that_never_played() {
    let dir = dir_with_dead_bot();
    for bots in ["./dead ./dead", "random ./dead"] {
        let duel = dir.json(&format!("duel {bots} {SMALL}"));
        assert!(duel["verdict"] == "undecided" && duel["elo"].is_null(), "{duel}");
        assert_eq!(duel["faults"][1]["fault_kinds"]["crash"], duel["matches"]);
    }
    assert!(dir.text(&format!("duel random ./dead {SMALL}")).starts_with("No verdict: ./dead faulted in every match"));
}

#[test]
fn tune_learns_nothing_from_an_opponent_that_always_crashes() {
    let dir = dir_with_dead_bot();

    let ran = dir.run(&format!("tune army ./dead --games 160 {SMALL} --json"));

    assert!(ran.code == Some(1) && ran.errors.contains("./dead faulted in every match"), "{ran:#?}");
    let tuned: Value = ran.output.parse().unwrap();
    assert!(tuned["confirmed"] == false && tuned["after"].is_null() && tuned["file"].is_null(), "{tuned}");
    assert_eq!(tuned["faults"][1]["faults"], 80);
    assert!(!dir.path("army-tuned.ron").exists());
    let again = ran.errors.lines().find_map(|line| line.trim().strip_prefix("To repeat it: rectangles ")).unwrap();
    assert!(again.contains("pitch=") && dir.text(again).contains("crash"), "{again}");
    for _ in 0..2 {
        assert_eq!(dir.run(&format!("tune army ./dead --games 16 --state s.json {SMALL}")).code, Some(1));
        assert!(!dir.path("army-tuned.ron").exists() && !dir.path("s.json").exists());
    }
}

#[test]
fn a_fault_is_a_loss_even_alone_or_when_all_fault() {
    let dir = dir_with_dead_bot();
    let counts = |row: &Value| ["wins", "draws", "losses"].map(|key| row[key].as_u64().unwrap());

    for field in ["idle --players 1", "./dead"] {
        let row = dir.json(&format!("sweep ./dead --against {field} --games 4 {SMALL}"));
        assert_eq!((counts(&row), row["points"]["mean"].as_f64()), ([0, 0, 4], Some(0.0)), "{row}");
    }
    for players in [1, 2] {
        let played =
            dir.json(&format!("tournament ./dead ./dead --players {players} --games 4 --out {players}.db {SMALL}"));
        assert!(played["standings"].as_array().unwrap().iter().all(|row| counts(row) == [0, 0, 4]), "{played}");
        assert_eq!(dir.text(&format!("matches {players}.db --bot ./dead --losses --json")).lines().count(), 4);
    }
    let measured = dir.text(&format!("measure ./dead ./dead --games 2 {SMALL} --json"));
    assert!(measured.lines().all(|row| row.parse::<Value>().unwrap()["draws"] == 0), "{measured}");
}

#[test]
fn measure_counts_faults_and_gives_no_share_of_forfeits() {
    let dir = dir_with_dead_bot();
    let words = format!("measure random ./dead --games 3 {SMALL}");

    let rows: Vec<Value> = dir.text(&format!("{words} --json")).lines().map(|line| line.parse().unwrap()).collect();

    assert!(rows[0]["wins"].is_null() && rows[0]["opponent_faults"] == 3, "{}", rows[0]);
    assert!(rows[1]["score"].is_null() && rows[1]["fault_kinds"] == json!({"crash": 3}), "{}", rows[1]);
    assert!(dir.text(&words).contains("./dead faulted in 3 of 3 matches (crash 3)."));
}

#[test]
fn ctrl_c_stops_tune_and_measure_cleanly() {
    for (command, says) in [("tune army", "Nothing was written"), ("measure army --svg c.svg", "No chart was drawn")] {
        let dir = TestDir::new();
        dir.write_shell_bot("counted", "echo >> launches");
        let mut run = dir.spawn(&format!("{command} ./counted --games 10000000 {SMALL}"));
        wait_until("matches are played", || dir.path("launches").metadata().is_ok_and(|file| file.len() > 10));

        run.signal(libc::SIGINT);

        let ran = run.wait();
        assert!(ran.code == Some(1) && ran.errors.contains(says), "{ran:#?}");
        assert!(!dir.path("army-tuned.ron").exists() && !dir.path("c.svg").exists());
    }
}

#[test]
fn every_form_of_the_report_keeps_paths_and_what_was_left_out() {
    let dir = TestDir::new();
    dir.write("class/a.ron", r#"Recipe(name: "x;=1+1;", stages: [Idle])"#)
        .write("class/b.ron", "Recipe(stages: [Oops])");
    dir.text("tournament class idle --games 2 --size 5 --skip-broken --out t.db");

    let report = dir.json("report t.db --html r.html --csv r.csv");

    let entrant = standing(&report, "x;=1+1;");
    assert!(entrant["path"] == "class/a.ron" && entrant["rank"] == 1 && entrant["tied"] == true, "{entrant}");
    assert_eq!(report["left_out"][0]["path"], "class/b.ron");
    for text in [dir.text("report t.db"), dir.read("r.html")] {
        assert!(["class/a.ron", "class/b.ron", "1="].iter().all(|part| text.contains(part)), "{text}");
    }
    assert!(dir.read("r.csv").contains("x;'=1+1;"));
    assert_eq!(dir.json("tournament idle random --games 1 --size 5")["left_out"], json!([]));
}

#[test]
fn bots_that_play_alone_are_ranked_by_score() {
    let report = TestDir::new().json("tournament idle mondrian --players 1 --games 2 --size 12 --seed 1");

    let best = &report["standings"][0];
    assert!(best["name"] == "mondrian" && best["rank"] == 1 && best["rating"].is_null(), "{best}");
}

#[test]
fn check_goes_on_past_a_failing_board() {
    let dir = TestDir::new();
    dir.write_shell_bot("one-robot", "");

    let report = dir.json("check ./one-robot --move-ms 0 --start-ms 0");

    let has_passed: Vec<bool> = report["trials"].as_array().unwrap().iter().map(|it| it["fault"].is_null()).collect();
    assert!(report["ok"] == false && has_passed == [false, false, true, false, false, false], "{report}");
}
