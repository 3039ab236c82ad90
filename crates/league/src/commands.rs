//! What can be done to a league's folder from another process, whether or not it is being served.

use std::path::Path;

use rectangles_base::{Error, Notice, Result};
use serde::Serialize;

use crate::failure::Failure;
use crate::names::{clean_name, name_key};
use crate::settings::link;
use crate::store::{Db, Person, Store, Void};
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

    let store = if renew { Store::open(folder)? } else { open_or_start(folder)? };
    let invitations = store.write_through(|db| names.iter().map(|name| invitation(db, name, renew)).collect())?;
    Ok(invitations)
}

/// People can be invited before a league is first served.
pub fn open_or_start(folder: &Path) -> Result<Store> {
    if Store::exists(folder) || !cannot_be_mistyped(folder) {
        return Store::open(folder);
    }
    let store = Store::open_or_create(folder)?;
    Notice::Warning.tell(format!("there was no league in {}, so a new one was made", folder.display()));
    Ok(store)
}

/// The person of a roster who has this id, or who is the only member of the entrant of this name.
fn member_called(db: &Db, word: &str) -> crate::failure::Result<Option<Person>> {
    let Some(entrant) = db.entrant_named(word)? else { return db.member_with_student_id(word) };
    match &db.members_of(entrant.id)?[..] {
        [_, _, ..] => {
            Err(Failure::invalid(format!("each member of `{word}` has a link of their own; give their id instead")))
        }
        alone => Ok(alone.first().cloned()),
    }
}

/// A link that the entrant had before the roster stops working too, since it may be the one that has leaked.
pub fn renew_member_link(db: &Db, member: &Person, token: &str) -> crate::failure::Result<()> {
    db.set_member_token(member.id, token)?;
    if member.team.is_none() {
        db.revoke_token(member.entrant)?;
    }
    db.note_change(format!("Made a new link for {}", member.name))
}

fn invitation(db: &Db, name: &str, renew: bool) -> crate::failure::Result<Invitation> {
    let token = new_token();
    let link = link(db.settings()?.url(), &token);
    if renew && let Some(member) = member_called(db, name)? {
        renew_member_link(db, &member, &token)?;
        return Ok(Invitation { name: member.name, link, token });
    }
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
    db.set_token(&entrant, &token)?;
    db.note_change(format!("Made a link for {}", entrant.name))?;
    Ok(Invitation { name: entrant.name, link, token })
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
    db.note_change("Made a link for the organiser")?;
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
