//! Blackboard: every file is called `Assignment_user_attempt_DATE_original.ext`, and each attempt has a receipt,
//! `Assignment_user_attempt_DATE.txt`. The word `attempt` is in the course's language.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::hand_in::{HandIn, Person, Sorted, file_name, is_number, name_of};
use crate::sources::source_text;

/// As in `2026-01-31-23-59-07`.
const DATE_LENGTH: usize = 19;

#[derive(Default)]
struct Attempt {
    receipt: String,
    /// Each with the rest of its name.
    files: Vec<(PathBuf, String)>,
}

pub fn sort(entries: &[PathBuf]) -> Sorted {
    let mut sorted = Sorted::default();
    // By `Assignment_user`, and then by date.
    let mut attempts: BTreeMap<String, BTreeMap<String, Attempt>> = BTreeMap::new();
    for entry in entries {
        let whole = name_of(entry);
        let Some((who, date, rest)) = split(&whole) else { continue };
        let attempt = attempts.entry(who.to_owned()).or_default().entry(date.to_owned()).or_default();
        match rest.strip_prefix('_') {
            Some(original) => attempt.files.push((entry.clone(), original.to_owned())),
            None => attempt.receipt = source_text(entry),
        }
        sorted.explained.push(entry.clone());
    }

    let assignment = common_start(attempts.keys());
    for (who, mut by_date) in attempts {
        let Some((_, Attempt { receipt, files })) = by_date.pop_last() else { continue };
        let user = &who[assignment..];
        let (name, id) = named_in(&receipt).filter(|(_, id)| who.ends_with(id)).unwrap_or((user, user));
        let part = |(entry, rest): (PathBuf, String)| {
            let name = file_name(original_name(&receipt, &name_of(&entry)).unwrap_or(&rest));
            (entry, name)
        };
        let person = Person { name: name.to_owned(), id: Some(id.to_owned()), late: None };
        sorted.hand_ins.push(HandIn { person, parts: files.into_iter().map(part).collect() });
    }
    sorted
}

/// Into `Assignment_user`, the date, and what follows that.
fn split(name: &str) -> Option<(&str, &str, &str)> {
    name.match_indices('_').find_map(|(at, _)| {
        let (date, rest) = name[at + 1..].split_at_checked(DATE_LENGTH)?;
        let is_a_date = date.split('-').count() == 6 && date.split('-').all(is_number);
        let (who, _attempt) = name[..at].rsplit_once('_')?;
        (is_a_date && who.contains('_') && (rest.starts_with('_') || rest == ".txt")).then_some((who, date, rest))
    })
}

/// The length of the `Assignment_` with which all these start. Both it and a user's name may have underscores.
fn common_start<'a>(mut names: impl Iterator<Item = &'a String> + Clone) -> usize {
    let Some(first) = names.next() else { return 0 };
    let starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts.into_iter().find(|start| names.clone().all(|name| name.starts_with(start))).map_or(0, str::len)
}

/// A receipt's first line is `Name: Full Name (user)`.
fn named_in(receipt: &str) -> Option<(&str, &str)> {
    let (_, value) = receipt.lines().next()?.split_once(':')?;
    let (name, user) = value.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim(), user))
}

/// Blackboard changes some letters in a file's name. The receipt has the original on the line before the new one.
fn original_name<'a>(receipt: &'a str, stored: &str) -> Option<&'a str> {
    let values: Vec<&str> = receipt.lines().filter_map(|line| Some(line.split_once(':')?.1.trim())).collect();
    values.array_windows().find_map(|[original, new]| (*new == stored && original.contains('.')).then_some(*original))
}
