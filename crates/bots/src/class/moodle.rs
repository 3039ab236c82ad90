//! Moodle: a folder `Full Name_ID_assignsubmission_file` for each person, or else that prefix on each of their files.

use std::path::PathBuf;

use super::hand_in::{Person, Sorted, file_name, is_number, name_of};

pub fn sort(entries: &[PathBuf]) -> Sorted {
    let mut sorted = Sorted::default();
    for entry in entries {
        let whole = name_of(entry);
        let Some((who, rest)) = whole.split_once("_assignsubmission_") else { continue };
        // A team with no group has no number.
        let (name, id) = match who.rsplit_once('_') {
            Some((name, id)) if is_number(id) => (name, Some(id.to_owned())),
            _ => (who, None),
        };
        // The first word is the kind of submission, such as `file` or `onlinetext`.
        let original = rest.split_once('_').map(|(_, original)| original).filter(|original| !original.is_empty());
        let in_the_copy = if entry.is_dir() {
            original.map(file_name).unwrap_or_default()
        } else {
            file_name(original.unwrap_or(rest))
        };

        sorted.of(Person { name: name.to_owned(), id, late: None }).parts.push((entry.clone(), in_the_copy));
        sorted.explained.push(entry.clone());
    }
    sorted
}
