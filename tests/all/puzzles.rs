//! The puzzles' commands.

use serde_json::{Value, json};

use crate::support::Desk;

fn lines(desk: &Desk, words: &str) -> Vec<Value> {
    desk.text(&format!("{words} --json")).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_board_of_a_file_gets_a_line() {
    let desk = Desk::new();
    desk.write("stones", "a.a\n\nab\nba\n").write("pegs", "-oo.\n\n# lost\no.o\n").write("flood", "1221\n1112\n");
    assert_eq!(
        lines(&desk, "boxoff solve stones"),
        [json!({"verdict": "solved", "moves": [[0, 0, 2, 0]]}), json!({"verdict": "unsolvable", "moves": []})]
    );
    let pegs = lines(&desk, "peg solve pegs");
    assert_eq!((&pegs[0]["moves"], &pegs[1]["verdict"]), (&json!([[1, 0, 3, 0]]), &json!("unsolvable")));
    let counts = &lines(&desk, "peg count pegs")[0];
    assert_eq!(json!([counts["positions"], counts["classes"], counts["solutions"]]), json!([2, 2, "1"]));
    assert_eq!(
        lines(&desk, "virus solve flood --grid square --size 2x2 --solver optimal"),
        [json!({"moves": "21", "optimal": true}), json!({"moves": "2", "optimal": true})]
    );
}

#[test]
fn dealt_boards_can_be_fed_back() {
    let desk = Desk::new();
    desk.write("stones", desk.text("boxoff deal --size 8x7 --colours 4 --count 3"))
        .write("cells", desk.text("virus deal --size 6x6 --count 2"));
    assert_eq!(
        Vec::from_iter(lines(&desk, "boxoff solve stones --seconds 600").iter().map(|line| line["verdict"].clone())),
        ["solved"; 3]
    );
    assert_eq!(lines(&desk, "virus solve cells").len(), 2);
    let survey = desk.json("boxoff survey --size 2x2 --colours 2 --count 600 --seed 1");
    assert!(
        survey["unsolvable"]["low"].as_f64() < Some(1.0 / 3.0)
            && survey["unsolvable"]["high"].as_f64() > Some(1.0 / 3.0)
    );
}

#[test]
fn generated_boards_are_valid_whatever_the_jobs_and_a_systematic_run_resumes() {
    let desk = Desk::new();
    let boards = desk.text("micro-robots generate --size 4 --count 70 --seed 1 --jobs 1 --json");
    assert_eq!(boards, desk.text("micro-robots generate --size 4 --count 70 --seed 1 --jobs 3 --json"));
    desk.write("boards", boards);
    assert_eq!(lines(&desk, "micro-robots validate boards").iter().filter(|line| line["valid"] == true).count(), 70);
    desk.write("first", desk.text("micro-robots generate --size 4 --systematic --count 3"));
    assert_eq!(
        lines(&desk, "micro-robots generate --after first --count 4"),
        lines(&desk, "micro-robots generate --size 4 --systematic --count 7")[3..]
    );
    let none = desk.run("micro-robots generate --size 2 --json");
    assert!(none.code == Some(0) && none.output.is_empty() && none.errors.contains("No 2 × 2 board is valid"));
}

#[test]
fn an_invalid_board_shows_its_flaw_and_has_no_path() {
    let desk = Desk::new();
    desk.write("board", "R1 G2\nG1 R2\n");
    assert_eq!(desk.json("micro-robots solve board r1 G1"), json!({"path": ["R1", "G1"]}));
    assert_eq!(desk.json("micro-robots solve board R1 R2"), json!({"path": null}));
    let verdict = desk.json("micro-robots validate board");
    assert_eq!(
        json!([verdict["valid"], verdict["connected"], verdict["failing"]["cut_off"]]),
        json!([false, 2_048, ["R1", "G1"]])
    );
    desk.refuses("micro-robots solve board R1 P6", "has no square P6");
}

#[test]
fn a_graph_is_written_in_each_format_or_not_at_all() {
    let desk = Desk::new();
    let graph = desk.json("peg graph triangle5");
    assert_eq!(graph["nodes"].as_array().unwrap().len(), 3_016);
    desk.text("peg graph triangle4 --merge --out graph.SVG");
    assert!(desk.read("graph.SVG").starts_with("<svg") && desk.text("peg graph triangle4").starts_with("digraph"));
    desk.refuses("peg graph triangle6 --min-pegs 9 --out large.svg", "past the limit");
    assert!(!desk.path("large.svg").exists());
    let gained = lines(&desk, "peg embed")
        .into_iter()
        .filter(|line| line["alone"]["solvable"] == false && line["centre"]["solvable"] == true);
    assert_eq!(gained.count(), 15);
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
