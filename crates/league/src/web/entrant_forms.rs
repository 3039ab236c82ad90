//! What an entrant can do, apart from uploading.

use axum::extract::Path;
use axum::response::{Redirect, Response};
use serde::Deserialize;

use super::pages::join::{self, Joiner};
use super::sent::{Id, Sent};
use super::visit::{Me, Role, Visit, is_organisers, unknown_token};
use crate::failure::{Failure, Result};
use crate::names::name_key;
use crate::store::{EntrantId, UploadId};
use crate::time::now;
use crate::tokens::hash_of_join_code;

#[derive(Deserialize)]
pub struct Rivals {
    /// An empty one leaves its seat to a stand-in.
    #[serde(default)]
    rival: Vec<String>,
}

/// A personal link leaves its token in a cookie, and leads to an address that is safe to show.
pub async fn enter(visit: Visit, Path(token): Path<String>) -> Result<Response> {
    let token = token.trim();
    if is_organisers(&visit.settings, token) {
        return Ok(visit.sign_in(Role::Organiser, token, "/organiser"));
    }
    if visit.read(|db| db.assistant_with_token(token))?.is_some() {
        return Ok(visit.sign_in(Role::Assistant, token, "/staff"));
    }
    visit.read(|db| db.entrant_with_token(token))?.ok_or_else(unknown_token)?;
    Ok(visit.sign_in(Role::Entrant, token, "/me"))
}

/// Whoever is signed out already is not refused, since this may be the second of two clicks.
pub async fn leave(visit: Visit, _me: Result<Me>, _sent: Sent) -> Response {
    visit.sign_out(Role::Entrant)
}

pub async fn join(visit: Visit, sent: Sent<Joiner>) -> Result<Response> {
    match add_joiner(&visit, &sent) {
        Ok(token) => Ok(visit.sign_in(Role::Entrant, &token, "/me?joined=1")),
        Err(failure) if failure.is_internal() => Err(failure),
        Err(failure) => Ok(join::again(&visit, &sent.fields, &failure)),
    }
}

/// Returns the entrant's token.
fn add_joiner(visit: &Visit, sent: &Sent<Joiner>) -> Result<String> {
    let Joiner { name, code } = &sent.fields;
    let settings = &visit.settings;
    if let (Some(me), Some(token)) = (&visit.entrant, visit.token(Role::Entrant)) {
        // A second token would take the place of the first in this browser.
        let refusal = || Failure::invalid("nobody was added, since this browser is signed in already");
        return (name_key(&me.name) == name_key(name)).then(|| token.to_owned()).ok_or_else(refusal);
    }
    let token = sent.nonce.token(&["join", &settings.id, &name_key(name)]);
    visit.league().change(|db| {
        if db.entrant_with_token(&token)?.is_some() {
            return Ok(());
        }
        match &settings.join_code {
            _ if settings.is_closed() => Err(Failure::forbidden("the deadline has passed, so nobody new can join")),
            None => Err(Failure::forbidden("this league takes no join code now")),
            Some(right) if right.hash != hash_of_join_code(&settings.id, code) => {
                Err(Failure::forbidden("that is not the join code"))
            }
            Some(_) => db.set_token(&db.add_entrant(name, None)?, &token),
        }
    })?;
    Ok(token)
}

pub async fn play_version(me: Me, Id(id): Id, _sent: Sent) -> Result<Redirect> {
    check_not_too_often(&me)?;
    me.league().change(|db| {
        let version = db.version(id)?;
        if version.entrant != me.entrant.id {
            return Err(Failure::not_found("version"));
        }
        db.check_may_change(&me.entrant, now())?;
        db.choose_version(&version, UploadId::MAX)
    })?;
    Ok(Redirect::to("/me#versions"))
}

pub async fn challenge(me: Me, sent: Sent<Rivals>) -> Result<Redirect> {
    check_not_too_often(&me)?;
    if me.entrant.playing_version().is_none() {
        return Err(Failure::invalid("you have no bot that plays"));
    }
    let standings = me.league().standings();
    let mut rivals: Vec<EntrantId> = Vec::new();
    for chosen in sent.fields.rival.iter().filter(|chosen| !chosen.is_empty()) {
        let row = chosen.parse().ok().and_then(|id| standings.row_of(id));
        let rival = row.ok_or_else(|| Failure::invalid("that opponent has no bot that plays"))?.entrant.id;
        if rival == me.entrant.id || rivals.contains(&rival) {
            return Err(Failure::invalid("each bot can take only one seat"));
        }
        rivals.push(rival);
    }
    let max_rivals = me.league().game.players - 1;
    if !(1..=max_rivals).contains(&rivals.len()) {
        return Err(Failure::invalid(format!("choose from 1 to {max_rivals} opponents")));
    }
    let receipt = sent.nonce.token(&["challenge", &format!("{} {rivals:?}", me.entrant.id)]);
    me.league().change(|db| db.once(&receipt, || db.add_challenge(me.entrant.id, &rivals)))?;
    Ok(Redirect::to("/me#challenge"))
}

fn check_not_too_often(me: &Me) -> Result<()> {
    if me.site.forms.add(me.entrant.id) { Ok(()) } else { Err(Failure::too_many("that is too often; wait a minute")) }
}
