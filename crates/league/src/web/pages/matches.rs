//! The list of matches, and one match in the player.

use axum::response::Response;
use axum_extra::extract::Query;
use maud::html;
use rectangles_base::plural;
use serde::Deserialize;

use super::layout;
use super::parts::{ladder_state, match_table, result};
use super::when;
use crate::failure::Result;
use crate::store::{EntrantId, Kind, MatchId};
use crate::web::sent::Id;
use crate::web::viewing::{player, visible_match};
use crate::web::visit::Visit;

const PAGE: usize = 50;

#[derive(Deserialize)]
pub struct Filter {
    of: Option<EntrantId>,
    before: Option<MatchId>,
}

pub async fn list(visit: Visit, Query(Filter { of, before }): Query<Filter>) -> Result<Response> {
    let entrant = of.map(|id| visit.read(|db| db.entrant(id))).transpose()?;
    let id = entrant.as_ref().map(|entrant| entrant.id);
    let mut matches = visit.read(|db| db.listed_matches(id, before, PAGE as u32 + 1))?;
    let has_more = matches.len() > PAGE;
    matches.truncate(PAGE);

    let title = entrant.map_or("Matches".to_owned(), |entrant| format!("Matches of {}", entrant.name));
    let address = format!("/matches?of={}", id.map_or(String::new(), |id| id.to_string()));
    let main = html! {
        h1 { (title) }
        @if matches.is_empty() {
            p.empty { (ladder_state(&visit)) }
        } @else {
            (match_table(&matches, id.or(visit.entrant_id())))
        }
        p.row {
            @if before.is_some() { a href=(address) { "Newest" } }
            @if has_more { a href={ (address) "&before=" (matches[PAGE - 1].id) } { "Older" } }
        }
    };
    Ok(layout::page(&visit, &title, main))
}

pub async fn one(visit: Visit, Id(id): Id) -> Result<Response> {
    let stored = visible_match(&visit, id)?;
    let title = match stored.kind {
        Kind::Rated if stored.is_void => format!("Void match {}", stored.id),
        Kind::Rated => format!("Match {}", stored.id),
        Kind::Unrated => format!("Unrated match {}", stored.id),
        Kind::Trial => "Trial".to_owned(),
        Kind::Final => "A match of the final".to_owned(),
    };
    if !stored.has_replay {
        let main = html! {
            h1 { (title) }
            p { (result(&stored, visit.entrant_id())) }
            p.note { "It was played on " (when::long(stored.time)) ", in " (plural(stored.rounds, "round")) "." }
            p.empty { "Its replay was deleted to make room for newer ones. The result stands." }
        };
        return Ok(layout::page(&visit, &title, main));
    }

    let above = html! {
        a href="/" { "Standings" }
        @if visit.entrant.is_some() { a href="/me" { "My bot" } }
        span { (title) }
        @for (seat, row) in stored.seats.iter().enumerate() {
            @if let (Some(entrant), Some(number)) = (row.entrant, stored.version_numbers[seat]) {
                a href={ "/entrants/" (entrant) } { bdi { (stored.names[seat]) } " " small { "v" (number) } }
            }
        }
        a href={ "/api/matches/" (stored.id) "/replay" } download={ "match-" (stored.id) ".json" } { "Replay file" }
    };
    Ok(layout::match_page(&title, above, &player(&visit, &stored, visit.entrant_id())?))
}
