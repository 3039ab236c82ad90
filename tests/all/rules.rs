//! The referee and the replay file, against the recorded cases in `tests/rules`.

use serde_json::{Value, json};

use crate::support::{TestDir, project_file, utf16};

#[test]
fn every_case_reaches_its_expected_state() {
    let dir = TestDir::new();
    let mut cases = 0;
    for entry in project_file("tests/rules").read_dir().unwrap() {
        let answer_file = entry.unwrap().path();
        let Some(name) = answer_file.to_str().unwrap().strip_suffix(".expected.json") else { continue };
        let expected: Value = serde_json::from_slice(&std::fs::read(&answer_file).unwrap()).unwrap();

        dir.write("case.json", std::fs::read(format!("{name}.json")).unwrap());
        assert_eq!(dir.json("replay case.json"), expected, "{name}");
        cases += 1;
    }
    assert_eq!(cases, 42);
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
fn a_bad_replay_is_refused_with_its_cause() {
    let dir = TestDir::new();
    for (pointer, value, reason) in [
        ("/version", json!(3), "version 3 is newer"),
        ("/format", json!("other"), "not a replay"),
        ("/rules/width", json!(100_000), "width must be from 3 to 2048, not 100000"),
        ("/rules/max_rounds", json!(3), "the moves run to round 7, but the game ends in round 3"),
        ("/rules/robots", json!(2), "seats[0].place is for 1 robot, but the rules give 2"),
        ("/rules/collisions", json!("all"), "expected `rivals` or `any` at line 1"),
        ("/seats", json!([]), "the number of players must be from 1 to 26"),
        ("/seats/0/place/0", json!([5, 0]), "seats[0].place[0] is off the 5 × 5 board"),
        ("/seats/0/moves/0", json!("EEX"), "seats[0].moves[0] has 'X' in round 3"),
    ] {
        let mut replay = square();
        *replay.pointer_mut(pointer).unwrap() = value;
        dir.write("bad.json", replay.to_string());
        dir.refuses("replay bad.json", reason);
    }

    let mut replay = square();
    replay["result"] = json!({"round": 7, "end": null, "scores": [2]});
    dir.write("bad.json", replay.to_string());
    dir.refuses("replay bad.json", "but the moves give round 7, end null, scores [1]");

    dir.write("bad.json", "{\"format\":\n");
    dir.refuses("watch bad.json", "bad.json: not a replay: EOF while parsing a value at line 2");
}
