//! Gradescope: a folder `submission_N` for each submission, and `submission_metadata.yml`, which says whose each is.
//! Every member of a group gets the group's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use yaml_rust2::parser::{Event, Parser};

use super::hand_in::{Person, Sorted, name_of};

const METADATA: &str = "submission_metadata.yml";
/// It has every autograder's output for every attempt.
const MAX_METADATA_BYTES: u64 = 256 << 20;

/// A submitter's `name`, `sid` and `email`.
type Fields = BTreeMap<String, String>;

pub fn sort(entries: &[PathBuf]) -> rectangles_base::Result<Sorted> {
    let mut sorted = Sorted::default();
    let Some(metadata) = entries.iter().find(|entry| entry.ends_with(METADATA)) else { return Ok(sorted) };
    let text = rectangles_base::read_text(metadata, MAX_METADATA_BYTES)?;
    let mut submitters =
        read_submitters(&text).map_err(|cause| rectangles_base::Error::in_file(Path::new(METADATA), cause))?;
    for entry in entries {
        if let Some(number) = number_of(&name_of(entry)) {
            submitters.entry(number).or_default();
            sorted.explained.push(entry.clone());
        }
    }

    // A later submission has a higher number, and takes the place of an earlier one.
    for (number, group) in submitters {
        let name = format!("submission_{number}");
        let folder = metadata.with_file_name(&name);
        let parts = Vec::from_iter(folder.is_dir().then(|| (folder, PathBuf::new())));
        let mut people: Vec<Person> = group.iter().map(|fields| person_of(fields, &name)).collect();
        if people.is_empty() {
            people.push(Person { name, ..Person::default() });
        }
        for person in people {
            sorted.of(person).parts.clone_from(&parts);
        }
    }
    sorted.explained.push(metadata.clone());
    Ok(sorted)
}

fn number_of(name: &str) -> Option<u64> {
    name.strip_prefix("submission_")?.parse().ok()
}

fn person_of(fields: &Fields, submission: &str) -> Person {
    let first_of = |keys: [&str; 2]| {
        keys.iter().filter_map(|key| fields.get(*key)).find(|value| !["", "~"].contains(&value.as_str())).cloned()
    };
    let name = first_of(["name", "email"]).unwrap_or_else(|| submission.to_owned());
    Person { name, id: first_of(["sid", "email"]), late: None }
}

/// By the submission's number. It reads events and builds no tree, so ids keep their zeros and aliases cost nothing.
fn read_submitters(text: &str) -> Result<BTreeMap<u64, Vec<Fields>>, String> {
    /// A list or a map that is open. A map has its last key until that has got its value.
    struct Open {
        is_map: bool,
        key: Option<String>,
    }
    let mut submitters: BTreeMap<u64, Vec<Fields>> = BTreeMap::new();
    let mut open: Vec<Open> = Vec::new();
    let mut parser = Parser::new_from_str(text);
    loop {
        let (event, _) = parser.next_token().map_err(|error| error.to_string())?;
        let group = match &open[..] {
            [Open { key: Some(submission), .. }, Open { key: Some(field), .. }, ..] if field == "submitters" => {
                number_of(submission).map(|number| submitters.entry(number).or_default())
            }
            _ => None,
        };
        let depth = open.len();
        match (event, open.last_mut()) {
            (Event::StreamEnd, _) => return Ok(submitters),
            (Event::MappingStart(..), _) => {
                if let Some(group) = group.filter(|_| depth == 3) {
                    group.push(Fields::new());
                }
                open.push(Open { is_map: true, key: None });
            }
            (Event::SequenceStart(..), _) => open.push(Open { is_map: false, key: None }),
            (Event::MappingEnd | Event::SequenceEnd, _) => {
                open.pop();
                if let Some(outer) = open.last_mut() {
                    outer.key = None;
                }
            }
            // Ruby writes a key as `:name`.
            (Event::Scalar(key, ..), Some(inner @ Open { is_map: true, key: None })) => {
                inner.key = Some(key.trim_start_matches(':').to_owned());
            }
            (Event::Scalar(value, ..), Some(inner)) => {
                let person = group.filter(|_| depth == 4).and_then(|group| group.last_mut());
                if let (Some(key), Some(person)) = (inner.key.take(), person) {
                    person.insert(key, value);
                }
            }
            (Event::Alias(_), Some(inner)) => inner.key = None,
            _ => {}
        }
    }
}

#[test]
fn submitters_are_found_among_all_else_and_nothing_panics() {
    let text = "---\nsubmission_7:\n  :results: &a\n    :name: a test\n  :submitters:\n  - :name: Zoë O'Hara\n    \
        :sid: 0012\n  - :email: b@example.org\n    :sid: \n  :history:\n  - :submitters: *a\n    :name: old\n";
    let people: Vec<Person> = read_submitters(text).unwrap()[&7].iter().map(|fields| person_of(fields, "")).collect();
    let named = |name: &str, id: &str| Person { name: name.into(), id: Some(id.into()), late: None };
    assert_eq!(people, [named("Zoë O'Hara", "0012"), named("b@example.org", "b@example.org")]);

    for (end, _) in text.char_indices() {
        assert!(read_submitters(&text[..end]).map_or(true, |submitters| submitters.len() <= 1));
    }
}
