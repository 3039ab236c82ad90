//! The routes that programs use.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum_extra::extract::Query;
use rectangles_base::check_range;
use rectangles_core::Record;
use serde::Deserialize;
use serde_json::{Value, json};

use super::pages::submission::why_it_waits;
use super::sent::Id;
use super::viewing::visible_match;
use super::visit::{Me, Visit};
use crate::client::{Status, Submission};
use crate::failure::{Failure, Result};
use crate::practice::advice;
use crate::store::{Kind, MatchId, StoredMatch, UploadId};

const PAGE: u32 = 50;
const MAX_PAGE: u32 = 200;
const JSON: &str = "application/json";

#[derive(Deserialize)]
pub struct MatchFilter {
    entrant: Option<String>,
    limit: Option<u32>,
    before: Option<MatchId>,
}

pub async fn submission(me: Me, Id(id): Id) -> Result<Json<Submission>> {
    submission_json(&me, id)
}

pub fn submission_json(me: &Me, id: UploadId) -> Result<Json<Submission>> {
    let upload = me.read(|db| db.own_upload(id, me.entrant.id))?;
    let line = advice::line_in(&upload.filename, &upload.log).filter(|_| upload.status == Status::Rejected);
    let log = why_it_waits(me, &upload).map_or(upload.log, str::to_owned);
    Ok(Json(Submission { id, status: upload.status, version: upload.version_number, log, line }))
}

pub async fn standings(visit: Visit) -> impl IntoResponse {
    let league = visit.league();
    ([(CONTENT_TYPE, JSON)], league.standings().json(&league.game.rules))
}

pub async fn matches(visit: Visit, Query(filter): Query<MatchFilter>) -> Result<Json<Value>> {
    let limit = check_range("limit", filter.limit.unwrap_or(PAGE), 1..=MAX_PAGE).map_err(Failure::invalid)?;
    let mut matches = visit.read(|db| {
        let named = |name: String| db.entrant_named(&name)?.ok_or_else(|| Failure::not_found("entrant"));
        let entrant = filter.entrant.map(named).transpose()?;
        db.listed_matches(entrant.map(|entrant| entrant.id), filter.before, limit + 1)
    })?;

    let has_more = matches.len() > limit as usize;
    matches.truncate(limit as usize);
    let next = matches.last().filter(|_| has_more).map(|last| last.id);
    Ok(Json(json!({"matches": Vec::from_iter(matches.iter().map(match_json)), "next_before": next})))
}

pub async fn replay(visit: Visit, Id(id): Id) -> Result<impl IntoResponse> {
    let stored = visible_match(&visit, id)?;
    replay_file(&visit.read(|db| db.replay(&stored, visit.entrant_id()))?)
}

pub fn replay_file(record: &Record) -> Result<impl IntoResponse + use<>> {
    let mut file = Vec::new();
    record.write_json(&record.game_at(record.rounds()), &mut file).map_err(Failure::internal)?;
    Ok(([(CONTENT_TYPE, JSON)], file))
}

fn match_json(stored: &StoredMatch) -> Value {
    let seats = &stored.seats;
    json!({
        "id": stored.id,
        "names": stored.names,
        "versions": stored.version_numbers,
        "scores": Vec::from_iter(seats.iter().map(|seat| seat.score)),
        "ranks": Vec::from_iter(seats.iter().map(|seat| seat.rank)),
        "faults": Vec::from_iter(seats.iter().map(|seat| seat.fault)),
        "rounds": stored.rounds,
        "time": stored.time,
        "rated": stored.kind == Kind::Rated && !stored.is_void,
        "void": stored.is_void,
        "has_replay": stored.has_replay,
    })
}
