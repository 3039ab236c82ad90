//! What users have stored opens whole, however it was saved. The files in `fixtures/v1` never change.

use serde_json::{Value, json};

use crate::support::{TestDir, has_python, project_file, utf16};

/// Each text file, and a command that shows all that it holds.
const TEXTS: [(&str, &str); 8] = [
    ("replay.json", "replay"),
    ("recipe.ron", "bots"),
    ("scenario.ron", "measure"),
    ("boxoff.txt", "boxoff solve"),
    ("peg.txt", "peg count"),
    ("virus.txt", "virus solve --grid square --solver optimal"),
    ("micro-robots.txt", "micro-robots analyse"),
    ("manifest.ron", "bots"),
];

fn dir_with_fixtures() -> TestDir {
    let dir = TestDir::new();
    dir.write("rogue.py", std::fs::read(project_file("tests/fixtures/rogue.py")).unwrap());
    for file in project_file("tests/fixtures/v1").read_dir().unwrap().flatten() {
        dir.write(&format!("été/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    dir
}

#[test]
fn a_replay_and_a_results_file_hold_what_they_held() {
    let dir = dir_with_fixtures();
    let replay = dir.json("replay été/replay.json");
    assert_eq!(replay["scores"], json!([50, 0, 0]));
    assert_eq!(replay["round"], 30);

    let report = dir.json("report été/results.db --html page.html");
    let standings = report["standings"].as_array().unwrap();
    let wins: Value = standings.iter().map(|bot| json!([bot["name"], bot["wins"]])).collect();
    assert_eq!(wins, json!([["diamond", 6], ["army", 3], ["mondrian", 2]]));
    for index in 0..12 {
        let stored = dir.json(&format!("replay été/results.db --match {index}"));
        assert!(stored["end"].is_string(), "match {index}");
    }
}

#[test]
fn a_recipe_a_manifest_and_a_scenario_play() {
    let dir = dir_with_fixtures();
    let report = dir.json("tournament été/scenario.ron");
    let rules = json!({
        "width": 12, "height": 9, "robots": 4, "collisions": "any", "vision": 3, "stall_rounds": 20, "max_rounds": 30,
    });
    assert_eq!(report["matches"], 8);
    assert_eq!(report["seed"], 7);
    assert_eq!(report["settings"][1]["rules"], rules);

    let recipe = dir.text("bots été/recipe.ron");
    for part in ["share: 0.25", "lead: 0.25", "Leading(5)", "rim: false", "Claimed(0.5)", "Tail(rounds: 5", "Freeze"] {
        assert!(recipe.contains(part), "{part} is not in {recipe}");
    }

    if has_python() {
        let played = dir.json("play été/manifest.ron --max-rounds 3 --start-ms 60000 --move-ms 60000");
        assert_eq!(played["names"], json!(["Every field"]));
        assert_eq!(played["faults"], json!([null]));
    }
}

#[test]
fn puzzle_boards_have_their_answers() {
    let dir = dir_with_fixtures();
    let boxoff = dir.json("boxoff solve été/boxoff.txt");
    let virus = dir.json("virus solve été/virus.txt --grid square --solver optimal");
    assert_eq!(boxoff["moves"].as_array().unwrap().len(), 9);
    assert_eq!(virus["moves"].as_str().unwrap().len(), 5);
    assert_eq!(dir.json("peg count été/peg.txt")["solutions"], "6816");
    assert_eq!(dir.json("micro-robots validate été/micro-robots.txt")["connected"], 6_144);
}

#[test]
fn every_text_file_reads_alike_as_people_save_it() {
    let dir = dir_with_fixtures();
    for (name, command) in TEXTS {
        let file = format!("été/{name}");
        let words = format!("{command} {file}");
        let clean = dir.read(&file);
        let expected = dir.json_lines(&words);

        for (number, bytes) in ways_to_save(name, &clean).into_iter().enumerate() {
            dir.write(&file, bytes);
            assert_eq!(dir.json_lines(&words), expected, "{name}, variant {number}");
        }
        dir.write(&file, clean);
    }
}

fn ways_to_save(name: &str, clean: &str) -> Vec<Vec<u8>> {
    let windows = clean.replace('\n', " \t\r\n");
    let padded = format!("\u{feff}\n{clean}\n\n");
    let mut ways = vec![utf16(&windows), windows.into(), padded.into(), clean.trim_end().into()];

    let ignores_case = name.ends_with(".txt") && name != "virus.txt";
    if ignores_case {
        ways.push(clean.to_uppercase().into());
    }
    ways
}

#[test]
fn a_file_of_a_later_version_is_refused() {
    let dir = dir_with_fixtures();
    let readers = [
        ("replay.json", "replay"),
        ("recipe.ron", "play"),
        ("scenario.ron", "play"),
        ("manifest.ron", "play"),
        ("peg.ron", "watch"),
    ];
    for (name, command) in readers {
        let key = if name.ends_with(".json") { "\"version\":" } else { "version: " };
        let first_version = dir.read(&format!("été/{name}"));
        dir.write(name, first_version.replacen(&format!("{key}1"), &format!("{key}9"), 1));
        dir.refuses(&format!("{command} {name}"), "newer than this program");
    }
}

#[test]
fn shipped_bots_that_play_as_they_did_keep_their_stored_results() {
    let dir = TestDir::new();
    for name in ["t.db", "state.json"] {
        dir.write(name, std::fs::read(project_file("tests/fixtures/v2-shipped").join(name)).unwrap());
    }
    let resume = "tournament wary-mondrian champion --size 10 --games 3 --out t.db";
    dir.refuses(resume, "holds a different tournament: champion has changed.");
    assert_eq!(dir.json(&format!("{resume} --refresh"))["matches"], 3);
    let tuned = dir.run("tune big-square diamond --size 10 --robots 2 --games 48 --confirm 2 --state state.json");
    assert!(tuned.code == Some(0) && tuned.errors.contains("Going on after generation 2"), "{tuned:#?}");
}

#[test]
fn parameters_that_the_champion_has_lost_are_dropped_and_named() {
    let dir = TestDir::new();
    dir.write("old.ron", std::fs::read(project_file("tests/fixtures/v2-shipped/champion.ron")).unwrap());
    dir.write("duel.ron", r#"Scenario(bots: ["champion:marking=3,effort=2,champion.range=4", "idle"])"#);
    let rules = "--size 12 --max-rounds 20 --seed 1";
    let board = dir.json(&format!("play champion:effort=2 idle {rules}"))["board"].clone();

    for (words, dropped) in [("old.ron idle", ": opening, crowd_opening, "), ("duel.ron", ": marking, champion.range.")]
    {
        let ran = dir.run(&format!("play {words} {rules} --json"));
        assert!(ran.errors.contains(dropped) && ran.errors.matches("no longer has").count() == 1, "{ran:#?}");
        assert_eq!(ran.output.parse::<serde_json::Value>().unwrap()["board"], board);
    }
    dir.refuses("play mondrian:marking=3 idle", "marking");
}
