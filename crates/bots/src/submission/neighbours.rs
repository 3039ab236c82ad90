//! What a confined bot may take from a folder that it shares with other bots.
//!
//! A bot can read all that is copied for it, and its author chooses what it names and imports. So a file that is
//! another bot's is never copied, whoever asks for it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rectangles_base::Source;

use super::archive::is_archive;
use super::entry_point::starts_a_bot;
use super::files::everything_in;
use crate::folder::{self, is_ron};
use crate::manifest::Manifest;
use crate::program::{Program, is_kit};
use crate::sources::{is_build_file, is_code, named_files, reached_from, tidy, used_files};

enum Owner {
    ThisBot,
    Another(PathBuf),
    /// This bot and that manifest both use it, and its name does not say whose it is.
    Disputed(PathBuf),
}

/// The bot's files. It is refused if it cannot do without one that may be another's.
pub fn own_files(program: &Program) -> Result<BTreeSet<PathBuf>, String> {
    let folder = SharedFolder::of(program);
    let named = named_files(program);
    let mut own = BTreeSet::new();
    for file in wanted(program) {
        match folder.owner_of(&file) {
            Owner::ThisBot => _ = own.insert(file),
            Owner::Another(_) if !named.contains(&file) => {}
            Owner::Another(other) | Owner::Disputed(other) => {
                return Err(format!(
                    "it uses `{}`, which may belong to {}. Give each bot a folder of its own",
                    file.strip_prefix(&folder.home).unwrap_or(&file).display(),
                    other.file_name().unwrap_or_default().display()
                ));
            }
        }
    }
    Ok(own)
}

/// What it names and all that this imports. A build that finds its own sources, such as `make ann`, gets those that are
/// named after a word of its commands or after its manifest.
fn wanted(program: &Program) -> BTreeSet<PathBuf> {
    let words = program.words.iter().chain(program.build.iter().flatten()).map(Path::new);
    let names: Vec<&Path> = words.chain(program.manifest.as_deref()).collect();
    let is_meant = |file: &PathBuf| is_build_file(file) || names.iter().any(|name| is_named_after(file, name));

    let mut files = named_files(program);
    files.extend(used_files(program).into_iter().filter(|file| program.build.is_none() || is_meant(file)));
    reached_from(files, &program.folder)
}

struct SharedFolder<'a> {
    program: &'a Program,
    home: PathBuf,
    entries: Vec<PathBuf>,
    /// The entry that holds the code that starts this bot.
    own_start: Option<PathBuf>,
}

impl<'a> SharedFolder<'a> {
    fn of(program: &'a Program) -> Self {
        let home = tidy(&program.home.folder);
        let entries = folder::entries(&Path::new(".").join(&home)).iter().map(|entry| tidy(entry)).collect();
        let mut folder = Self { program, home, entries, own_start: None };
        let mut candidates = named_files(program).into_iter().chain(wanted(program));
        let is_the_start = |file: &PathBuf| if program.manifest.is_some() { starts_a_bot(file) } else { is_code(file) };
        folder.own_start = candidates.find(is_the_start).and_then(|file| folder.entry_with(&file));
        folder
    }

    fn owner_of(&self, file: &Path) -> Owner {
        // The copy is refused if a file leads out of the folder.
        let Some(entry) = self.entry_with(file) else { return Owner::ThisBot };
        let is_own_start = self.own_start.as_ref() == Some(&entry);
        if is_kit(&entry) || is_build_file(&entry) || (is_own_start && self.program.manifest.is_none()) {
            return Owner::ThisBot;
        }

        // Of `ann.ron` and `ann_lee.py`, the longer name that fits counts, and a manifest before a script.
        let bots = self.entries.iter().filter(|bot| is_named_after(&entry, bot) && (is_ron(bot) || starts_a_bot(bot)));
        match bots.max_by_key(|bot| (bot.file_stem().map(|stem| stem.len()), is_ron(bot))) {
            Some(manifest) if is_ron(manifest) && self.is_this_bot(manifest) => return Owner::ThisBot,
            Some(script) if self.own_start.as_ref() == Some(script) && self.program.manifest.is_none() => {
                return Owner::ThisBot;
            }
            Some(other) if self.own_start.as_ref() != Some(other) => return Owner::Another(other.clone()),
            _ => {}
        }

        let holds_a_bot = |found: &Path| starts_a_bot(found) || is_ron(found) || is_archive(found);
        if !is_own_start && everything_in(&entry).any(|found| holds_a_bot(found.path())) {
            return Owner::Another(entry);
        }
        let uses_it = |manifest: &&PathBuf| read(manifest).is_some_and(|other| wanted(&other).contains(file));
        let mut others = self.entries.iter().filter(|entry| is_ron(entry) && !self.is_this_bot(entry));
        others.find(uses_it).cloned().map_or(Owner::ThisBot, Owner::Disputed)
    }

    /// Whether a manifest is this bot's, or starts the same code, as two with different parameters do.
    fn is_this_bot(&self, manifest: &Path) -> bool {
        let is_own = self.program.manifest.as_deref().is_some_and(|own| tidy(own) == manifest);
        is_own || read(manifest).is_some_and(|other| start_of(&other) == start_of(self.program))
    }

    /// The entry of the folder that a file is or lies in, once links are followed.
    fn entry_with(&self, file: &Path) -> Option<PathBuf> {
        let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        Some(self.home.join(real(file)?.strip_prefix(real(&self.home)?).ok()?.iter().next()?))
    }
}

fn read(manifest: &Path) -> Option<Program> {
    let source = Source::read(manifest).ok()?;
    Some(Manifest::read(source.root().ok()?, manifest).ok()?.program)
}

/// Its build, and its command up to the first code that it names.
fn start_of(program: &Program) -> (&Option<Vec<String>>, Vec<PathBuf>) {
    let first_code = program.words.iter().position(|word| is_code(Path::new(word)));
    let words = &program.words[..first_code.map_or(program.words.len(), |place| place + 1)];
    (&program.build, words.iter().map(|word| tidy(Path::new(word))).collect())
}

/// `ann.c` and `ann_util.h` are named after `ann.ron`, and `anna.c` is not.
fn is_named_after(file: &Path, name: &Path) -> bool {
    let [own, stem] = [file, name].map(|path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase());
    !stem.is_empty() && own.strip_prefix(&stem).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}
