//! How the organiser runs a final.

use axum::response::Redirect;
use rectangles_base::{check_range, plural};
use serde::Deserialize;

use super::sent::{Id, Sent, Switch};
use super::visit::Organiser;
use crate::failure::{Failure, Result};
use crate::limits::{MAX_FINALISTS, MAX_GAMES_IN_A_TIE};
use crate::store::{Db, FinalId, VersionId};

const THE_FINAL: &str = "/organiser#final";

#[derive(Deserialize)]
pub struct NewFinal {
    finalists: usize,
    games: u32,
    /// These two are boxes to tick.
    anyway: Option<String>,
    replace: Option<String>,
}

pub async fn start(organiser: Organiser, sent: Sent<NewFinal>) -> Result<Redirect> {
    let NewFinal { finalists: count, games, .. } = sent.fields;
    check_range("the number of finalists", count, 2..=MAX_FINALISTS).map_err(Failure::invalid)?;
    check_range("the matches in a tie", games, 1..=MAX_GAMES_IN_A_TIE).map_err(Failure::invalid)?;

    let add = |db: &Db| -> Result<FinalId> {
        let current = db.current_final()?;
        sent.check_unchanged("the final", &format!("{:?}", current.as_ref().map(|header| header.id)), "")?;
        if current.is_some() && sent.fields.replace.is_none() {
            return Err(Failure::invalid("there is a final already. Tick the box if you mean to replace it"));
        }
        db.note_change(format!("Started a final of {count}"))?;
        db.start_final(&finalists(&organiser, db, &sent.fields)?, games)
    };
    let receipt = sent.nonce.token(&["final", &format!("{count} {games}")]);
    organiser.league().change(|db| db.once(&receipt, || add(db)))?;
    Ok(Redirect::to(THE_FINAL))
}

/// The ladder's best. One that cannot play just now keeps its place, since that is not its own fault.
fn finalists(organiser: &Organiser, db: &Db, wanted: &NewFinal) -> Result<Vec<VersionId>> {
    let standings = organiser.league().standings();
    let rows: Vec<_> = standings.competitors().collect();
    let count = wanted.finalists;
    if rows.len() < count {
        return Err(Failure::invalid(format!("a final of {count} needs more than {}", plural(rows.len(), "bot"))));
    }
    let is_unsure = rows.iter().any(|row| row.is_provisional()) || organiser.site.has_pending_uploads(db)?;
    if is_unsure && wanted.anyway.is_none() {
        let message = "some bots are still being tried or placed, so the wrong ones might go through. Wait for the \
            ladder, or tick the box to start anyway";
        return Err(Failure::invalid(message));
    }
    Ok(rows[..count].iter().map(|row| row.version).collect())
}

pub async fn publish(organiser: Organiser, Id(id): Id, sent: Sent<Switch>) -> Result<Redirect> {
    organiser.league().change(|db| {
        let current = db.current_final()?.ok_or_else(|| Failure::not_found("final"))?;
        if current.id != id {
            return Err(Failure::out_of_date("the final"));
        }
        db.note_change(if sent.fields.on { "Published the final" } else { "Hid the final" })?;
        db.set_published(id, sent.fields.on)
    })?;
    Ok(Redirect::to(THE_FINAL))
}

pub async fn restore(organiser: Organiser, Id(id): Id, sent: Sent) -> Result<Redirect> {
    organiser.league().change(|db| {
        let current = db.current_final()?.map(|header| header.id);
        sent.check_unchanged("the final", &format!("{current:?}"), &format!("{:?}", Some(id)))?;
        db.note_change(format!("Made final {id} the one that counts"))?;
        db.choose_final(id)
    })?;
    Ok(Redirect::to(THE_FINAL))
}
