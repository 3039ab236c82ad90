//! The data of a bot that runs where its files are, as it would be if the bot had never written anything.
//!
//! Retrained weights make a new version, and a log does not. The difference is who wrote the file, so whatever changes
//! in a bot's matches is noted in the cache, where later runs find it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use rectangles_base::write_whole;
use rectangles_sim::engine::{ExternalPlayer, SeatAccess};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::cache::Cache;
use super::data_files::DataFiles;
use super::hashing::{FileHash, Stamp, fingerprint, hash_of, stamp};
use super::sources::tidy;

pub struct DataVersion {
    pub fingerprint: String,
    folder: PathBuf,
    files: DataFiles,
    notes_file: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The files that the bot is not known to write, by their names in its folder.
    inputs: BTreeMap<PathBuf, (Stamp, FileHash)>,
    notes: Notes,
    matches_in_play: u32,
    has_started: bool,
    /// After a whole match it is known which of its files the bot writes.
    has_finished_a_match: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Notes {
    written: BTreeMap<PathBuf, Written>,
    /// A run that is going on, or was killed, may have written to those files since.
    is_playing: bool,
}

#[derive(Serialize, Deserialize)]
struct Written {
    /// `None` if the bot made the file.
    before: Option<FileHash>,
    /// As the bot left it.
    stamp: Stamp,
}

/// Takes no seat. It tells a [`DataVersion`] when a match begins and ends.
pub struct MatchInPlay {
    data: Arc<DataVersion>,
    is_finished: bool,
}

impl DataVersion {
    pub fn read(folder: &Path, files: DataFiles, cache: &Cache) -> Self {
        let folder = tidy(folder);
        let notes_file = notes_file(&folder, cache);
        let mut notes = read_notes(notes_file.as_deref());
        let is_playing = notes.is_playing;
        notes.written.retain(|name, written| is_playing || written.stamp == stamp(&folder.join(name)));

        let mut hashes = BTreeMap::new();
        let mut inputs = BTreeMap::new();
        for file in files.list() {
            let name = name_in(&folder, &file);
            let hash = match notes.written.get(&name) {
                Some(written) => written.before,
                None => Some(inputs.entry(name.clone()).or_insert((stamp(&file), hash_of(&file))).1),
            };
            hashes.extend(hash.map(|hash| (name, hash)));
        }
        let deleted = notes.written.iter().filter(|(_, written)| written.stamp.is_none());
        hashes.extend(deleted.filter_map(|(name, written)| Some((name.clone(), written.before?))));

        let mut whole = Sha256::new();
        for (name, hash) in hashes {
            whole.update(name.to_string_lossy().as_bytes());
            whole.update(hash);
        }
        let state = Mutex::new(State { inputs, notes, ..State::default() });
        Self { fingerprint: fingerprint(whole), folder, files, notes_file, state }
    }

    /// A file that someone other than the bot has changed.
    pub fn edited_file(&self) -> Option<PathBuf> {
        let mut state = self.state();
        let may_be_the_bot = !state.has_finished_a_match && (state.matches_in_play > 0 || !state.has_started);
        if may_be_the_bot {
            return None;
        }
        for (name, (known_stamp, hash)) in &mut state.inputs {
            let file = self.folder.join(name);
            let now = stamp(&file);
            if now != *known_stamp && hash_of(&file) != *hash {
                return Some(file);
            }
            *known_stamp = now;
        }
        None
    }

    pub fn begin_match(self: &Arc<Self>) -> MatchInPlay {
        let mut state = self.state();
        state.matches_in_play += 1;
        if !std::mem::replace(&mut state.has_started, true) {
            self.save(&mut state, true);
        }
        MatchInPlay { data: self.clone(), is_finished: false }
    }

    /// Takes for the bot's own writing every new file, and until it has finished a match, every changed one.
    fn note_writes(&self, state: &mut State) {
        let State { inputs, notes, has_finished_a_match, .. } = state;
        if !*has_finished_a_match {
            let changed = inputs.extract_if(.., |name, (known, _)| stamp(&self.folder.join(name)) != *known);
            notes.written.extend(changed.map(|(name, (_, hash))| (name, Written { before: Some(hash), stamp: None })));
        }
        for file in self.files.list() {
            let name = name_in(&self.folder, &file);
            if !inputs.contains_key(&name) {
                notes.written.entry(name).or_insert(Written { before: None, stamp: None });
            }
        }
        for (name, written) in &mut notes.written {
            written.stamp = stamp(&self.folder.join(name));
        }
    }

    /// Without its notes a bot only seems to have changed, so a failure here stops nothing.
    fn save(&self, state: &mut State, is_playing: bool) {
        let Some(file) = self.notes_file.as_ref().filter(|_| !state.notes.written.is_empty()) else { return };
        // Other bots in the folder keep their notes in the same file.
        for (name, written) in read_notes(Some(file)).written {
            if !state.inputs.contains_key(&name) {
                state.notes.written.entry(name).or_insert(written);
            }
        }
        state.notes.is_playing = is_playing;
        _ = write_whole(file, |out| Ok(serde_json::to_writer(out, &state.notes)?));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no holder panics")
    }
}

impl Drop for DataVersion {
    fn drop(&mut self) {
        let mut state = self.state();
        if state.has_started {
            // A process that was kept between matches has only now exited.
            state.has_finished_a_match = true;
            self.note_writes(&mut state);
            self.save(&mut state, false);
        }
    }
}

impl ExternalPlayer for MatchInPlay {
    fn play(&mut self, _: &mut SeatAccess) {}

    fn end(&mut self, seats: &mut SeatAccess, _: &[u32]) {
        self.is_finished = seats.game().end().is_some();
    }
}

impl Drop for MatchInPlay {
    fn drop(&mut self) {
        let mut state = self.data.state();
        let files_before = state.notes.written.len();
        self.data.note_writes(&mut state);
        if state.notes.written.len() != files_before {
            self.data.save(&mut state, true);
        }
        state.matches_in_play -= 1;
        state.has_finished_a_match |= self.is_finished;
    }
}

fn name_in(folder: &Path, file: &Path) -> PathBuf {
    file.strip_prefix(folder).unwrap_or(file).to_owned()
}

fn notes_file(folder: &Path, cache: &Cache) -> Option<PathBuf> {
    let real_folder = Path::new(".").join(folder).canonicalize().ok()?;
    let name = fingerprint(Sha256::new().chain_update(real_folder.as_os_str().as_encoded_bytes()));
    Some(cache.subfolder("written").ok()?.join(name + ".json"))
}

fn read_notes(file: Option<&Path>) -> Notes {
    let bytes = file.and_then(|file| std::fs::read(file).ok());
    bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}
