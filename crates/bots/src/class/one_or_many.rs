//! Tells a folder that is one bot from a folder of entrants.

use std::path::{Path, PathBuf};

use crate::folder::{self, is_of_kind, is_ron};
use crate::program::is_script;
use crate::submission::{self, has_usual_name, is_a_test, is_archive, kept_entries, only_entry, starts_a_bot};

/// A folder with one of these is a compiled project.
const BUILD_FILES: [&str; 7] =
    ["Makefile", "makefile", "Cargo.toml", "CMakeLists.txt", "pom.xml", "build.gradle", "build.gradle.kts"];
/// These say that a bot in a subfolder is this folder's own.
const PROJECT_FILES: [&str; 6] = ["src", "setup.py", "pyproject.toml", "package.json", "requirements.txt", ".project"];

/// What a folder is taken for when its files fit both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaning {
    /// The user named it alone. Several scripts in it are several entrants.
    Many,
    /// It is an archive, or was named among its neighbours, as by `class/*`. It is most likely one person's.
    One,
}

/// The folder that lists the entrants, if there are any: this one, or the only one in it.
pub fn list_in(folder: &Path, leaning: Leaning) -> Option<PathBuf> {
    if !folder.is_dir() || folder::named_manifest(folder).is_some() {
        return None;
    }
    if let Some(inner) =
        only_entry(folder).filter(|inner| inner.is_dir()).and_then(|inner| list_in(&inner, Leaning::One))
    {
        return Some(inner);
    }
    holds_many(folder, leaning).then(|| folder.to_owned())
}

fn holds_many(folder: &Path, leaning: Leaning) -> bool {
    let entries = kept_entries(folder);
    let has = |names: &[&str]| names.iter().any(|name| folder.join(name).exists());
    let is_a_bot_file = |entry: &&PathBuf| {
        let is_described = is_ron(entry) && !is_of_kind(entry, "Scenario");
        is_described || (starts_a_bot(entry) && !is_a_test(entry.file_name().unwrap_or_default().as_ref()))
    };
    let files: Vec<&PathBuf> = entries.iter().filter(is_a_bot_file).collect();
    let subfolders = entries.iter().filter(|entry| entry.is_dir() && holds_a_bot(entry)).count();
    let archives = entries.iter().filter(|entry| is_archive(entry)).count();
    let is_one_bot = || folder::bot_file(folder).is_ok() || submission::of_folder(folder).is_ok();

    let has_a_usual_bot = files.iter().any(|file| has_usual_name(file));
    match (leaning, files.len()) {
        _ if has(&BUILD_FILES) && !files.iter().any(|file| is_ron(file) || is_script(file)) => false,
        // An archive beside the one bot is its data.
        (_, 1) if has_a_usual_bot && subfolders == 0 && archives < 2 => false,
        (_, 0) if subfolders == 1 && has(&PROJECT_FILES) => false,
        (Leaning::One, _) if has_a_usual_bot && subfolders + archives < 2 => false,
        (Leaning::One, 0) if has(&PROJECT_FILES) => false,
        (Leaning::One, _) => {
            let others = entries.iter().filter(|entry| entry.is_dir()).count() - subfolders;
            files.len() + subfolders + archives > 1
                || (files.is_empty() && subfolders == 1 && others > 2 && !has_own_files(&entries))
        }
        (Leaning::Many, _) => !folder::candidates(folder).is_empty() || subfolders + archives > 0 || !is_one_bot(),
    }
}

/// A project has files of its own beside its subfolders, and a class has only people.
fn has_own_files(entries: &[PathBuf]) -> bool {
    entries.iter().any(|entry| entry.is_file())
}

fn holds_a_bot(folder: &Path) -> bool {
    let is_aside =
        ["node_modules", "build", "target", "out", "dist", "test", "tests"].iter().any(|name| folder.ends_with(name));
    let files = if is_aside { Vec::new() } else { submission::list(folder).unwrap_or_default() };
    files.iter().any(|file| is_ron(file) || starts_a_bot(&folder.join(file))) || submission::is_still_packed(folder)
}
