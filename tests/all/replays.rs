//! Seeing what happened in a saved match: its events, its rounds and its pictures.

use std::fs::File;
use std::io::BufReader;

use serde_json::{Value, json};

use crate::support::TestDir;

/// A claims one cell in round 7. B claims two in round 9, and faults in round 11.
fn dir_with_match() -> TestDir {
    let rules = json!({
        "width": 12, "height": 5, "robots": 1, "collisions": "rivals", "vision": null, "stall_rounds": 20, "max_rounds": 12,
    });
    let fault = json!({"kind": "timeout", "round": 11, "message": "too slow"});
    let seats = json!([
        {"name": "ann", "place": [[1, 1]], "moves": ["EESSWWN....."]},
        {"name": "bob", "place": [[8, 1]], "moves": ["EEESSWWWN..."], "fault": fault},
    ]);
    let dir = TestDir::new();
    dir.write(
        "m.json",
        json!({"format": "rectangles-replay", "version": 1, "rules": rules, "seats": seats}).to_string(),
    );
    dir
}

/// The width, the height and the pixels.
fn picture(dir: &TestDir, name: &str) -> (u32, u32, Vec<u8>) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(dir.path(name)).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels)
}

#[test]
fn events_are_claims_changes_of_lead_faults_and_the_end() {
    let dir = dir_with_match();

    let events = dir.json_lines("replay m.json --events");

    let outline: Value = events.iter().map(|event| json!([event["round"], event["event"], event["seats"]])).collect();
    let expected = json!([
        [7, "claim", null],
        [7, "lead", [0]],
        [9, "claim", null],
        [9, "lead", [1]],
        [11, "fault", null],
        [11, "lead", [0]],
        [11, "decided", null],
        [12, "end", null],
    ]);
    assert_eq!(outline, expected);
    let claim = json!({
        "event": "claim", "round": 9, "seat": 1, "name": "bob", "rect": [[8, 1], [11, 3]], "cells": 2, "scores": [1, 2],
    });
    assert_eq!(events[2], claim);
    let text = dir.text("replay m.json --events");
    assert!(
        ["8,1..11,3", "A took the lead for good in round 11.", "too slow"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn events_can_be_narrowed_to_some_rounds_and_cells() {
    let dir = dir_with_match();
    let claims_of = |flags: &str| -> Vec<Value> {
        let events = dir.json_lines(&format!("replay m.json --events {flags}"));
        events.iter().filter(|event| event["event"] == "claim").map(|event| event["name"].clone()).collect()
    };
    assert_eq!(claims_of("--round 8.."), ["bob"]);
    assert_eq!(claims_of("--round 8"), ["ann"]);
    assert_eq!(claims_of("--crop 0,0..5,4"), ["ann"]);
}

#[test]
fn a_round_is_printed_with_coordinates_and_robots() {
    let text = dir_with_match().text("replay m.json --round 9 --crop 7,1..99,3");
    let expected = "Round 9: A 1, B 2\n    10\n  78901\n1 .bbbb\n2 .0BBb B0@8\n3 .bbbb\n";
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn a_range_gives_each_round_as_it_is_alone() {
    let dir = dir_with_match();
    let alone = |round: u32| dir.json(&format!("replay m.json --round {round}"));
    assert_eq!(dir.json_lines("replay m.json --round 6..8"), [6, 7, 8].map(alone));
    assert_eq!(dir.json_lines("replay m.json --round 1..99 --every 5"), [1, 6, 11, 12].map(alone));
    assert_eq!(dir.json("replay m.json --crop 3,3..1,1")["board"], json!(["aaa", "aAa", "aaa"]));
}

#[test]
fn bad_rounds_crops_and_seats_are_refused() {
    let dir = dir_with_match();
    dir.refuses("replay m.json --round 13..", "round 13 is past the record");
    dir.refuses("replay m.json --round 5..2", "ends before it starts");
    dir.refuses("replay m.json --round 2-5", "such as 40..60");
    dir.refuses("replay m.json --crop 1,1,3,3", "two opposite corners");
    dir.refuses("replay m.json --crop 12,0..20,4", "off the board, which is 0,0..11,4");
    dir.refuses("replay m.json --png b.png --marks C", "the seat of --marks");
    dir.refuses("replay m.json --sheet s.png --every 1 --pixels 8000", "too large");
    assert!(!dir.path("b.png").exists() && !dir.path("s.png").exists());
}

#[test]
fn marks_are_drawn_only_for_the_seat_and_the_cells_that_are_asked_for() {
    let dir = dir_with_match();
    let mut replay: Value = dir.read("m.json").parse().unwrap();
    let far_line = json!({"line": [[2, 0], [2, 2_000_000_000]]});
    replay["seats"][0]["diary"] = json!({"marks": [[1, [{"rect": [[1, 1], [3, 3]]}, far_line]]]});
    dir.write("m.json", replay.to_string());
    let drawn = |flags: &str| {
        dir.text(&format!("replay m.json --round 2 --png b.png --pixels 240 {flags}"));
        picture(&dir, "b.png")
    };

    assert!(drawn("--marks A") != drawn(""));
    assert!(drawn("--marks B") == drawn(""));
    assert!(drawn("--marks A --crop 6,0..11,4") == drawn("--crop 6,0..11,4"));
    assert!(drawn("--numbers --crop 6,0..11,4") != drawn("--crop 6,0..11,4"));
}

#[test]
fn a_sheet_holds_the_pictures_of_its_rounds() {
    const GAP: u32 = 12;
    let dir = dir_with_match();
    dir.text("replay m.json --round 3..9 --every 2 --sheet sheet.png --png last.png --pixels 240 --numbers");

    let (sheet_width, sheet_height, sheet) = picture(&dir, "sheet.png");
    let (width, height, last) = picture(&dir, "last.png");

    assert_eq!((sheet_width, sheet_height), (2 * width + 3 * GAP, 2 * height + 3 * GAP));
    let rows = sheet.chunks(sheet_width as usize).skip((height + 2 * GAP) as usize).take(height as usize);
    let fourth: Vec<u8> = rows.flat_map(|row| &row[(width + 2 * GAP) as usize..][..width as usize]).copied().collect();
    assert!(fourth == last);
}

#[test]
fn marks_are_listed_as_text_and_as_json() {
    let dir = TestDir::new();
    dir.text("play idle localized --size 20 --robots 2 --seed 1 --replay m.json");

    let marks = dir.json("replay m.json --round 3 --marks B")["marks"].clone();
    let text = dir.text("replay m.json --round 3 --marks B");

    let [from, to] = [0, 1].map(|corner| format!("{},{}", marks[0]["rect"][corner][0], marks[0]["rect"][corner][1]));
    assert!(marks[0]["seat"] == 1 && text.contains(&format!("B0 marks rectangle {from}..{to}")), "{marks}\n{text}");
    assert!(dir.json("replay m.json --round 3").get("marks").is_none());
}
