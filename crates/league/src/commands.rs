//! What can be done to a league's folder from another process, whether or not it is being served.

use std::path::Path;

use rectangles_base::{Error, Notice, Result};
use serde::Serialize;

use crate::failure::Failure;
use crate::names::{clean_name, name_key};
use crate::settings::link;
use crate::store::{Db, Store, Void};
use crate::time::Time;
use crate::tokens::{hash_of, new_token};

#[derive(Serialize)]
pub struct Invitation {
    pub name: String,
    pub token: String,
    pub link: String,
}

/// Adds entrants. With `renew`, those who are known get new tokens. If one name is refused, nothing changes.
pub fn invite(folder: &Path, names: &[String], renew: bool) -> Result<Vec<Invitation>> {
    let mut keys = Vec::new();
    for name in names {
        let key = name_key(&clean_name(name).map_err(Error::Input)?);
        if keys.contains(&key) {
            return Err(Error::Input(format!("`{name}` is named twice; tell the two apart")));
        }
        keys.push(key);
    }

    let is_new = !Store::exists(folder) && !renew && cannot_be_mistyped(folder);
    let store = if is_new { Store::open_or_create(folder)? } else { Store::open(folder)? };
    if is_new {
        Notice::Warning.tell(format!("there was no league in {}, so a new one was made", folder.display()));
    }
    let invitations = store.write_through(|db| names.iter().map(|name| invitation(db, name, renew)).collect())?;
    Ok(invitations)
}

fn invitation(db: &Db, name: &str, renew: bool) -> crate::failure::Result<Invitation> {
    let entrant = match (db.entrant_named(name)?, renew) {
        (None, false) => db.add_entrant(name, None)?,
        (None, true) => {
            return Err(Failure::invalid(format!("nobody here is called `{name}`, so nothing was renewed")));
        }
        (Some(known), false) if !known.is_house() => {
            return Err(Failure::invalid(format!(
                "`{}` is in the league already, so nobody was added. If this is the same person, --renew gives them a \
                 new link to their bots in place of the old one. If it is someone else, choose a name that tells them apart",
                known.name
            )));
        }
        (Some(known), _) => known,
    };
    let token = new_token();
    db.set_token(&entrant, &token)?;
    Ok(Invitation { name: entrant.name, link: link(db.settings()?.url(), &token), token })
}

/// Whether there is no other folder that could have been meant, here or beside it.
fn cannot_be_mistyped(folder: &Path) -> bool {
    let Ok(folder) = std::path::absolute(folder) else { return false };
    let parent = folder.parent().unwrap_or(&folder);
    let has_no_folders = |entries: std::fs::ReadDir| entries.flatten().all(|entry| !entry.path().is_dir());
    !Store::exists(parent) && parent.read_dir().is_ok_and(has_no_folders)
}

/// The old link stops working.
pub fn renew_organiser_link(folder: &Path) -> Result<String> {
    Ok(Store::open(folder)?.write_through(new_organiser_link)?)
}

pub fn new_organiser_link(db: &Db) -> crate::failure::Result<String> {
    let token = new_token();
    let settings = db.change_settings(|settings| settings.organiser_hash = Some(hash_of(&token)))?;
    Ok(link(settings.url(), &token))
}

/// Takes the rated matches that ended in a span of time out of the ratings.
pub fn void_matches(folder: &Path, since: Time, until: Time) -> Result<Void> {
    Ok(Store::open(folder)?.write_through(|db| db.add_void(since, until))?)
}

pub fn undo_void(folder: &Path, id: u32) -> Result<()> {
    Ok(Store::open(folder)?.write_through(|db| db.undo_void(id))?)
}

pub fn voids(folder: &Path) -> Result<Vec<Void>> {
    Ok(Store::open(folder)?.read(|db| db.voids())?)
}
