//! The folder in which unpacked zips and built versions are kept. An entry never changes, and any may be deleted.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rectangles_base::{Error, Result};

use crate::bots::program::Program;

static OWN_CACHE: OnceLock<PathBuf> = OnceLock::new();

/// From now on this process keeps its cache in a folder that no other uses.
pub fn keep_cache_in(folder: &Path) {
    _ = OWN_CACHE.set(folder.to_owned());
}

/// Empties a cache of [`keep_cache_in`], but for the copies that these programs run from. Nothing may be building.
pub fn remove_copies_except(programs: &[&Program]) {
    let Some(Ok(cache)) = OWN_CACHE.get().map(|_| folder()) else { return };
    for entry in cache.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        if !programs.iter().any(|program| program.folder.starts_with(&entry)) {
            _ = std::fs::remove_dir_all(entry);
        }
    }
}

/// The entry of this name. If there is none, `fill` makes it in an empty folder.
///
/// It appears whole or not at all, so any number of runs can ask at once.
pub fn entry(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = folder()?;
    let entry = cache.join(name);
    if entry.is_dir() {
        return Ok(entry);
    }

    let draft =
        tempfile::Builder::new().prefix("draft-").tempdir_in(&cache).map_err(|error| unusable(&cache, error))?;
    let contents = draft.path().join("bot");
    std::fs::create_dir(&contents).map_err(|error| unusable(&cache, error))?;
    fill(&contents)?;
    match std::fs::rename(&contents, &entry) {
        Err(error) if !entry.is_dir() => Err(unusable(&cache, error)),
        _ => Ok(entry),
    }
}

fn folder() -> Result<PathBuf> {
    let named = std::env::var_os("RECTANGLES_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let chosen = OWN_CACHE.get().cloned().or(named);
    let Some(cache) = chosen.or_else(|| Some(dirs::cache_dir()?.join("rectangles"))) else {
        return Err(Error::Failed("there is no folder to build bots in; name one in RECTANGLES_CACHE".to_owned()));
    };

    let mut builder = std::fs::DirBuilder::new();
    // It holds other people's code, which the machine's other users must not read.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let folder = cache.join("bots");
    let made = builder.recursive(true).create(&folder).and_then(|()| std::path::absolute(&folder));
    made.map_err(|error| unusable(&folder, error))
}

fn unusable(cache: &Path, error: std::io::Error) -> Error {
    if OWN_CACHE.get().is_some() {
        return Error::writing(cache, error);
    }
    Error::writing(cache, format!("{error}. RECTANGLES_CACHE names another folder to build bots in"))
}
