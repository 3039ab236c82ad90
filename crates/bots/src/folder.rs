//! The recipes, manifests and scripts in a folder.

use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result, Source, same_name};

use super::program::{is_kit, is_script};

/// A folder with a RON file of this name is one bot.
const MANIFEST_STEM: &str = "bot";

pub fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// Whether a file is RON that starts with this word, such as `Manifest`.
pub fn is_of_kind(path: &Path, kind: &str) -> bool {
    is_ron(path) && Source::read(path).is_ok_and(|source| source.root().is_ok_and(|root| same_name(root.word(), kind)))
}

/// The file of the bot at a path. For a folder that is its `bot.ron`, or else its only manifest.
pub fn bot_file(path: &Path) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    if let Some(manifest) = named_manifest(path) {
        return Ok(manifest);
    }

    let mut manifests = entries(path);
    manifests.retain(|file| is_of_kind(file, "Manifest"));
    match &manifests[..] {
        [only] => Ok(only.clone()),
        _ => Err(Error::in_file(path, "a folder is one bot only if it has a bot.ron, or just one manifest")),
    }
}

/// What may be a bot in a folder: RON files, then scripts, then subfolders with a manifest.
pub fn candidates(folder: &Path) -> Vec<PathBuf> {
    let (subfolders, files): (Vec<PathBuf>, Vec<PathBuf>) = entries(folder).into_iter().partition(|path| path.is_dir());
    let ron_files = files.iter().filter(|file| is_ron(file));
    let scripts = files.iter().filter(|file| is_script(file) && !is_kit(file));
    let bot_folders = subfolders.iter().filter(|subfolder| bot_file(subfolder).is_ok());
    ron_files.chain(scripts).chain(bot_folders).cloned().collect()
}

pub fn named_manifest(folder: &Path) -> Option<PathBuf> {
    let has_the_stem =
        |file: &Path| file.file_stem().is_some_and(|stem| same_name(&stem.to_string_lossy(), MANIFEST_STEM));
    entries(folder).into_iter().find(|file| is_ron(file) && has_the_stem(file))
}

/// What is not hidden, in order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(listing) = folder.read_dir() else { return Vec::new() };
    let visible = listing.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
