//! An entrant's page: what anyone sees of them, and round that, what only they see.

use maud::{Markup, html};
use rectangles_base::with_commas;

use super::chart::rating_chart;
use super::parts::{match_table, name_link, rating};
use super::{layout, own};
use crate::failure::Result;
use crate::standings::Standings;
use crate::store::{Entrant, RatingPoint, Version};
use crate::time;
use crate::web::reply::{Reply, go_to};
use crate::web::visit::{Role, Visit};

const RECENT_MATCHES: u32 = 12;

pub fn public_page(visit: &mut Visit) -> Reply {
    let entrant = visit.read(|db| db.entrant(visit.id()?))?;
    if visit.entrant_id() == Some(entrant.id) {
        return Ok(go_to("/me"));
    }
    let main = html! {
        h1 { (entrant.name) @if entrant.is_house() { " " span.tag { "house bot" } } }
        @if entrant.is_withdrawn { p.warning { "This bot no longer plays." } }
        @if entrant.version.is_none() {
            p.empty { "They have no bot that plays yet." }
        } @else {
            (figures(visit, &entrant))
            @if visit.entrant.as_ref().is_some_and(|me| me.playing_version().is_some()) && !entrant.is_withdrawn {
                (layout::form(visit, Role::Entrant, "/challenges", html! {
                    button name="rival" value=(entrant.id) { "Play them, unrated" }
                }))
            }
            (results(visit, &entrant, false)?)
        }
    };
    Ok(layout::page(visit, &entrant.name, main))
}

pub fn own_page(visit: &mut Visit) -> Reply {
    let me = visit.me()?;
    let main = html! {
        h1 { (me.name) }
        (own::notices(visit, me))
        @if me.version.is_some() { (figures(visit, me)) }
        (own::hand_in(visit, me)?)
        @if me.version.is_some() { (results(visit, me, true)?) }
        (own::link_and_command(visit))
    };
    Ok(layout::page(visit, "My bot", main))
}

fn figures(visit: &Visit, entrant: &Entrant) -> Markup {
    let standings = visit.league().standings();
    let Some(row) = standings.row_of(entrant.id) else { return html! {} };
    html! {
        dl.figures #figures data-live="3" {
            @if let Some(place) = row.place { div { dt { "Place" } dd { (place) " of " (standings.competitors().count()) } } }
            div { dt { @if row.is_provisional() { "Provisional rating" } @else { "Rating" } } dd { (rating(row.estimate)) } }
            div { dt { "Version" } dd { (entrant.version_number.unwrap_or_default()) } }
            div { dt { "Its matches" } dd { (with_commas(row.tally.results().matches())) } }
            div { dt { "Its faults" } dd { (with_commas(row.faults())) } }
        }
    }
}

fn results(visit: &Visit, entrant: &Entrant, is_own: bool) -> Result<Markup> {
    let standings = visit.league().standings();
    let (versions, mut points, recent) = visit.read(|db| {
        let recent = db.listed_matches(Some(entrant.id), None, RECENT_MATCHES)?;
        Ok((db.versions_of(entrant.id)?, db.ratings_of(entrant.id)?, recent))
    })?;
    if let Some(now) = standings.row_of(entrant.id).and_then(|row| row.estimate) {
        let version_number = entrant.version_number.unwrap_or_default();
        points.push(RatingPoint { time: time::now(), version_number, elo: now.elo, margin: now.margin });
    }
    let asked_for = visit.number("version")?.or(entrant.version_number);
    let shown = versions.iter().find(|version| Some(version.number) == asked_for);

    Ok(html! {
        h2 { "Latest matches" }
        div #latest data-live="3" {
            @if recent.is_empty() {
                p.empty { "None yet. A new version is next in line, unless the ladder is paused." }
            } @else {
                (match_table(&recent, Some(entrant.id)))
                p.note {
                    @if is_own { "Your own marks and log are in each. " }
                    a href={ "/matches?of=" (entrant.id) } { "All matches" }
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
    let may_change = is_own && !visit.settings.is_closed() && !entrant.is_withdrawn;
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
                    td.text.wide { (time::short(version.time)) }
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
