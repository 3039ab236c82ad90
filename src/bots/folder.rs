//! Folders: one that is a bot, and one that holds many.

use std::path::{Path, PathBuf};

use super::Catalogue;
use super::catalogue::{ron_stem, shipped_source};
use super::outside::is_script;
use crate::files::{Error, Result, Source, same_name};

/// The kits' own files start with this.
pub const KIT_STEM: &str = "rectangles_kit";
const MANIFEST_STEM: &str = "bot";

fn entries(folder: &Path) -> Vec<PathBuf> {
    let visible = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn is_of_kind(path: &Path, kind: &str) -> bool {
    ron_stem(path).is_some()
        && Source::read(path).is_ok_and(|source| source.root().is_ok_and(|root| same_name(root.word(), kind)))
}

fn named_manifest(folder: &Path) -> Option<PathBuf> {
    entries(folder).into_iter().find(|path| ron_stem(path).is_some_and(|stem| same_name(stem, MANIFEST_STEM)))
}

/// The file of the bot at a path. For a folder that is its `bot.ron`, or else its only manifest.
pub fn bot_file(path: &Path) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let only = || {
        <[PathBuf; 1]>::try_from(
            entries(path).into_iter().filter(|file| is_of_kind(file, "Manifest")).collect::<Vec<_>>(),
        )
        .ok()
    };
    let file = named_manifest(path).or_else(|| only().map(|[file]| file));
    file.ok_or_else(|| Error::in_file(path, "a folder is one bot only if it has a bot.ron, or just one manifest"))
}

/// What may be a bot in a folder: RON files, then scripts, then subfolders with a manifest.
pub fn candidates(folder: &Path) -> Vec<PathBuf> {
    let is_kit = |path: &Path| path.file_stem().is_some_and(|stem| stem == KIT_STEM);
    let order = |path: &Path| match path.is_dir() {
        true => bot_file(path).is_ok().then_some(2),
        false if ron_stem(path).is_some() => Some(0),
        false => (is_script(path) && !is_kit(path)).then_some(1),
    };
    let mut found: Vec<(u8, PathBuf)> =
        entries(folder).into_iter().filter_map(|path| Some((order(&path)?, path))).collect();
    found.sort();
    found.into_iter().map(|(_, path)| path).collect()
}

/// Replaces each folder of bots with the bots in it. A script that a manifest beside it runs is entered only once.
pub fn expand_folders(specs: &[String], catalogue: &Catalogue) -> Result<Vec<String>> {
    let mut expanded = Vec::new();
    for spec in specs {
        let folder = Path::new(spec);
        if !folder.is_dir() || named_manifest(folder).is_some() || shipped_source(spec).is_some() {
            expanded.push(spec.clone());
            continue;
        }
        let (mut spoken_for, before) = (Vec::new(), expanded.len());
        for path in candidates(folder).into_iter().filter(|path| !is_of_kind(path, "Scenario")) {
            if path.canonicalize().is_ok_and(|path| spoken_for.contains(&path)) {
                continue;
            }
            expanded.push(path.display().to_string());
            let files = catalogue.find(&path.display().to_string()).map(|bot| bot.own_files()).unwrap_or_default();
            spoken_for.extend(files.iter().flat_map(|file| file.canonicalize()));
        }
        if expanded.len() == before {
            return Err(Error::in_file(
                folder,
                "has no bots: no recipes, manifests, scripts or subfolders with a manifest",
            ));
        }
    }
    Ok(expanded)
}
