//! What one person handed in to a course system.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::submission::Part;

/// As the course system knows them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Person {
    #[serde(skip)]
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// `None` if the system does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<bool>,
}

/// The files of their latest attempt.
pub struct HandIn {
    pub person: Person,
    pub parts: Vec<Part>,
}

/// What one system's layout makes of the entries of a folder.
#[derive(Default)]
pub struct Sorted {
    pub hand_ins: Vec<HandIn>,
    /// The entries that it explains: files of any attempt, receipts and metadata.
    pub explained: Vec<PathBuf>,
}

impl Sorted {
    /// The hand-in of the person with this id, which is added if there is none yet.
    pub fn of(&mut self, person: Person) -> &mut HandIn {
        let is_theirs = |known: &HandIn| known.person.id == person.id && known.person.name == person.name;
        let place = self.hand_ins.iter().position(is_theirs).unwrap_or_else(|| {
            self.hand_ins.push(HandIn { person, parts: Vec::new() });
            self.hand_ins.len() - 1
        });
        &mut self.hand_ins[place]
    }
}

pub fn name_of(entry: &Path) -> String {
    entry.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A name from a download as that of a file, which cannot lead anywhere else.
pub fn file_name(original: &str) -> PathBuf {
    let name = original.replace(['/', '\\', ':', '\0'], "_");
    if name.trim_matches('.').is_empty() { "unnamed".into() } else { name.into() }
}
