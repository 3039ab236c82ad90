//! The folder in which unpacked archives and built versions are kept.
//!
//! Anything in it may be deleted at any time, so each entry has a list of its files, against which it is checked.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use rectangles_base::{Error, Result};
use serde::{Deserialize, Serialize};

use super::hashing::{hash_of, hex};

/// Past this size, the entries that were used longest ago are deleted.
const MAX_BYTES: u64 = 2 << 30;
const CONTENTS: &str = "bot";
const LISTING: &str = "files.json";

/// The default is the user's own cache, which all their runs share.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    chosen_folder: Option<PathBuf>,
    /// Every run holds a shared lock, so that no other deletes what it plays.
    lock: Arc<OnceLock<Option<File>>>,
}

#[derive(Debug)]
pub struct Entry {
    pub folder: PathBuf,
    /// The room that a copy of it takes in memory, where each file fills whole pages.
    pub bytes_in_memory: u64,
    files: Vec<ListedFile>,
    _cache: Cache,
}

#[derive(Debug, Serialize, Deserialize)]
struct ListedFile {
    name: OsString,
    bytes: u64,
    /// `None` for a file that the bot may write to.
    hash: Option<String>,
}

impl Cache {
    pub fn at(folder: &Path) -> Self {
        Self { chosen_folder: Some(folder.to_owned()), ..Self::default() }
    }

    /// The entry of this name. If it is missing or damaged, `fill` makes it in an empty folder. `is_fixed` says which
    /// of its files must keep their contents.
    ///
    /// It appears whole or not at all, so any number of runs can ask at once.
    pub(crate) fn entry(
        &self,
        name: &str,
        is_fixed: impl Fn(&Path) -> bool,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Entry> {
        let entries = self.subfolder("bots")?;
        self.lock.get_or_init(|| prune_and_lock(&entries, MAX_BYTES));
        let place = entries.join(name);
        if let Some(entry) = self.verified(&place) {
            return Ok(entry);
        }

        let unusable = |error| self.unusable(&entries, error);
        let scratch = tempfile::Builder::new().prefix("draft-").tempdir_in(&entries).map_err(unusable)?;
        let draft = scratch.path().join("new");
        std::fs::create_dir_all(draft.join(CONTENTS)).map_err(unusable)?;
        fill(&draft.join(CONTENTS))?;
        let files = list(&draft.join(CONTENTS), is_fixed).map_err(unusable)?;
        let listing = serde_json::to_vec(&files).expect("names and numbers are JSON");
        std::fs::write(draft.join(LISTING), listing).map_err(unusable)?;

        if std::fs::rename(&draft, &place).is_err() && self.verified(&place).is_none() {
            _ = std::fs::rename(&place, scratch.path().join("damaged"));
            _ = std::fs::rename(&draft, &place);
        }
        self.verified(&place).ok_or_else(|| unusable(io::Error::other("a new entry did not stay there")))
    }

    /// An entry that is still being filled, and in which a build may change anything.
    pub(crate) fn draft(&self, folder: &Path) -> io::Result<Entry> {
        Ok(Entry { files: Vec::new(), ..self.entry_of(folder.to_owned(), list(folder, |_| false)?) })
    }

    /// Deletes every entry but those that hold these folders. Nothing else may be using the cache, or building in it.
    pub(crate) fn keep_only(&self, folders: &[&Path]) {
        let Ok(entries) = self.subfolder("bots") else { return };
        for place in places_in(&entries) {
            if !folders.iter().any(|folder| folder.starts_with(&place)) {
                _ = std::fs::remove_dir_all(place);
            }
        }
    }

    /// Makes it if it is missing.
    pub(crate) fn subfolder(&self, name: &str) -> Result<PathBuf> {
        let named = std::env::var_os("RECTANGLES_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let chosen = self.chosen_folder.clone().or(named);
        let Some(cache) = chosen.or_else(|| Some(dirs::cache_dir()?.join("rectangles"))) else {
            return Err(Error::Machine("there is no folder to build bots in; name one in RECTANGLES_CACHE".to_owned()));
        };

        let mut builder = std::fs::DirBuilder::new();
        // It holds other people's code, which the machine's other users must not read.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let folder = cache.join(name);
        let made = builder.recursive(true).create(&folder).and_then(|()| std::path::absolute(&folder));
        made.map_err(|error| self.unusable(&folder, error))
    }

    fn entry_of(&self, folder: PathBuf, files: Vec<ListedFile>) -> Entry {
        let bytes_in_memory = files.iter().map(|file| file.bytes.next_multiple_of(4_096)).sum();
        Entry { folder, files, bytes_in_memory, _cache: self.clone() }
    }

    fn verified(&self, place: &Path) -> Option<Entry> {
        let entry = self.entry_of(place.join(CONTENTS), read_listing(place)?);
        let has_its_hash =
            |file: &ListedFile| file.hash.as_ref().is_none_or(|hash| *hash == hex(&hash_of(&entry.path_of(file))));
        if !entry.is_intact() || !entry.files.iter().all(has_its_hash) {
            return None;
        }
        // The listing's date says when the entry was last used.
        _ = File::options().write(true).open(place.join(LISTING)).and_then(|file| file.set_modified(SystemTime::now()));
        Some(entry)
    }

    fn unusable(&self, folder: &Path, error: io::Error) -> Error {
        let advice = if self.chosen_folder.is_some() { "" } else { ". RECTANGLES_CACHE names another folder" };
        Error::Machine(format!("cannot keep bots in {}: {error}{advice}", folder.display()))
    }
}

impl Entry {
    /// Whether all its files are still there. This is quick enough to ask before every match.
    pub fn is_intact(&self) -> bool {
        let is_there = |file: &ListedFile| {
            self.path_of(file).metadata().is_ok_and(|found| file.hash.is_none() || found.len() == file.bytes)
        };
        self.folder.is_dir() && self.files.iter().all(is_there)
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    fn path_of(&self, file: &ListedFile) -> PathBuf {
        self.folder.join(&file.name)
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.folder == other.folder
    }
}

fn list(contents: &Path, is_fixed: impl Fn(&Path) -> bool) -> io::Result<Vec<ListedFile>> {
    let mut files = Vec::new();
    for found in walkdir::WalkDir::new(contents) {
        let found = found?;
        if found.file_type().is_file() {
            let name = found.path().strip_prefix(contents).expect("the walk stays below its root");
            let hash = is_fixed(found.path()).then(|| hex(&hash_of(found.path())));
            files.push(ListedFile { name: name.into(), bytes: found.metadata()?.len(), hash });
        }
    }
    Ok(files)
}

fn read_listing(place: &Path) -> Option<Vec<ListedFile>> {
    serde_json::from_slice(&std::fs::read(place.join(LISTING)).ok()?).ok()
}

fn places_in(entries: &Path) -> impl Iterator<Item = PathBuf> {
    entries.read_dir().into_iter().flatten().flatten().map(|found| found.path()).filter(|path| path.is_dir())
}

/// Prunes the cache if no other run is using it.
fn prune_and_lock(entries: &Path, max_bytes: u64) -> Option<File> {
    let lock = File::options().read(true).append(true).create(true).open(entries.join("lock")).ok()?;
    if lock.try_lock().is_ok() {
        prune(entries, max_bytes);
        lock.unlock().ok()?;
    }
    lock.lock_shared().ok()?;
    Some(lock)
}

/// Drafts that a killed run left have no listing, and always go.
fn prune(entries: &Path, max_bytes: u64) {
    let last_used = |place: &PathBuf| place.join(LISTING).metadata().and_then(|listing| listing.modified()).ok();
    let mut places: Vec<PathBuf> = places_in(entries).collect();
    places.sort_by_cached_key(|place| std::cmp::Reverse(last_used(place)));

    let mut total = 0;
    for place in places {
        let files = read_listing(&place);
        total += files.iter().flatten().map(|file| file.bytes).sum::<u64>();
        if files.is_none() || total > max_bytes {
            _ = std::fs::remove_dir_all(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::time::Duration;

    use super::*;

    fn entry_in(cache: &Cache, name: &str, fills: &Cell<u32>) -> Entry {
        let fill = |folder: &Path| {
            fills.set(fills.get() + 1);
            std::fs::write(folder.join("code"), "12345").unwrap();
            std::fs::write(folder.join("notes"), "12345").unwrap();
            Ok(())
        };
        cache.entry(name, |file| file.ends_with("code"), fill).unwrap()
    }

    #[test]
    fn a_damaged_entry_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::at(&folder.path().join("cache"));
        let fills = Cell::new(0);
        let entry = entry_in(&cache, "a", &fills);
        std::fs::write(entry.folder.join("notes"), "written in a match").unwrap();
        assert!(entry_in(&cache, "a", &fills).is_intact() && fills.get() == 1);

        let damages: [fn(&Path) -> io::Result<()>; 5] = [
            |copy| std::fs::remove_file(copy.join("notes")),
            |copy| std::fs::write(copy.join("code"), ""),
            |copy| std::fs::write(copy.join("code"), "54321"),
            |copy| std::fs::remove_file(copy.with_file_name(LISTING)),
            |copy| std::fs::remove_dir_all(copy.ancestors().nth(3).unwrap()),
        ];
        for (damage, wanted_fills) in damages.into_iter().zip(2..) {
            damage(&entry.folder).unwrap();
            entry_in(&cache, "a", &fills);
            assert_eq!(fills.get(), wanted_fills);
            assert_eq!(std::fs::read_to_string(entry.folder.join("code")).unwrap(), "12345");
        }
    }

    #[test]
    fn the_entries_used_longest_ago_are_pruned_unless_a_run_is_going_on() {
        let folder = tempfile::tempdir().unwrap();
        let entries = folder.path().join("bots");
        let cache = Cache::at(folder.path());
        for (name, days_ago) in [("new", 1), ("old", 3), ("middle", 2)] {
            entry_in(&cache, name, &Cell::new(0));
            let listing = File::options().write(true).open(entries.join(name).join(LISTING)).unwrap();
            listing.set_modified(SystemTime::now() - Duration::from_hours(24 * days_ago)).unwrap();
        }
        std::fs::create_dir(entries.join("draft-left")).unwrap();

        prune_and_lock(&entries, 25);
        assert_eq!(places_in(&entries).count(), 4);

        prune(&entries, 25);
        let mut left: Vec<PathBuf> = places_in(&entries).collect();
        left.sort();
        assert_eq!(left, [entries.join("middle"), entries.join("new")]);
    }
}
