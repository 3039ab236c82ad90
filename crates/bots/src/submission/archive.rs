//! Unpacks a zip, and refuses one that could do harm.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result, shortened};
use sha2::{Digest, Sha256};
use zip::ZipArchive;

use super::files::{self, MARKS_OF_A_GENERATED_FOLDER, MAX_BYTES, MAX_FILES, inner_folder, is_ignored_name};
use crate::cache::Cache;
use crate::hashing::{fingerprint, hash_of};
use crate::program::has_an_archives_name;

/// Counting those that are ignored, such as a virtual environment's.
const MAX_ENTRIES: usize = 100_000;

pub fn is_zip(path: &Path) -> bool {
    has_an_archives_name(path) && path.is_file()
}

/// The folder that holds what is in the zip.
pub fn unpack(zip: &Path, cache: &Cache) -> Result<PathBuf> {
    let refuse = |cause: String| Error::in_file(zip, cause);
    let file = File::open(zip).map_err(|error| refuse(format!("cannot be read: {error}")))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
        return Err(refuse(files::too_many_bytes()));
    }

    let name = format!("zip-{}", fingerprint(Sha256::new().chain_update(hash_of(zip))));
    let entry = cache.entry(
        &name,
        |_| true,
        |folder| {
            let archive = ZipArchive::new(BufReader::new(file));
            let mut archive =
                archive.map_err(|error| refuse(format!("is not a zip that can be read, or is cut short ({error})")))?;
            let entries = wanted_entries(&mut archive).map_err(refuse)?;
            extract(&mut archive, &entries, zip, folder)
        },
    )?;
    Ok(inner_folder(&entry.folder))
}

/// Each file that counts: its place in the archive, and its path.
fn wanted_entries(archive: &mut ZipArchive<BufReader<File>>) -> Result<Vec<(usize, PathBuf)>, String> {
    if archive.len() > MAX_ENTRIES {
        return Err(files::too_many_files());
    }
    let mut entries = Vec::new();
    let mut generated_folders = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|error| format!("is damaged: {error}"))?;
        let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let has_a_drive = parts.first().is_some_and(|first| first.ends_with(':'));
        if name.starts_with('/') || name.contains('\0') || has_a_drive || parts.contains(&"..") {
            return Err(format!("its entry `{}` leads out of the zip", shortened(&name, 100)));
        }

        if let Some(mark @ 1..) = parts.iter().position(|part| MARKS_OF_A_GENERATED_FOLDER.contains(part)) {
            let folder = PathBuf::from_iter(&parts[..mark]);
            if !generated_folders.contains(&folder) && generated_folders.len() < MAX_FILES {
                generated_folders.push(folder);
            }
        }
        if !name.ends_with('/') && !parts.is_empty() && !parts.iter().any(|part| is_ignored_name(part)) {
            entries.push((index, PathBuf::from_iter(parts), entry.is_symlink(), entry.size()));
        }
    }
    entries
        .retain(|(_, path, ..)| !path.ancestors().any(|above| generated_folders.iter().any(|folder| folder == above)));

    if let Some((_, link, ..)) = entries.iter().find(|(_, _, is_link, _)| *is_link) {
        return Err(format!("its entry `{}` is a link; zip the file itself", shortened(&link.to_string_lossy(), 100)));
    }
    if entries.len() > MAX_FILES {
        return Err(files::too_many_files());
    }
    if entries.iter().map(|(.., size)| *size).fold(0, u64::saturating_add) > MAX_BYTES {
        return Err(files::too_many_bytes());
    }
    Ok(entries.into_iter().map(|(index, path, ..)| (index, path)).collect())
}

fn extract(
    archive: &mut ZipArchive<BufReader<File>>,
    entries: &[(usize, PathBuf)],
    zip: &Path,
    to: &Path,
) -> Result<()> {
    let mut room = MAX_BYTES;
    for (index, path) in entries {
        let name = shortened(&path.to_string_lossy(), 100);
        let refuse = |cause: String| Error::in_file(zip, format!("its entry `{name}` cannot be unpacked: {cause}"));
        if to.join(path).exists() {
            return Err(refuse("another entry has that name".to_owned()));
        }

        let entry = archive.by_index(*index).map_err(|error| refuse(error.to_string()))?;
        let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
        // The sizes that a zip states may be lies.
        let written = files::write(to, path, &mut entry.take(room + 1), is_executable).map_err(|error| {
            let is_ours = matches!(error.kind(), std::io::ErrorKind::StorageFull | std::io::ErrorKind::QuotaExceeded);
            if is_ours { Error::writing(to, error) } else { refuse(error.to_string()) }
        })?;
        room = room.checked_sub(written).ok_or_else(|| Error::in_file(zip, files::too_many_bytes()))?;
    }
    Ok(())
}
