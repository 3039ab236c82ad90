//! Recent matches one after another, beside the standings. It never shows a log, whoever has opened it.

use maud::html;

use super::layout;
use super::parts::whole;
use crate::web::reply::Reply;
use crate::web::viewing::player;
use crate::web::visit::Visit;

/// While nothing new is played, it goes round so many of the latest.
const RECENT_MATCHES: u32 = 30;
const ROWS: usize = 16;

/// The query has the match that was just `shown`, and the `newest` that has been.
pub fn page(visit: &mut Visit) -> Reply {
    let mut recent = visit.read(|db| db.listed_matches(None, None, RECENT_MATCHES))?;
    recent.retain(|stored| stored.has_replay);
    let Some(newest) = recent.first() else {
        let main = html! {
            h1 { "Projector" }
            p.empty data-next="/projector" { "There is no match to show yet. This page starts by itself with the first." }
        };
        return Ok(layout::page(visit, "Projector", main));
    };
    let shown: u32 = visit.number("shown")?.unwrap_or_default();
    let has_news = visit.number("newest")? != Some(newest.id);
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
                        td { (row.rating().map_or("–".to_owned(), whole)) }
                    }
                }
            }
        }
    };
    Ok(layout::match_page(&visit.settings.title, Some(&next), above, beside, &player(visit, stored, None)?))
}
