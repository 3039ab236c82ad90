//! Accounts for everything in a folder of bots: each thing is entered, is part of an entrant, or is left out with a
//! reason.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folder::{self, is_of_kind, is_ron};
use super::program::{extension, is_kit, is_script};
use super::sources::{source_text, tidy};
use super::spec::BotSpec;
use super::submission::{self, is_compiled, is_ignored, is_zip, starts_a_bot};

pub struct Item {
    pub spec: BotSpec,
    pub role: Role,
}

#[derive(Clone)]
pub enum Role {
    /// Named by the user, or a recipe, a manifest or a script.
    Entered,
    /// Entered because it looks like a submission. If it cannot be built, it is left out and the others play.
    Recognised,
    PartOf(BotSpec),
    LeftOut(String),
}

impl Role {
    pub fn owner(&self) -> Option<&BotSpec> {
        if let Self::PartOf(owner) = self { Some(owner) } else { None }
    }
}

impl Item {
    pub fn is_entered(&self) -> bool {
        matches!(self.role, Role::Entered | Role::Recognised)
    }
}

/// Whether a folder is a list of entrants, and not one bot.
pub fn holds_many(folder: &Path) -> bool {
    if !folder.is_dir() || folder::named_manifest(folder).is_some() {
        return false;
    }
    if !folder::candidates(folder).is_empty() {
        return true;
    }

    let entries = folder::entries(folder);
    let is_build_file = |file: &PathBuf| ["Makefile", "makefile", "Cargo.toml"].iter().any(|name| file.ends_with(name));
    let is_submission = |path: &PathBuf| is_zip(path) || (path.is_dir() && submission::of_folder(path).is_ok());
    if entries.iter().any(is_build_file) {
        return false;
    }
    entries.iter().any(is_submission) || submission::of_folder(folder).is_err()
}

/// `files_of` gives the files that an entrant is made of.
pub fn survey(folder: &Path, files_of: impl Fn(&BotSpec) -> Vec<PathBuf>) -> Vec<Item> {
    let mut paths = folder::entries(folder);
    paths.retain(|path| !is_ignored(path));
    // Manifests come first, since they speak for the files that they name.
    paths.sort_by_key(|path| {
        if is_ron(path) {
            0
        } else if is_script(path) {
            1
        } else {
            2
        }
    });
    let mut items: Vec<Item> =
        paths.iter().map(|path| Item { spec: BotSpec::of_path(path).listed(true), role: first_guess(path) }).collect();

    let index_of: BTreeMap<PathBuf, usize> = paths.iter().map(|path| tidy(path)).zip(0..).collect();
    // A manifest before a script, and a script that starts a bot before one that may be only a module.
    let mut owners: Vec<usize> = (0..paths.len()).collect();
    owners.sort_by_key(|&owner| (!is_ron(&paths[owner]), !starts_a_bot(&paths[owner])));
    for owner in owners {
        if !items[owner].is_entered() {
            continue;
        }
        let spec = items[owner].spec.clone();
        let files = files_of(&spec);
        let parts = files.iter().filter_map(|file| tidy(file).ancestors().find_map(|path| index_of.get(path)).copied());
        for part in parts.filter(|&part| part != owner).collect::<Vec<_>>() {
            if can_belong_to(&paths[part], &items[part].role, &paths[owner]) {
                items[part].role = Role::PartOf(spec.clone());
            }
        }
    }
    items
}

/// A bot stays an entrant although another imports it. Only a manifest that names it takes its place.
fn can_belong_to(part: &Path, role: &Role, owner: &Path) -> bool {
    match role {
        Role::PartOf(_) => false,
        Role::LeftOut(_) => true,
        _ if is_ron(part) || is_zip(part) => false,
        _ if part.is_dir() => {
            folder::bot_file(part).is_err() && !folder::entries(part).iter().any(|file| starts_a_bot(file))
        }
        _ if !starts_a_bot(part) => true,
        _ => is_ron(owner) && source_text(owner).contains(&*part.file_stem().unwrap_or_default().to_string_lossy()),
    }
}

fn first_guess(path: &Path) -> Role {
    let left_out = |reason: &str| Role::LeftOut(reason.to_owned());
    if path.is_dir() {
        let inner = submission::inner_folder(path);
        return match (folder::bot_file(path), folder::bot_file(&inner)) {
            (Ok(_), _) => Role::Entered,
            (_, Ok(_)) => Role::Recognised,
            _ => submission::of_folder(&inner).map_or_else(Role::LeftOut, |_| Role::Recognised),
        };
    }
    match extension(path).as_str() {
        _ if !path.is_file() => left_out("is a broken link, or no ordinary file"),
        _ if is_kit(path) => left_out("is a kit, which no entrant here uses"),
        _ if is_of_kind(path, "Scenario") => left_out("is a scenario"),
        _ if is_ron(path) || is_script(path) => Role::Entered,
        _ if is_zip(path) || (is_compiled(path) && starts_a_bot(path)) => Role::Recognised,
        _ if is_compiled(path) => left_out("has no `main`, and no entrant here uses it"),
        "tar" | "gz" | "tgz" | "rar" | "7z" | "xz" => left_out("is an archive, but not a zip"),
        "ipynb" => left_out("is a notebook; save its code as a .py file"),
        _ if which::which(Path::new(".").join(path)).is_ok() => {
            left_out("is a program and not source; to enter it, name it on the command line or in a manifest")
        }
        _ => left_out("is not a kind of file that can be played"),
    }
}
