//! The routes that programs use.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use rectangles_base::check_range;
use serde_json::{Value, json};

use super::entrant_forms::store_upload;
use super::reply::{self, JSON, Reply};
use super::viewing::{named_entrant, visible_match};
use super::visit::Visit;
use crate::client::{Status, Submission};
use crate::failure::Failure;
use crate::store::{Kind, StoredMatch};

const PAGE: u32 = 50;
const MAX_PAGE: u32 = 200;

pub fn upload(visit: &mut Visit) -> Reply {
    let file = visit.file.take().filter(|file| !file.filename.trim().is_empty());
    let file = file.ok_or_else(|| Failure::invalid("the file's name is needed, as in `?filename=bot.py`"))?;
    let id = store_upload(visit, file)?;
    let waiting = Submission { id, status: Status::Waiting, version: None, log: String::new() };
    Ok((StatusCode::ACCEPTED, reply::json(&waiting)).into_response())
}

pub fn submission(visit: &mut Visit) -> Reply {
    let upload = visit.read(|db| db.own_upload(visit.id()?, visit.me()?.id))?;
    Ok(reply::json(&Submission {
        id: upload.id,
        status: upload.status,
        version: upload.version_number,
        log: upload.log,
    }))
}

pub fn standings(visit: &mut Visit) -> Reply {
    let league = visit.league();
    Ok(reply::of_type(JSON, league.standings().json(&league.game.rules)))
}

pub fn matches(visit: &mut Visit) -> Reply {
    let entrant = named_entrant(visit)?.map(|entrant| entrant.id);
    let limit = check_range("limit", visit.number("limit")?.unwrap_or(PAGE), 1..=MAX_PAGE).map_err(Failure::invalid)?;
    let mut matches = visit.read(|db| db.listed_matches(entrant, visit.number("before")?, limit + 1))?;

    let has_more = matches.len() > limit as usize;
    matches.truncate(limit as usize);
    let next = matches.last().filter(|_| has_more).map(|last| last.id);
    Ok(reply::json(&json!({"matches": Vec::from_iter(matches.iter().map(match_json)), "next_before": next})))
}

pub fn replay(visit: &mut Visit) -> Reply {
    let stored = visible_match(visit, visit.id()?)?;
    let record = visit.read(|db| db.replay(&stored, visit.entrant_id()))?;
    let mut file = Vec::new();
    record.write_json(&record.game_at(record.rounds()), &mut file).map_err(Failure::internal)?;
    Ok(reply::of_type(JSON, file))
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
        "rated": stored.kind == Kind::Rated,
        "has_replay": stored.has_replay,
    })
}
