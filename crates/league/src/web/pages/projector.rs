//! Good matches one after another, with the standings between them. It never shows a log, whoever has opened it.

use axum::response::Response;
use axum_extra::extract::Query;
use maud::{Markup, html};
use rectangles_render::whole;
use serde::Deserialize;

use super::layout::{self, Show};
use crate::failure::Result;
use crate::highlights::{self, RECENT_MATCHES};
use crate::standings::Standings;
use crate::store::{MatchId, StoredMatch, VersionId};
use crate::web::viewing::player;
use crate::web::visit::Visit;

const ROWS: usize = 20;

/// The address carries it, so that the server keeps nothing and may restart.
#[derive(Deserialize)]
pub struct Seen {
    /// The matches that were shown, oldest first, with hyphens between them.
    #[serde(default)]
    shown: String,
    /// The version that led when the last was chosen.
    leader: Option<VersionId>,
}

pub async fn page(visit: Visit, Query(seen): Query<Seen>) -> Result<Response> {
    let recent = visit.read(|db| db.listed_matches(None, None, RECENT_MATCHES))?;
    let standings = visit.league().standings();
    let mut shown: Vec<MatchId> = seen.shown.split('-').filter_map(|id| id.parse().ok()).collect();
    let leader = standings.rows.iter().find(|row| row.place == Some(1)).map(|row| row.version);
    let new_leader = leader.filter(|_| seen.leader.is_some() && seen.leader != leader);

    let rating_of = |version| standings.figures.ratings.of(version).map(|estimate| estimate.elo);
    let best_first = highlights::best_first(&recent, &shown, new_leader, rating_of);
    // A replay may be too large for a browser, or have just been deleted.
    let playable = best_first.into_iter().find_map(|stored| Some((stored, player(&visit, stored, None).ok()?)));
    let Some((stored, player)) = playable else {
        let main = html! {
            h1 { "Projector" }
            p.empty data-next="/projector" { "There is no match to show yet. This page starts by itself with the first." }
        };
        return Ok(layout::page(&visit, "Projector", main));
    };

    shown.retain(|&id| id != stored.id && recent.iter().any(|other| other.id == id));
    shown.push(stored.id);
    let shown: Vec<String> = shown.iter().map(MatchId::to_string).collect();
    let next =
        format!("/projector?shown={}&leader={}", shown.join("-"), leader.map(|id| id.to_string()).unwrap_or_default());
    let above = html! {
        a href="/" { b { (visit.settings.title) } }
        span { @if highlights::has_version(stored, new_leader) { "The new leader plays" } @else { "Match " (stored.id) } }
        a.control href=(next) data-advance { "Next" }
        span.address { (visit.url()) }
    };
    let interlude = table(&standings, stored);
    Ok(Show { title: &visit.settings.title, above, stored, player: &player, interlude, next: &next, is_paced: false }
        .page())
}

/// The players of the match stand out.
fn table(standings: &Standings, stored: &StoredMatch) -> Markup {
    html! {
        h2 { "Standings" }
        ol.ladder.long[standings.rows.len() > ROWS / 2] {
            @for row in standings.rows.iter().take(ROWS) {
                li.own[!stored.seats_of(Some(row.entrant.id)).is_empty()] {
                    span { @if let Some(place) = row.place { (place) } }
                    span { bdi { (row.entrant.name) } @if row.entrant.is_house() { " " small { "house" } } }
                    b { (row.rating().filter(|_| !row.is_provisional()).map_or("new".to_owned(), whole)) }
                }
            }
        }
    }
}
