//! The puzzles' commands.

use serde_json::{Value, json};

use crate::support::TestDir;

fn json_lines(dir: &TestDir, words: &str) -> Vec<Value> {
    dir.text(&format!("{words} --json")).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_board_of_a_file_gets_a_line() {
    let dir = TestDir::new();
    dir.write("stones", "a.a\n\nab\nba\n");
    let row = json!({"width": 3, "height": 1, "stones": 2, "colours": 1});
    let crossed = json!({"width": 2, "height": 2, "stones": 4, "colours": 2});
    assert_eq!(
        json_lines(&dir, "boxoff solve stones"),
        [
            json!({"verdict": "solved", "moves": [[0, 0, 2, 0]], "read": row}),
            json!({"verdict": "unsolvable", "moves": [], "read": crossed})
        ]
    );

    dir.write("pegs", "-oo.\n\n# lost\no.o\n");
    let verdicts = json_lines(&dir, "peg solve pegs");
    assert_eq!(verdicts[0]["moves"], json!([[1, 0, 3, 0]]));
    assert_eq!(verdicts[1]["verdict"], "unsolvable");
    let counts = &json_lines(&dir, "peg count pegs")[0];
    assert_eq!(counts["positions"], 2);
    assert_eq!(counts["classes"], 2);
    assert_eq!(counts["solutions"], "1");
    let classes_alone = &json_lines(&dir, "peg count pegs --winning --no-solutions")[0];
    assert_eq!(classes_alone["winning_classes"], 2);
    assert_eq!(classes_alone.get("solutions"), None);

    dir.write("flood", "1221\n1112\n");
    let read = json!({"width": 2, "height": 2, "grid": "square", "start": "top left", "colours": 2});
    assert_eq!(
        json_lines(&dir, "virus solve flood --grid square --size 2x2 --solver optimal"),
        [json!({"moves": "21", "optimal": true, "read": read}), json!({"moves": "2", "optimal": true, "read": read})]
    );
}

#[test]
fn dealt_boards_can_be_fed_back() {
    let dir = TestDir::new();
    dir.write("stones", dir.text("boxoff deal --size 8x7 --colours 4 --count 3"));
    let solutions = json_lines(&dir, "boxoff solve stones --seconds 600");
    let verdicts: Vec<&Value> = solutions.iter().map(|line| &line["verdict"]).collect();
    assert_eq!(verdicts, ["solved"; 3]);

    dir.write("cells", dir.text("virus deal --size 6x6 --count 2"));
    assert_eq!(json_lines(&dir, "virus solve cells").len(), 2);
}

#[test]
fn a_dealt_virus_board_is_solved_on_its_own_grid_unless_a_flag_says_otherwise() {
    let dir = TestDir::new();
    let flood_it = dir.json("virus solve virus-flood-it --solver optimal --seconds 600");
    assert_eq!(flood_it["moves"].as_str().unwrap().len(), 19);

    for format in ["", "--json"] {
        dir.write("board", dir.text(&format!("virus deal --grid square --centre --size 5x5 --seed 1 {format}")));
        for (flags, start) in [("", "centre"), ("--grid square", "centre"), ("--grid hex", "bottom left")] {
            assert_eq!(dir.json(&format!("virus solve board {flags}"))["read"]["start"], start, "{flags} {format}");
        }
    }
}

#[test]
fn an_answer_says_what_was_read_and_how() {
    let dir = TestDir::new();
    dir.write("numbers", "2 2 12\n10 1\n1 12\n");
    let virus = dir.run("virus solve numbers --solver optimal");
    assert_eq!(
        virus.output,
        "Read 2 × 2 squares in 3 colours, from the top left, with a for 10, c for 12.\n2 moves, the fewest possible: 1c\n"
    );
    assert!(virus.errors.contains("numbers: the line above a board is its size"), "{}", virus.errors);
    let read = &dir.json("virus solve numbers")["read"];
    assert_eq!(read["names"], json!({"a": "10", "c": "12"}));
    assert_eq!(read["notes"], json!(["the line above a board is its size, not a row"]));

    dir.write("triangle", "    O\n   X X\n  X X X\n X X X X\nX X X X X\n");
    let counts = dir.json("peg count triangle");
    assert_eq!(counts["solutions"], "29760");
    assert_eq!(counts["read"]["grid"], "triangular");
    assert_eq!(counts["read"]["pegs"], 14);
    let peg = dir.run("peg solve triangle");
    assert!(peg.output.starts_with("Read 14 pegs in 15 holes on a triangular grid of 5 × 5, to finish anywhere.\n"));
    assert!(peg.errors.contains("x is a peg, o is an empty hole"), "{}", peg.errors);
}

#[test]
fn a_survey_finds_that_a_third_of_the_smallest_boards_are_crossed() {
    let survey = TestDir::new().json("boxoff survey --size 2x2 --colours 2 --count 600 --seed 1");
    let [low, high] = ["low", "high"].map(|end| survey["unsolvable"][end].as_f64().unwrap());
    assert!((low..high).contains(&(1.0 / 3.0)), "{survey}");
    assert!(high - low < 0.1, "{survey}");
}

#[test]
fn the_number_of_jobs_changes_no_result() {
    let dir = TestDir::new();
    let commands = [
        "boxoff survey --size 6x4 --colours 4 --count 200 --seconds 600",
        "virus compare --size 8x8 --count 40 --solver random,blend",
        "virus anneal --size 8x8 --count 20 --steps 10",
        "micro-robots generate --size 4 --count 70",
        "micro-robots generate --size 4 --count 70 --systematic",
    ];
    for command in commands {
        let [alone, shared] = [1, 3].map(|jobs| json_lines(&dir, &format!("{command} --seed 1 --jobs {jobs}")));
        assert!(!alone.is_empty(), "{command}");
        assert_eq!(alone, shared, "{command}");
    }
}

#[test]
fn generated_boards_are_valid() {
    let dir = TestDir::new();
    dir.write("boards", dir.text("micro-robots generate --size 4 --count 70 --seed 1 --json"));
    let verdicts = json_lines(&dir, "micro-robots validate boards");
    assert_eq!(verdicts.iter().filter(|line| line["valid"] == true).count(), 70);

    let too_small = dir.run("micro-robots generate --size 2 --json");
    assert_eq!(too_small.code, Some(0));
    assert_eq!(too_small.output, "");
    assert!(too_small.errors.contains("No 2 × 2 board is valid"));
}

#[test]
fn a_systematic_run_resumes() {
    let dir = TestDir::new();
    let seven = json_lines(&dir, "micro-robots generate --size 4 --systematic --count 7");
    assert_eq!(seven.len(), 7);
    dir.write("first", dir.text("micro-robots generate --size 4 --systematic --count 3"));
    assert_eq!(json_lines(&dir, "micro-robots generate --after first --count 4"), seven[3..]);
}

#[test]
fn an_invalid_board_shows_its_flaw_and_has_no_path() {
    let dir = TestDir::new();
    dir.write("board", "R1 G2\nG1 R2\n");
    let read = json!({"width": 2, "height": 2, "colours": 2});
    assert_eq!(dir.json("micro-robots solve board r1 G1"), json!({"path": ["R1", "G1"], "read": read}));
    assert_eq!(dir.json("micro-robots solve board R1 R2"), json!({"path": null, "read": read}));
    dir.refuses("micro-robots solve board R1 P6", "has no square P6");

    let verdict = dir.json("micro-robots validate board");
    assert_eq!(verdict["valid"], false);
    assert_eq!(verdict["connected"], 2_048);
    assert_eq!(verdict["failing"]["cut_off"], json!(["R1", "G1"]));
}

#[test]
fn a_graph_is_written_in_each_format_or_not_at_all() {
    let dir = TestDir::new();
    assert_eq!(dir.json("peg graph triangle5")["nodes"].as_array().unwrap().len(), 3_016);
    assert!(dir.text("peg graph triangle4").starts_with("digraph"));
    dir.text("peg graph triangle4 --merge --out graph.SVG");
    assert!(dir.read("graph.SVG").starts_with("<svg"));

    dir.refuses("peg graph triangle6 --min-pegs 9 --out large.svg", "past the limit");
    assert!(!dir.path("large.svg").exists());
}

#[test]
fn fifteen_small_boards_become_solvable_in_the_centre_of_a_larger_one() {
    let boards = json_lines(&TestDir::new(), "peg embed");
    let gains = |board: &&Value| board["alone"]["solvable"] == false && board["centre"]["solvable"] == true;
    assert_eq!(boards.iter().filter(gains).count(), 15);
}

#[test]
fn a_bad_board_is_refused_before_any_result() {
    let dir = TestDir::new();
    dir.write("ragged.txt", "aa\n\naa\nb\n");
    for command in ["boxoff solve", "virus solve", "watch boxoff", "watch virus"] {
        dir.refuses(&format!("{command} ragged.txt"), "ragged.txt, line 4");
    }
    dir.refuses("watch ragged.txt", "which puzzle is it for?");
    dir.refuses("watch boxoff:7x7c3", "49 cells");
    dir.refuses("peg solve english --finish 0,0", "not a hole");
    dir.refuses("virus solve missing.txt", "missing.txt: cannot be read");
}
