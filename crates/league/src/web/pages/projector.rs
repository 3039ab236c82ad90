//! Recent matches one after another, beside the standings. It never shows a log, whoever has opened it.

use axum::response::Response;
use axum_extra::extract::Query;
use maud::html;
use rectangles_render::whole;
use serde::Deserialize;

use super::layout;
use crate::failure::Result;
use crate::store::MatchId;
use crate::web::viewing::player;
use crate::web::visit::Visit;

/// While nothing new is played, it goes round so many of the latest.
const RECENT_MATCHES: u32 = 30;
const ROWS: usize = 16;

#[derive(Deserialize)]
pub struct Seen {
    /// The match that was just shown.
    shown: Option<MatchId>,
    /// The newest that has been.
    newest: Option<MatchId>,
}

pub async fn page(visit: Visit, Query(seen): Query<Seen>) -> Result<Response> {
    let mut recent = visit.read(|db| db.listed_matches(None, None, RECENT_MATCHES))?;
    recent.retain(|stored| stored.has_replay);
    let Some(newest) = recent.first() else {
        let main = html! {
            h1 { "Projector" }
            p.empty data-next="/projector" { "There is no match to show yet. This page starts by itself with the first." }
        };
        return Ok(layout::page(&visit, "Projector", main));
    };
    let shown = seen.shown.unwrap_or_default();
    let has_news = seen.newest != Some(newest.id);
    let stored = recent.iter().find(|stored| !has_news && stored.id < shown).unwrap_or(newest);

    let standings = visit.league().standings();
    let next = format!("/projector?shown={}&newest={}", stored.id, newest.id);
    let above = html! {
        a href="/" { b { (visit.settings.title) } }
        span { "Match " (stored.id) }
        a href=(next) { "Next" }
        span.address { (visit.url()) }
    };
    let beside = html! {
        aside.ladder {
            table {
                @for row in standings.rows.iter().take(ROWS) {
                    tr.house[row.entrant.is_house()].own[!stored.seats_of(Some(row.entrant.id)).is_empty()] {
                        td { @if let Some(place) = row.place { (place) } }
                        td.text.name { (row.entrant.name) }
                        td { (row.rating().filter(|_| !row.is_provisional()).map_or("new".to_owned(), whole)) }
                    }
                }
            }
        }
    };
    Ok(layout::match_page(&visit.settings.title, Some(&next), above, beside, &player(&visit, stored, None)?))
}
