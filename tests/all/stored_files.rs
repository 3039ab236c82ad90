//! What users have stored opens whole, however it was saved. The files in `fixtures/v1` never change.

use serde_json::{Value, json};

use crate::support::{TestDir, has, project_file};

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
    assert_eq!((&replay["scores"], &replay["round"]), (&json!([50, 0, 0]), &json!(30)));
    let report = dir.json("report été/results.db --html page.html");
    let wins =
        Vec::from_iter(report["standings"].as_array().unwrap().iter().map(|bot| json!([bot["name"], bot["wins"]])));
    assert_eq!(json!(wins), json!([["diamond", 6], ["army", 3], ["mondrian", 2]]));
    assert!((0..12).all(|index| dir.json(&format!("replay été/results.db --match {index}"))["end"].is_string()));
}

#[test]
fn a_recipe_a_manifest_and_a_scenario_play() {
    let dir = dir_with_fixtures();
    let report = dir.json("tournament été/scenario.ron");
    assert_eq!((&report["matches"], &report["seed"]), (&json!(8), &json!(7)));
    assert_eq!(
        report["settings"][1]["rules"],
        json!({"width": 12, "height": 9, "robots": 4, "collisions": "any", "vision": 3, "stall_rounds": 20, "max_rounds": 30})
    );
    let recipe = dir.text("bots été/recipe.ron");
    assert!(
        ["share: 0.25", "lead: 0.25", "Leading(5)", "rim: false", "Claimed(0.5)", "Tail(rounds: 5", "Freeze"]
            .iter()
            .all(|part| recipe.contains(part)),
        "{recipe}"
    );
    if has("python3") {
        let played = dir.json("play été/manifest.ron --max-rounds 3 --start-ms 60000 --move-ms 60000");
        assert_eq!((&played["names"], &played["faults"]), (&json!(["Every field"]), &json!([null])));
    }
}

#[test]
fn puzzle_boards_have_their_answers() {
    let dir = dir_with_fixtures();
    assert_eq!(dir.json("boxoff solve été/boxoff.txt")["moves"].as_array().unwrap().len(), 9);
    assert_eq!(dir.json("peg count été/peg.txt")["solutions"], "6816");
    assert_eq!(
        dir.json("virus solve été/virus.txt --grid square --solver optimal")["moves"].as_str().unwrap().len(),
        5
    );
    assert_eq!(dir.json("micro-robots validate été/micro-robots.txt")["connected"], 6_144);
}

#[test]
fn every_text_file_reads_alike_as_people_save_it() {
    let dir = dir_with_fixtures();
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (name, command) in TEXTS {
        let (file, results) = (format!("été/{name}"), |text: String| {
            Vec::from_iter(text.lines().map(|line| line.parse::<Value>().unwrap()))
        });
        let (clean, words) = (dir.read(&file), format!("{command} {file} --json"));
        let (expected, windows) = (results(dir.text(&words)), clean.replace('\n', " \t\r\n"));
        let mut saved = vec![
            windows.clone().into_bytes(),
            format!("\u{feff}\n{clean}\n\n").into_bytes(),
            utf16(&windows),
            clean.trim_end().into(),
        ];
        saved.extend((name.ends_with(".txt") && name != "virus.txt").then(|| clean.to_uppercase().into_bytes()));
        for (number, bytes) in saved.into_iter().enumerate() {
            dir.write(&file, bytes);
            assert_eq!(results(dir.text(&words)), expected, "{name}, variant {number}");
        }
        dir.write(&file, clean);
    }
}

#[test]
fn a_file_of_a_later_version_is_refused() {
    let dir = dir_with_fixtures();
    for (name, command) in [
        ("replay.json", "replay"),
        ("recipe.ron", "play"),
        ("scenario.ron", "play"),
        ("manifest.ron", "play"),
        ("peg.ron", "watch"),
    ] {
        dir.write(
            name,
            dir.read(&format!("été/{name}")).replacen("version: 1", "version: 2", 1).replacen(
                "\"version\":1",
                "\"version\":2",
                1,
            ),
        );
        dir.refuses(&format!("{command} {name}"), "version");
    }
}
