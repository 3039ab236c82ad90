//! What can be done to a league's folder from another process, whether or not it is being served.

use std::path::Path;

use rectangles_base::{Error, Notice, Result};
use serde::Serialize;

use crate::names::{clean_name, name_key};
use crate::settings::link;
use crate::store::{Db, Store};
use crate::tokens::{hash_of, new_token};

#[derive(Serialize)]
pub struct Invitation {
    pub name: String,
    pub token: String,
    pub link: String,
}

/// Adds those who are new, and gives the others new tokens. If one name is refused, nothing changes.
pub fn invite(folder: &Path, names: &[String]) -> Result<Vec<Invitation>> {
    let mut keys = Vec::new();
    for name in names {
        let key = name_key(&clean_name(name).map_err(Error::Input)?);
        if keys.contains(&key) {
            return Err(Error::Input(format!("`{name}` is named twice; tell the two apart")));
        }
        keys.push(key);
    }

    let is_new = !Store::exists(folder);
    let store = Store::open_or_create(folder)?;
    if is_new {
        Notice::Warning.tell(format!("there was no league in {}, so a new one was made", folder.display()));
    }
    let invitations = store.write(|db| {
        let settings = db.settings()?;
        let mut invitations = Vec::new();
        for name in names {
            let entrant = db.entrant_named(name)?.map_or_else(|| db.add_entrant(name, None), Ok)?;
            let token = db.renew_token(&entrant)?;
            invitations.push(Invitation { name: entrant.name, link: link(settings.url(), &token), token });
        }
        Ok(invitations)
    })?;
    Ok(invitations)
}

/// The old link stops working.
pub fn renew_organiser_link(folder: &Path) -> Result<String> {
    Ok(Store::open(folder)?.write(new_organiser_link)?)
}

pub fn new_organiser_link(db: &Db) -> crate::failure::Result<String> {
    let token = new_token();
    let settings = db.change_settings(|settings| settings.organiser_hash = Some(hash_of(&token)))?;
    Ok(link(settings.url(), &token))
}

pub fn back_up(folder: &Path, copy: &Path) -> Result<()> {
    Store::open(folder)?.copy_to(copy)
}
