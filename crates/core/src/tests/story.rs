use serde_json::json;

use crate::{Cut, Pos, Record, Rect, Story};

/// Ann walks round a square from (1, 1). Each string is one robot's moves.
fn story(ann: &str, bob_from: [i32; 2], bob: &str, wet: u32) -> Story {
    let rules = json!({"width": 12, "height": 12, "robots": 1, "collisions": "rivals", "wet": wet, "stall_rounds": 99, "max_rounds": 99});
    let seat = |name, place, moves: &str| json!({"name": name, "place": [place], "moves": [format!("{moves:.<60}")]});
    let seats = [seat("Ann", [1, 1], ann), seat("Bob", bob_from, bob)];
    let replay = json!({"format": "rectangles-replay", "version": 2, "rules": rules, "seats": seats});
    let record = Record::from_json(&replay.to_string()).unwrap();
    Story::new(&record, &record.events(), &record.names)
}

const SQUARE: &str = "EEEEESSSSSWWWWWNNNN";

#[test]
fn a_cut_says_where_when_by_whom_and_what_was_lost() {
    let square = Rect::new(Pos::new(1, 1), Pos::new(6, 6));
    for (from, step, at) in
        [([3, 0], "SN", [3, 1]), ([7, 4], "WE", [6, 4]), ([6, 7], "NS", [6, 6]), ([0, 5], "EW", [1, 5])]
    {
        let story = story(SQUARE, from, &format!("{:.<17}{step}", ""), 0);

        assert_eq!(story.cuts, [Cut { round: 18, seat: 0, rect: square, cells: 16, at: at.into(), by: 1, robot: 0 }]);
        assert_eq!((story.captions[0].round, &*story.captions[0].text), (18, "Bob cuts Ann's rectangle of 16 cells"));
        assert_eq!(story.turning_points, story.captions);
    }
}

#[test]
fn crossing_early_or_on_wet_paint_is_no_cut() {
    assert_eq!(story(SQUARE, [3, 0], "........SN", 0).cuts, []);
    assert_eq!(story(SQUARE, [3, 0], &format!("{:.<17}SN", ""), 30).cuts, []);
}

#[test]
fn a_rectangle_that_is_mended_turns_nothing() {
    let story = story(&format!("{SQUARE}NEE"), [3, 0], &format!("{:.<17}SN", ""), 0);
    let texts: Vec<&str> = story.turning_points.iter().map(|moment| &*moment.text).collect();
    assert_eq!((story.cuts.len(), texts), (1, vec!["Ann closes a rectangle of 16 cells", "Ann takes the lead"]));
}

#[test]
fn a_follower_is_named() {
    let path = "EEEEEEESSSSSSSWWWWWWWNNNNNN";
    let story = story(path, [0, 1], &format!("E{path}"), 0);
    let text = "Bob starts to paint over Ann's trails, and spoils 100% of them in all";
    assert!(
        story.turning_points.iter().any(|moment| (moment.round, &*moment.text) == (1, text)),
        "{:?}",
        story.turning_points
    );
}
