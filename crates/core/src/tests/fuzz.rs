use crate::fuzzer::{fixture, fuzz, project_file};
use crate::protocol::{Reply, write_transcript};
use crate::{Record, Rules, Story};

#[test]
fn replays() {
    fuzz(
        &[fixture("replay.json"), std::fs::read_to_string(project_file("tests/rules/mixed-00.json")).unwrap()],
        |text| {
            let used = |record: Record| {
                for log in &record.logs {
                    log.statuses_at(9, record.rules.robots);
                    log.marks_at(9);
                }
                Story::new(&record, &record.events(), &record.names);
                write_transcript(&record, 0, record.rounds(), &mut Vec::new())
            };
            Record::from_json(text).map(used).is_ok()
        },
    );
}

#[test]
fn replies() {
    let rules = Rules::default().with_robots(2);
    fuzz(
        &[
            r#"{"place": [[1, 2], [3, 4]], "moves": "N.", "marks": [{"robot": 1, "rect": [[0, 0], [5, 5]], "label": "x"}]}"#,
        ],
        |text| {
            Reply::parse(text.as_bytes()).is_ok_and(|reply| {
                reply.places(&rules).is_ok() & reply.moves(&rules).is_ok() & !reply.marks().is_empty()
            })
        },
    );
}
