//! The puzzles' commands.

use serde_json::{Value, json};

use crate::support::Desk;

fn json_lines(desk: &Desk, words: &str) -> Vec<Value> {
    desk.text(&format!("{words} --json")).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_board_of_a_file_gets_a_line() {
    let desk = Desk::new();
    desk.write("stones", "a.a\n\nab\nba\n");
    assert_eq!(
        json_lines(&desk, "boxoff solve stones"),
        [json!({"verdict": "solved", "moves": [[0, 0, 2, 0]]}), json!({"verdict": "unsolvable", "moves": []})]
    );

    desk.write("pegs", "-oo.\n\n# lost\no.o\n");
    let verdicts = json_lines(&desk, "peg solve pegs");
    assert_eq!(verdicts[0]["moves"], json!([[1, 0, 3, 0]]));
    assert_eq!(verdicts[1]["verdict"], "unsolvable");
    let counts = &json_lines(&desk, "peg count pegs")[0];
    assert_eq!(counts["positions"], 2);
    assert_eq!(counts["classes"], 2);
    assert_eq!(counts["solutions"], "1");

    desk.write("flood", "1221\n1112\n");
    assert_eq!(
        json_lines(&desk, "virus solve flood --grid square --size 2x2 --solver optimal"),
        [json!({"moves": "21", "optimal": true}), json!({"moves": "2", "optimal": true})]
    );
}

#[test]
fn dealt_boards_can_be_fed_back() {
    let desk = Desk::new();
    desk.write("stones", desk.text("boxoff deal --size 8x7 --colours 4 --count 3"));
    let solutions = json_lines(&desk, "boxoff solve stones --seconds 600");
    let verdicts: Vec<&Value> = solutions.iter().map(|line| &line["verdict"]).collect();
    assert_eq!(verdicts, ["solved"; 3]);

    desk.write("cells", desk.text("virus deal --size 6x6 --count 2"));
    assert_eq!(json_lines(&desk, "virus solve cells").len(), 2);
}

#[test]
fn a_survey_finds_that_a_third_of_the_smallest_boards_are_crossed() {
    let survey = Desk::new().json("boxoff survey --size 2x2 --colours 2 --count 600 --seed 1");
    let [low, high] = ["low", "high"].map(|end| survey["unsolvable"][end].as_f64().unwrap());
    assert!((low..high).contains(&(1.0 / 3.0)), "{survey}");
    assert!(high - low < 0.1, "{survey}");
}

#[test]
fn the_number_of_jobs_changes_no_result() {
    let desk = Desk::new();
    let commands = [
        "boxoff survey --size 6x4 --colours 4 --count 200 --seconds 600",
        "virus compare --size 8x8 --count 40 --solver random,blend",
        "virus anneal --size 8x8 --count 20 --steps 10",
        "micro-robots generate --size 4 --count 70",
        "micro-robots generate --size 4 --count 70 --systematic",
    ];
    for command in commands {
        let [alone, shared] = [1, 3].map(|jobs| json_lines(&desk, &format!("{command} --seed 1 --jobs {jobs}")));
        assert!(!alone.is_empty(), "{command}");
        assert_eq!(alone, shared, "{command}");
    }
}

#[test]
fn generated_boards_are_valid() {
    let desk = Desk::new();
    desk.write("boards", desk.text("micro-robots generate --size 4 --count 70 --seed 1 --json"));
    let verdicts = json_lines(&desk, "micro-robots validate boards");
    assert_eq!(verdicts.iter().filter(|line| line["valid"] == true).count(), 70);

    let too_small = desk.run("micro-robots generate --size 2 --json");
    assert_eq!(too_small.code, Some(0));
    assert_eq!(too_small.output, "");
    assert!(too_small.errors.contains("No 2 × 2 board is valid"));
}

#[test]
fn a_systematic_run_resumes() {
    let desk = Desk::new();
    let seven = json_lines(&desk, "micro-robots generate --size 4 --systematic --count 7");
    assert_eq!(seven.len(), 7);
    desk.write("first", desk.text("micro-robots generate --size 4 --systematic --count 3"));
    assert_eq!(json_lines(&desk, "micro-robots generate --after first --count 4"), seven[3..]);
}

#[test]
fn an_invalid_board_shows_its_flaw_and_has_no_path() {
    let desk = Desk::new();
    desk.write("board", "R1 G2\nG1 R2\n");
    assert_eq!(desk.json("micro-robots solve board r1 G1"), json!({"path": ["R1", "G1"]}));
    assert_eq!(desk.json("micro-robots solve board R1 R2"), json!({"path": null}));
    desk.refuses("micro-robots solve board R1 P6", "has no square P6");

    let verdict = desk.json("micro-robots validate board");
    assert_eq!(verdict["valid"], false);
    assert_eq!(verdict["connected"], 2_048);
    assert_eq!(verdict["failing"]["cut_off"], json!(["R1", "G1"]));
}

#[test]
fn a_graph_is_written_in_each_format_or_not_at_all() {
    let desk = Desk::new();
    assert_eq!(desk.json("peg graph triangle5")["nodes"].as_array().unwrap().len(), 3_016);
    assert!(desk.text("peg graph triangle4").starts_with("digraph"));
    desk.text("peg graph triangle4 --merge --out graph.SVG");
    assert!(desk.read("graph.SVG").starts_with("<svg"));

    desk.refuses("peg graph triangle6 --min-pegs 9 --out large.svg", "past the limit");
    assert!(!desk.path("large.svg").exists());
}

#[test]
fn fifteen_small_boards_become_solvable_in_the_centre_of_a_larger_one() {
    let boards = json_lines(&Desk::new(), "peg embed");
    let gains = |board: &&Value| board["alone"]["solvable"] == false && board["centre"]["solvable"] == true;
    assert_eq!(boards.iter().filter(gains).count(), 15);
}

#[test]
fn a_bad_board_is_refused_before_any_result() {
    let desk = Desk::new();
    desk.write("ragged.txt", "aa\n\naa\nb\n");
    for command in ["boxoff solve", "virus solve", "watch boxoff", "watch virus"] {
        desk.refuses(&format!("{command} ragged.txt"), "ragged.txt, line 4");
    }
    desk.refuses("watch ragged.txt", "which puzzle is it for?");
    desk.refuses("watch boxoff:7x7c3", "49 cells");
    desk.refuses("peg solve english --finish 0,0", "not a hole");
    desk.refuses("virus solve missing.txt", "missing.txt: cannot be read");
}
