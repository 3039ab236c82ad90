//! The standings.

use axum::response::Response;
use maud::{Markup, PreEscaped, html};
use rectangles_ratings::ladder::PLACING_MATCHES;
use rectangles_render::{StandingsRow, standings_table};

use super::layout;
use super::parts::{ladder_state, match_table, name_link};
use crate::failure::Result;
use crate::markdown::markdown;
use crate::standings::{Row, Standings};
use crate::web::visit::Visit;

const RECENT_MATCHES: u32 = 8;

pub async fn page(visit: Visit) -> Result<Response> {
    let standings = visit.league().standings();
    let recent = visit.read(|db| db.listed_matches(None, None, RECENT_MATCHES))?;
    let the_final = visit.read(|db| db.published_final())?;
    let main = html! {
        div.own-text { (markdown(&visit.settings.front_text)) }
        @if recent.iter().any(|stored| stored.has_replay) { section.teaser aria-label="A recent match" hidden {} }
        h1 { "Standings" }
        div #final data-live="4" {
            @if let Some(header) = the_final {
                p { a.button.primary href="/final" { @if header.is_over { "The final has been played: watch it" } @else { "The final is being played: follow it" } } }
            }
        }
        // The table is the same for everyone, so that it is drawn once.
        @if let Some(id) = visit.entrant_id() { style { "#entrant-" (id) " { background: var(--mine); }" } }
        div #standings data-live="4" {
            p.note { (ladder_state(&visit)) }
            @if standings.competitors().next().is_none() {
                p.empty { "Nobody has handed in a bot yet. " a href="/rules" { "Take a kit" } ", and be the first." }
            }
            @if !standings.rows.is_empty() {
                (PreEscaped(standings.table_html.get_or_init(|| table(&standings).into_string())))
            }
        }
        p.note {
            "Ratings are on the Elo scale, and are for the version that plays now. Where two intervals overlap, the order "
            "is not sure. A new version gets its place after its first " (PLACING_MATCHES) " matches. House bots are there to compare with, and have no place in the order."
        }
        h2 { "Latest matches" }
        div #latest data-live="4" {
            @if recent.is_empty() { p.empty { "None yet." } } @else { (match_table(&recent, visit.entrant_id())) }
        }
        p.row { a href="/matches" { "All matches" } a href="/projector" { "Play them on a projector" } }
    };
    Ok(layout::page(&visit, "Standings", main))
}

fn table(standings: &Standings) -> Markup {
    let rows: Vec<StandingsRow> = standings.rows.iter().map(|row| row.for_the_table(name_link(&row.entrant))).collect();
    standings_table("Entrant", &Row::FIGURES, &rows)
}
