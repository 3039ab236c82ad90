//! An entrant's page: what anyone sees of them, and round that, what only they see.

use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::Query;
use maud::{Markup, html};
use rectangles_base::with_commas;
use rectangles_ratings::ladder::PLACING_MATCHES;
use serde::Deserialize;

use super::chart::rating_chart;
use super::parts::{match_table, name_link, no_matches_yet, rating};
use super::when;
use super::{layout, marks, own};
use crate::failure::Result;
use crate::standings::{Standings, placing};
use crate::store::{Entrant, RatingPoint, Version};
use crate::time;
use crate::web::sent::{Id, nonce_field};
use crate::web::visit::{Me, Role, Visit};

const RECENT_MATCHES: u32 = 12;

#[derive(Deserialize)]
pub struct View {
    /// The one whose results are listed by opponent.
    version: Option<u32>,
    /// Any value means that the entrant has just joined.
    joined: Option<String>,
    #[serde(default)]
    all_uploads: bool,
}

pub async fn public_page(visit: Visit, Id(id): Id, Query(view): Query<View>) -> Result<Response> {
    let entrant = visit.read(|db| db.entrant(id))?;
    if visit.entrant_id() == Some(entrant.id) {
        return Ok(Redirect::to("/me").into_response());
    }
    let main = html! {
        h1 { (entrant.name) @if entrant.is_house() { " " span.tag { "house bot" } } }
        (layout::phase((entrant.version.is_some(), entrant.is_withdrawn)))
        @if entrant.is_withdrawn { p.warning { "This bot no longer plays." } }
        @if entrant.version.is_none() {
            p.empty { "They have no bot that plays yet." }
        } @else {
            (figures(&visit, &entrant))
            @if visit.entrant.as_ref().is_some_and(|me| me.playing_version().is_some()) && !entrant.is_withdrawn {
                (layout::form(&visit, Role::Entrant, "/challenges", html! {
                    (nonce_field())
                    button name="rival" value=(entrant.id) { "Play them, unrated" }
                    @if visit.league().game.players > 2 { span.note { "Stand-ins take the other seats." } }
                }))
            }
            (results(&visit, &entrant, false, view.version)?)
        }
    };
    Ok(layout::page(&visit, &entrant.name, main))
}

pub async fn own_page(visit: Me, Query(view): Query<View>) -> Result<Response> {
    let me = &visit.entrant;
    let main = html! {
        h1 { (me.name) }
        (layout::phase((me.version.is_some(), me.is_withdrawn)))
        (own::notices(&visit, me, view.joined.is_some()))
        @if me.version.is_some() { (figures(&visit, me)) }
        (marks::of_entrant(&visit, me.id)?)
        (own::hand_in(&visit, me, view.all_uploads)?)
        @if me.version.is_some() { (results(&visit, me, true, view.version)?) }
        (own::link_and_command(&visit))
    };
    Ok(layout::page(&visit, "My bot", main))
}

fn figures(visit: &Visit, entrant: &Entrant) -> Markup {
    let standings = visit.league().standings();
    let Some(row) = standings.row_of(entrant.id) else { return html! {} };
    html! {
        dl.figures #figures data-live="3" {
            @if let Some(place) = row.place { div { dt { "Place" } dd { (place) " of " (standings.competitors().count()) } } }
            div { dt { "Rating" } dd { @if row.is_provisional() { (placing(row.tally.results().matches())) } @else { (rating(row.estimate)) } } }
            div { dt { "Version" } dd { (entrant.version_number.unwrap_or_default()) } }
            div { dt { "Its matches" } dd { (with_commas(row.tally.results().matches())) } }
            div { dt { "Its faults" } dd { (with_commas(row.faults())) } }
        }
    }
}

fn results(visit: &Visit, entrant: &Entrant, is_own: bool, version: Option<u32>) -> Result<Markup> {
    let standings = visit.league().standings();
    let (versions, mut points, recent) = visit.read(|db| {
        let recent = db.listed_matches(Some(entrant.id), None, RECENT_MATCHES)?;
        Ok((db.versions_of(entrant.id)?, db.ratings_of(entrant.id, PLACING_MATCHES)?, recent))
    })?;
    if let Some(now) = standings.row_of(entrant.id).and_then(|row| row.estimate).filter(|now| !now.is_provisional) {
        let version_number = entrant.version_number.unwrap_or_default();
        points.push(RatingPoint { time: time::now(), version_number, elo: now.elo, margin: now.margin });
    }
    let asked_for = version.or(entrant.version_number);
    let shown = versions.iter().find(|version| Some(version.number) == asked_for);

    Ok(html! {
        h2 { "Latest matches" }
        div #latest data-live="3" {
            @if recent.is_empty() {
                p.empty { (no_matches_yet(visit, entrant)) }
            } @else {
                (match_table(&recent, Some(entrant.id)))
                p.note {
                    @if is_own { "Your own marks and log are in each. " }
                    a href={ "/matches?of=" (entrant.id) } { "All matches" }
                    @if is_own { " · " a href="/me/losses" { "My losses" } " · " a href="/me/faults" { "My faults" } }
                }
            }
        }
        @if is_own { (own::challenges(visit, entrant)?) }
        div #chart data-live="3" { @if points.len() > 1 { h2 { "Rating over time" } (rating_chart(&points)) } }
        div #versions data-live="3" { (versions_table(visit, &standings, entrant, &versions, is_own)) }
        div #opponents data-live="3" { @if let Some(version) = shown { (opponents(&standings, version)) } }
    })
}

fn versions_table(
    visit: &Visit,
    standings: &Standings,
    entrant: &Entrant,
    versions: &[Version],
    is_own: bool,
) -> Markup {
    let may_change = is_own && visit.read(|db| db.check_may_change(entrant, time::now())).is_ok();
    html! {
        h2 { "Versions" }
        div.scroll { table {
            tr { th.text { "Version" } th.text.wide { "Since" } th { "Rating" } th { "Matches" } th.wide { "Faults" } th {} }
            @for version in versions.iter().rev() {
                @let tally = standings.figures.tally.of(version.id);
                tr {
                    td.text {
                        @match version.upload.filter(|_| is_own) {
                            Some(upload) => a href={ "/submissions/" (upload) } { "v" (version.number) },
                            None => { "v" (version.number) }
                        }
                    }
                    td.text.wide { (when::short(version.time)) }
                    td { (rating(standings.figures.ratings.of(version.id))) }
                    td { a href={ "?version=" (version.number) "#opponents" } { (tally.results().matches()) } }
                    td.wide { (tally.faults.iter().sum::<u64>()) }
                    td {
                        @if entrant.playing_version() == Some(version.id) {
                            span.tag.good { "playing" }
                        } @else if may_change {
                            (layout::form(visit, Role::Entrant, &format!("/versions/{}/play", version.id), html! {
                                button.small { "Play v" (version.number) }
                            }))
                        }
                    }
                }
            }
        } }
    }
}

fn opponents(standings: &Standings, version: &Version) -> Markup {
    let tally = standings.figures.tally.of(version.id);
    let retired = standings.entrants.iter().filter(|entrant| entrant.playing_version().is_none());
    let rivals = standings.rows.iter().map(|row| &row.entrant).chain(retired);
    let met: Vec<_> =
        rivals.map(|rival| (rival, tally.against(rival.id))).filter(|(_, met)| met.matches() > 0).collect();
    html! {
        h2 { "Version " (version.number) " by opponent" }
        @if met.is_empty() {
            p.empty { "It has met nobody yet." }
        } @else {
            div.scroll { table {
                tr { th.text { "Opponent" } th { "Ahead" } th { "Level" } th { "Behind" } th { "Points" } }
                @for (rival, against) in met {
                    tr {
                        td.text.wraps { (name_link(rival)) }
                        td { (against.wins) } td { (against.draws) } td { (against.losses) }
                        td { ((100.0 * against.points()).round() as u32) "%" }
                    }
                }
            } }
        }
    }
}
