//! The referee and the replay file, against the recorded cases in `tests/rules`.

use serde_json::{Value, json};

use crate::fuzzer::project_file;
use crate::{EventKind, Pos, Record};

#[test]
fn every_case_reaches_its_expected_state_and_its_claims_add_up() {
    let mut cases = 0;
    for entry in project_file("tests/rules").read_dir().unwrap() {
        let answer_file = entry.unwrap().path();
        let Some(name) = answer_file.to_str().unwrap().strip_suffix(".expected.json") else { continue };
        let expected: Value = serde_json::from_slice(&std::fs::read(&answer_file).unwrap()).unwrap();
        let record = Record::load(format!("{name}.json").as_ref()).unwrap();

        let game = record.game_at(record.rounds());
        let row = |y| String::from_iter((0..record.rules.width).map(|x| game.board().at(Pos::new(x, y)).letter()));
        let state = json!({
            "round": game.round(),
            "end": game.end(),
            "scores": game.scores(),
            "board": Vec::from_iter((0..record.rules.height).map(row)),
            "robots": Vec::from_iter(game.robots().chunks(record.rules.robots)),
        });
        assert_eq!(state, expected, "{name}");

        let mut scores = vec![0; record.names.len()];
        for event in record.events() {
            if let EventKind::Claim(claim) = event.kind {
                scores[claim.seat] += claim.cells;
            }
        }
        assert_eq!(scores, game.scores(), "{name}");
        cases += 1;
    }
    assert_eq!(cases, 42);
}

#[test]
fn a_bad_replay_is_refused_with_its_cause() {
    let square = || {
        json!({
            "format": "rectangles-replay",
            "version": 1,
            "result": null,
            "rules": {
                "width": 5, "height": 5, "robots": 1, "collisions": "rivals", "vision": null,
                "stall_rounds": 20, "max_rounds": 100,
            },
            "seats": [{"name": "one", "place": [[1, 1]], "moves": ["EESSWWN"]}],
        })
    };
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
        (
            "/result",
            json!({"round": 7, "end": null, "scores": [2]}),
            "but the moves give round 7, end null, scores [1]",
        ),
    ] {
        let mut replay = square();
        *replay.pointer_mut(pointer).unwrap() = value;
        let cause = Record::from_json(&replay.to_string()).unwrap_err();
        assert!(cause.contains(reason), "{cause}");
    }
}
