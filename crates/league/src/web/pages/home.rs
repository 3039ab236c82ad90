//! The standings.

use maud::{Markup, PreEscaped, html};

use super::layout;
use super::parts::{ladder_state, match_table, name_link, whole};
use crate::standings::{Row, Standings};
use crate::web::reply::Reply;
use crate::web::visit::Visit;

const RECENT_MATCHES: u32 = 8;

pub fn page(visit: &mut Visit) -> Reply {
    let standings = visit.league().standings();
    let recent = visit.read(|db| db.listed_matches(None, None, RECENT_MATCHES))?;
    let has_final = visit.read(|db| db.has_published_final())?;
    let main = html! {
        h1 { "Standings" }
        @if has_final { p { a.button.primary href="/final" { "The final has been played: watch it" } } }
        // The table is the same for everyone, so that it is drawn once.
        @if let Some(id) = visit.entrant_id() { style { "#entrant-" (id) " { background: var(--mine); }" } }
        div #standings data-live="4" {
            p.note { (ladder_state(visit)) }
            @if standings.competitors().next().is_none() {
                p.empty { "Nobody has handed in a bot yet. " a href="/rules" { "Take a kit" } ", and be the first." }
            }
            @if !standings.rows.is_empty() {
                (PreEscaped(standings.table_html.get_or_init(|| table(&standings).into_string())))
            }
        }
        p.note {
            "Ratings are on the Elo scale, and are for the version that plays now. Where two intervals overlap, the order "
            "is not sure. A provisional rating rests on few matches. House bots are yardsticks, and take no place."
        }
        h2 { "Latest matches" }
        div #latest data-live="4" {
            @if recent.is_empty() { p.empty { "None yet." } } @else { (match_table(&recent, visit.entrant_id())) }
        }
        p.row { a href="/matches" { "All matches" } a href="/projector" { "Play them on a projector" } }
    };
    Ok(layout::page(visit, "Standings", main))
}

fn table(standings: &Standings) -> Markup {
    // A provisional interval can be so wide that it would squeeze all the others.
    let sure_ends = standings.rows.iter().filter(|row| !row.is_provisional()).filter_map(Row::interval);
    let ends: Vec<f64> =
        sure_ends.flat_map(<[f64; 2]>::from).chain(standings.rows.iter().filter_map(Row::rating)).collect();
    let min = ends.iter().copied().fold(f64::MAX, f64::min) - 10.0;
    let max = ends.iter().copied().fold(f64::MIN, f64::max) + 10.0;
    html! {
        div.scroll { table {
            tr {
                th { "#" } th.text { "Entrant" } th.wide { "Version" } th { "Rating" } th { "95% interval" }
                th.wide { "Matches" } th.wide { "Won" } th.wide { "Faults" }
            }
            @for row in &standings.rows {
                @let results = row.tally.results();
                tr.house[row.entrant.is_house()] id={ "entrant-" (row.entrant.id) } {
                    td { @if let Some(place) = row.place { (place) } }
                    td.text.wraps {
                        (name_link(&row.entrant))
                        @if row.is_provisional() && !row.entrant.is_house() { " " span.tag { "provisional" } }
                    }
                    td.wide { (row.entrant.version_number.unwrap_or_default()) }
                    td { (row.rating().map_or("–".to_owned(), whole)) }
                    td { (interval(row, min, max)) }
                    td.wide { (results.matches()) }
                    td.wide { @if results.matches() > 0 { (100 * results.wins / results.matches()) "%" } }
                    td.wide { (row.faults()) }
                }
            }
        } }
    }
}

fn interval(row: &Row, min: f64, max: f64) -> Markup {
    let (Some(rating), Some((low, high))) = (row.rating(), row.interval()) else { return html! { i.track {} } };
    let [left, middle, right] =
        [low, rating, high].map(|value| (100.0 * (value - min) / (max - min)).clamp(0.0, 100.0));
    html! {
        (whole(low)) " to " (whole(high))
        i.track style=(format!("--low:{left:.1}%;--rating:{middle:.1}%;--high:{right:.1}%")) {}
    }
}
