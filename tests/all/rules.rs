//! Replay files, as `replay` opens them.

use serde_json::{Value, json};

use crate::support::{TestDir, project_file, utf16};

#[test]
fn a_case_is_printed_as_its_expected_state() {
    let dir = TestDir::new();
    let read = |ending: &str| std::fs::read_to_string(project_file(&format!("tests/rules/mixed-00.{ending}"))).unwrap();
    dir.write("case.json", read("json"));
    assert_eq!(dir.json("replay case.json"), read("expected.json").parse::<Value>().unwrap());
}

fn square() -> Value {
    json!({
        "format": "rectangles-replay",
        "version": 1,
        "unknown": [1],
        "rules": {
            "width": 5, "height": 5, "robots": 1, "collisions": "rivals", "vision": null,
            "stall_rounds": 20, "max_rounds": 100,
        },
        "seats": [{"name": "one", "place": [[1, 1]], "moves": ["EESSWWN"]}],
    })
}

#[test]
fn a_replay_opens_at_any_round_however_it_was_saved() {
    let dir = TestDir::new();
    let pretty = format!("{:#}", square()).replace('\n', "\r\n").replace("EESSWWN", "eesswwn");
    dir.write("utf8.json", format!("\u{feff}{pretty}"));
    dir.write("utf16.json", utf16(&pretty));

    assert_eq!(dir.json("replay utf8.json")["board"], json!([".....", ".aaa.", ".aAa.", ".aaa.", "....."]));
    assert_eq!(dir.json("replay utf16.json --round 2")["robots"], json!([[[3, 1]]]));
    dir.refuses("replay utf8.json --round 8", "round 8 is past the record");
}

#[test]
fn a_bad_replay_is_refused_by_its_name() {
    let dir = TestDir::new();
    dir.write("bad.json", "{\"format\":\n");
    for command in ["replay", "watch"] {
        dir.refuses(&format!("{command} bad.json"), "bad.json: not a replay: EOF while parsing a value at line 2");
    }
}
