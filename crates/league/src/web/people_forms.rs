//! How the organiser brings people in, and changes their entries.

use axum::response::{Redirect, Response};
use serde::Deserialize;

use super::pages::people::{links_page, preview_page};
use super::sent::{Id, Sent, Switch};
use super::visit::Organiser;
use crate::commands::{Invitation, renew_member_link};
use crate::failure::{Failure, Result};
use crate::names::{ClassList, class_list, clean_name, name_key};
use crate::settings::{JoinCode, link};
use crate::store::Entrant;
use crate::tokens::{hash_of, hash_of_join_code, join_code};

const ENTRANTS: &str = "/organiser#entrants";

#[derive(Deserialize)]
pub struct Names {
    /// Each has one name, or a name on each line.
    #[serde(default)]
    names: Vec<String>,
}

#[derive(Deserialize)]
pub struct Name {
    name: String,
}

impl Names {
    fn list(&self) -> Result<ClassList> {
        let list = class_list(&self.names.join("\n"));
        let list = list.map_err(|cause| Failure::invalid(format!("nobody was added: {cause}")))?;
        if list.names.is_empty() {
            Err(Failure::invalid("the list has no names, so nobody was added"))
        } else {
            Ok(list)
        }
    }
}

pub async fn preview(organiser: Organiser, sent: Sent<Names>) -> Result<Response> {
    preview_page(&organiser, &sent.fields.list()?)
}

/// Those who are in the league already keep their links.
pub async fn add(organiser: Organiser, sent: Sent<Names>) -> Result<Response> {
    let names = sent.fields.list()?.names;
    let mut added = Vec::new();
    let mut known = Vec::new();
    organiser.league().change(|db| {
        for name in names {
            let token = sent.nonce.token(&["invite", organiser.own_token(), &name_key(&name)]);
            if let Some(added_by_this_form) = db.entrant_with_token(&token)? {
                added.push(invitation(&organiser, added_by_this_form, token));
            } else if let Some(entrant) = db.entrant_named(&name)?.filter(|entrant| !entrant.is_house()) {
                known.push(entrant.name);
            } else {
                let entrant = db.add_entrant(&name, None)?;
                db.set_token(&entrant, &token)?;
                db.note_change(format!("Made a link for {}", entrant.name))?;
                added.push(invitation(&organiser, entrant, token));
            }
        }
        Ok(())
    })?;
    links_page(&organiser, &added, &known)
}

pub async fn renew_link(organiser: Organiser, Id(id): Id, sent: Sent) -> Result<Response> {
    let token = sent.nonce.token(&["renew", organiser.own_token(), &id.to_string()]);
    let entrant = organiser.league().change(|db| {
        let entrant = db.person(id)?;
        sent.check_unchanged("their link", &db.token_hash(id)?, &hash_of(&token))?;
        db.set_token(&entrant, &token)?;
        db.note_change(format!("Made a new link for {}", entrant.name))?;
        Ok(entrant)
    })?;
    links_page(&organiser, &[invitation(&organiser, entrant, token)], &[])
}

pub async fn renew_member(organiser: Organiser, Id(id): Id, sent: Sent) -> Result<Response> {
    let token = sent.nonce.token(&["renew member", organiser.own_token(), &id.to_string()]);
    let name = organiser.league().change(|db| {
        let member = db.member(id)?;
        sent.check_unchanged("their link", &db.member_token_hash(id)?, &hash_of(&token))?;
        renew_member_link(db, &member, &token).map(|()| member.name)
    })?;
    links_page(&organiser, &[Invitation { name, link: link(&organiser.url(), &token), token }], &[])
}

pub async fn remove_member(organiser: Organiser, Id(id): Id, _sent: Sent) -> Result<Redirect> {
    organiser.league().change(|db| {
        let Some(member) = db.people()?.into_iter().find(|person| person.id == id) else { return Ok(()) };
        db.remove_member(id)?;
        db.note_change(format!("Took {} out of the course", member.name))
    })?;
    Ok(Redirect::to(ENTRANTS))
}

pub async fn rename(organiser: Organiser, Id(id): Id, sent: Sent<Name>) -> Result<Redirect> {
    let name = clean_name(&sent.fields.name).map_err(Failure::invalid)?;
    organiser.league().change(|db| {
        let old = db.person(id)?.name;
        sent.check_unchanged("their name", &old, &name)?;
        db.rename(id, &name)?;
        if old == name { Ok(()) } else { db.note_change(format!("Renamed {old} to {name}")) }
    })?;
    Ok(Redirect::to(ENTRANTS))
}

pub async fn withdraw(organiser: Organiser, Id(id): Id, sent: Sent<Switch>) -> Result<Redirect> {
    organiser.league().change(|db| {
        let name = db.person(id)?.name;
        db.set_withdrawn(id, sent.fields.on)?;
        db.note_change(if sent.fields.on { format!("Withdrew {name}") } else { format!("Let {name} back in") })
    })?;
    Ok(Redirect::to(ENTRANTS))
}

pub async fn delete(organiser: Organiser, Id(id): Id, _sent: Sent) -> Result<Redirect> {
    organiser.league().change(|db| {
        let Ok(entrant) = db.person(id) else { return Ok(()) };
        db.delete_entrant(id)?;
        db.note_change(format!("Deleted {}", entrant.name))
    })?;
    Ok(Redirect::to(ENTRANTS))
}

pub async fn change_join_code(organiser: Organiser, sent: Sent<Switch>) -> Result<Redirect> {
    let nonce = sent.nonce.0.clone();
    let hash = hash_of_join_code(&organiser.settings.id, &join_code(organiser.own_token(), &nonce));
    let wanted = sent.fields.on.then_some(JoinCode { hash, nonce });
    organiser.league().change(|db| {
        let now = db.settings()?.join_code;
        sent.check_unchanged("the join code", JoinCode::hash_of(&now), JoinCode::hash_of(&wanted))?;
        db.note_change(if wanted.is_some() { "Made a join code" } else { "Turned the join code off" })?;
        db.change_settings(|settings| settings.join_code = wanted)
    })?;
    Ok(Redirect::to("/organiser#invite"))
}

fn invitation(organiser: &Organiser, entrant: Entrant, token: String) -> Invitation {
    Invitation { name: entrant.name, link: link(&organiser.url(), &token), token }
}
