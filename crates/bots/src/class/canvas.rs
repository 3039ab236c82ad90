//! Canvas: every file is called `name_[LATE_]userid_fileid_original.ext`. When a person uploads a name again, Canvas
//! adds `-1`, `-2` and so on to it.

use std::path::{Path, PathBuf};

use super::hand_in::{Person, Sorted, file_name, is_number, name_of};
use crate::sources::{is_code, source_text};

struct Upload<'a> {
    entry: &'a PathBuf,
    person: Person,
    /// Later uploads have higher ones.
    number: u64,
    original: String,
}

pub fn sort(entries: &[PathBuf]) -> Sorted {
    let mut uploads: Vec<Upload> = entries.iter().filter_map(parse).collect();
    uploads.sort_by_key(|upload| upload.number);

    let mut sorted = Sorted::default();
    for upload in &uploads {
        let mut own_code = uploads.iter().filter(|other| other.person.id == upload.person.id && is_code(other.entry));
        // The author's own name for a file may end in a number too, and then their code has it.
        let stem = Path::new(&upload.original).file_stem().unwrap_or_default().to_string_lossy();
        let renamed = without_number(&upload.original)
            .filter(|_| !own_code.any(|other| source_text(other.entry).contains(&*stem)));
        let name = file_name(renamed.as_ref().unwrap_or(&upload.original));

        let hand_in = sorted.of(upload.person.clone());
        hand_in.person.late = upload.person.late;
        hand_in.parts.retain(|(_, earlier)| *earlier != name);
        hand_in.parts.push((upload.entry.clone(), name));
        sorted.explained.push(upload.entry.clone());
    }
    sorted
}

fn parse(entry: &PathBuf) -> Option<Upload<'_>> {
    let whole = name_of(entry);
    let words: Vec<&str> = whole.split('_').collect();
    let is_the_user = |at: usize| {
        let is_an_id = is_number(words[at]) || words[at - 1] == "anon";
        match &words[at + 1..] {
            ["text.html" | "link.html"] => is_an_id,
            [file, _, ..] => is_an_id && is_number(file),
            _ => false,
        }
    };
    let user = (1..words.len()).find(|&at| is_the_user(at))?;

    let name: Vec<&str> = words[..user].iter().copied().filter(|&word| word != "LATE").collect();
    let late = Some(name.len() < user);
    let id = words[user];
    let name = if name == ["anon"] || name.is_empty() { format!("anon {id}") } else { name.join("_") };
    let number = words[user + 1].parse().ok();
    let original = words[user + 1 + usize::from(number.is_some())..].join("_");
    Some(Upload {
        entry,
        person: Person { name, id: Some(id.to_owned()), late },
        number: number.unwrap_or(0),
        original,
    })
}

/// `bot-1.py` was `bot.py`, and `bot-2.tar.gz` or `bot.tar-2.gz` was `bot.tar.gz`.
fn without_number(original: &str) -> Option<String> {
    let (before, after) = original.rsplit_once('-')?;
    let (number, ending) = after.split_at(after.find('.').unwrap_or(after.len()));
    (is_number(number) && number.len() < 4 && !before.is_empty()).then(|| format!("{before}{ending}"))
}
