//! Accounts for everything in a folder of bots: each thing is entered, is part of an entrant, or is left out with a
//! reason.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::folder::{self, is_of_kind, is_ron};
use crate::program::{is_kit, is_script};
use crate::sources::{reached_from, source_text, tidy};
use crate::spec::BotSpec;
use crate::submission::{self, is_a_test, is_archive, is_compiled, kept_entries, starts_a_bot, wrong_kind};

#[derive(Clone)]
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

/// All that is not among those that are `explained`. `files_of` gives the files that an entrant is made of.
pub fn survey(folder: &Path, explained: &[PathBuf], files_of: impl Fn(&BotSpec) -> Vec<PathBuf>) -> Vec<Item> {
    let mut paths = kept_entries(folder);
    paths.retain(|path| !explained.contains(path));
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
    for (test, path) in paths.iter().enumerate().filter(|(_, path)| is_script(path) && is_a_test(name_of(path))) {
        let imported = reached_from(vec![path.clone()], folder);
        let mut bots = imported.iter().filter(|file| **file != tidy(path) && starts_a_bot(file));
        if let Some(&bot) = bots.find_map(|file| index_of.get(file)).filter(|_| !starts_a_bot(path)) {
            items[test].role = Role::PartOf(items[bot].spec.clone());
        } else if source_text(path).contains("def test") && !starts_a_bot(path) {
            items[test].role = Role::LeftOut("is a test".to_owned());
        }
    }
    for owner in owners {
        let may_use_neighbours = !is_archive(&paths[owner]) && folder::bot_file(&paths[owner]).is_ok();
        if !items[owner].is_entered() || !may_use_neighbours {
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

fn name_of(path: &Path) -> &Path {
    path.file_name().unwrap_or_default().as_ref()
}

/// A bot stays an entrant although another imports it. Only a manifest that names it takes its place.
fn can_belong_to(part: &Path, role: &Role, owner: &Path) -> bool {
    match role {
        Role::PartOf(_) => false,
        Role::LeftOut(_) => true,
        _ if is_ron(part) || is_archive(part) => false,
        _ if part.is_dir() => {
            let files = submission::list(part).unwrap_or_default();
            folder::bot_file(part).is_err() && !files.iter().any(|file| starts_a_bot(&part.join(file)))
        }
        _ if !starts_a_bot(part) => true,
        _ => is_ron(owner) && source_text(owner).contains(&*part.file_stem().unwrap_or_default().to_string_lossy()),
    }
}

fn first_guess(path: &Path) -> Role {
    let left_out = |reason: &str| Role::LeftOut(reason.to_owned());
    match path {
        _ if path.is_dir() => Role::Recognised,
        _ if !path.is_file() => left_out("is a broken link, or no ordinary file"),
        _ if is_kit(path) => left_out("is a kit, which no entrant here uses"),
        _ if is_of_kind(path, "Scenario") => left_out("is a scenario"),
        _ if is_ron(path) || is_script(path) => Role::Entered,
        _ if is_archive(path) || (is_compiled(path) && starts_a_bot(path)) => Role::Recognised,
        _ if is_compiled(path) => left_out("has no `main`, and no entrant here uses it"),
        _ if let Some(kind) = wrong_kind(path) => Role::LeftOut(kind),
        _ if which::which(Path::new(".").join(path)).is_ok() => {
            left_out("is a program and not source; to enter it, name it on the command line or in a manifest")
        }
        _ => left_out("is not a kind of file that can be played"),
    }
}
