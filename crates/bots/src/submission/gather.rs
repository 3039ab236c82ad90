//! Brings together what one person handed in: their files under their own names, with the archives among them unpacked.

use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result};
use sha2::{Digest, Sha256};

use super::archive::{extract, is_archive};
use super::files::{self, Room, inner_folder};
use super::recognise::has_a_bot;
use crate::cache::{Cache, Entry};
use crate::hashing::{fingerprint, hash_of};
use crate::sources::{is_code, source_text};

/// How many archives may lie one inside the other.
pub const MAX_NESTING: usize = 3;

/// A file or folder, and the name that it is to have. A folder with no name gives only what is in it.
pub type Part = (PathBuf, PathBuf);

/// Its errors say what is wrong, and leave it to the caller to say with whom.
pub fn gather(parts: &[Part], cache: &Cache) -> Result<Entry> {
    let files = files_of(parts).map_err(Error::Input)?;
    let mut room = Room::FOR_A_BOT;
    let bytes = files.iter().filter_map(|(file, _)| file.metadata().ok()).map(|file| file.len()).sum();
    room.take(files.len(), bytes).map_err(Error::Input)?;

    let mut hash = Sha256::new();
    for (file, name) in &files {
        hash.update(format!("{name:?} {}", files::is_executable(file)));
        hash.update(hash_of(file));
    }
    cache.entry(
        &format!("gathered-{}", fingerprint(hash)),
        |_| true,
        |folder| {
            for (file, name) in &files {
                let unreadable = |error| Error::Input(format!("`{}` cannot be read: {error}", name.display()));
                let mut contents = std::fs::File::open(file).map_err(unreadable)?;
                files::write(folder, name, &mut contents, files::is_executable(file))
                    .map_err(|error| unwritable(folder, error))?;
            }
            unpack_until_there_is_a_bot(folder, room)
        },
    )
}

/// Whether the bot in a folder, if there is one, is still in an archive.
pub fn is_still_packed(folder: &Path) -> bool {
    !packed_in(folder).is_empty()
}

pub fn too_deeply_nested() -> String {
    format!("it has more than {MAX_NESTING} archives inside one another. Pack the bot's folder once")
}

fn files_of(parts: &[Part]) -> Result<Vec<Part>, String> {
    let mut files = Vec::new();
    for (source, name) in parts {
        if !source.is_dir() {
            files.push((source.clone(), name.clone()));
            continue;
        }
        for inside in files::list(source)? {
            files.push((files::real_file(source, &inside)?, name.join(inside)));
        }
    }
    Ok(files)
}

/// Beside a bot, or where code names it, an archive is data, such as a trained model.
fn packed_in(folder: &Path) -> Vec<PathBuf> {
    let files = files::list(folder).unwrap_or_default();
    let mut archives: Vec<PathBuf> = files.iter().filter(|file| is_archive(&folder.join(file))).cloned().collect();
    if archives.is_empty() || has_a_bot(folder, &files) {
        return Vec::new();
    }
    for text in files.iter().filter(|file| is_code(file)).map(|file| source_text(&folder.join(file))) {
        archives.retain(|archive| !text.contains(&*archive.file_name().unwrap_or_default().to_string_lossy()));
    }
    archives
}

fn unpack_until_there_is_a_bot(folder: &Path, mut room: Room) -> Result<()> {
    for _ in 0..MAX_NESTING {
        let archives = packed_in(folder);
        for name in &archives {
            let archive = folder.join(name);
            let unpacked = archive.with_added_extension("unpacked");
            extract(&archive, &unpacked, &mut room).map_err(|error| match error {
                Error::Input(cause) => Error::Input(format!("{}: {cause}", name.display())),
                other => other,
            })?;
            // The folder takes the archive's name, which messages then show.
            std::fs::remove_file(&archive).map_err(|error| unwritable(folder, error))?;
            if std::fs::rename(&unpacked, &archive).is_ok() && archives.len() == 1 {
                move_neighbours_into(&archive);
            }
        }
    }
    if is_still_packed(folder) { Err(Error::Input(too_deeply_nested())) } else { Ok(()) }
}

/// A file that was handed in beside an archive, such as its weights, belongs beside the code.
fn move_neighbours_into(unpacked: &Path) {
    let inner = inner_folder(unpacked);
    for neighbour in unpacked.parent().map(crate::folder::entries).unwrap_or_default() {
        let place = inner.join(neighbour.file_name().unwrap_or_default());
        if neighbour != unpacked && !place.exists() {
            _ = std::fs::rename(neighbour, place);
        }
    }
}

fn unwritable(folder: &Path, error: std::io::Error) -> Error {
    Error::Machine(format!("cannot write {}: {error}", folder.display()))
}
