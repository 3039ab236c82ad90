//! Small things that several pages show.

use std::sync::atomic::Ordering;

use maud::{Markup, html};
use rectangles_base::plural;
use rectangles_ratings::ladder::Estimate;
use rectangles_render::whole;

use super::when;
use crate::standings::placing;
use crate::store::{Entrant, EntrantId, Kind, StoredMatch};
use crate::trouble::Work;
use crate::web::visit::Visit;

/// Text in which backticks stand round code.
pub fn with_code(text: &str) -> Markup {
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

pub fn name_link(entrant: &Entrant) -> Markup {
    html! {
        a href={ "/entrants/" (entrant.id) } { bdi { (entrant.name) } }
        @if entrant.is_house() { " " span.tag { "house" } }
    }
}

/// Such as `120 ± 35`.
pub fn rating(estimate: Option<Estimate>) -> String {
    match estimate {
        None => "–".to_owned(),
        Some(Estimate { is_provisional: true, matches, .. }) => placing(matches),
        Some(Estimate { elo, margin: None, .. }) => whole(elo),
        Some(Estimate { elo, margin: Some(margin), .. }) => format!("{} ± {}", whole(elo), whole(margin)),
    }
}

/// What the ladder is doing, in a sentence or two.
pub fn ladder_state(visit: &Visit) -> String {
    let league = visit.league();
    let standings = league.standings();
    let state = if visit.settings.is_paused {
        "The organiser has paused the ladder."
    } else if standings.rows.iter().any(|row| league.is_held(row.version))
        || league.trouble.cause(Work::Scheduling).is_some()
    {
        "Some matches wait because of a problem on the server. Nobody will lose a match because of it."
    } else if standings.rows.len() < 2 {
        "Matches start once there are two bots."
    } else if league.is_settled.load(Ordering::Relaxed) {
        "More matches would not change the order, so the ladder rests until a bot changes."
    } else {
        "More are being played."
    };
    format!("{} so far. {state}", plural(standings.figures.tally.matches, "rated match"))
}

/// Why a version has no matches yet.
pub fn no_matches_yet(visit: &Visit, entrant: &Entrant) -> &'static str {
    let league = visit.league();
    match entrant.playing_version() {
        None => "There are none.",
        Some(_) if visit.settings.is_paused => "None yet, because the organiser has paused the ladder.",
        Some(version) if league.is_held(version) => "None yet, because of a problem on the server.",
        Some(_) if league.standings().rows.len() < 2 => "None yet. Matches start once there are two bots.",
        Some(_) => "None yet. The first are on their way.",
    }
}

/// Each match with its players. `about` stands out.
pub fn match_table(matches: &[StoredMatch], about: Option<EntrantId>) -> Markup {
    html! {
        div.scroll { table.matches {
            tr { th.text { "Match" } th.text.wide { "Played" } th.text { "Players" } }
            @for stored in matches {
                tr {
                    td.text {
                        a href={ "/matches/" (stored.id) } { @if stored.has_replay { "Watch " } (stored.id) }
                        @if stored.kind == Kind::Unrated { " " span.tag { "unrated" } }
                        @if stored.is_void { " " span.tag { "void" } }
                    }
                    td.text.wide { (when::short(stored.time)) }
                    td.text.wraps { (result(stored, about)) }
                }
            }
        } }
    }
}

/// The players in the order of their seats, which the reader can swap for the result. A match that cannot be watched
/// has nothing to spoil.
pub fn result(stored: &StoredMatch, about: Option<EntrantId>) -> Markup {
    let own_seats = stored.seats_of(about);
    let player = |seat: usize, after: Markup| {
        html! {
            span.finisher.own[own_seats.contains(&seat)] {
                bdi { (stored.names[seat]) }
                @if let Some(number) = stored.version_numbers[seat] { " " small { "v" (number) } }
                (after)
            }
            " "
        }
    };
    let mut by_rank: Vec<usize> = (0..stored.seats.len()).collect();
    by_rank.sort_by_key(|&seat| stored.seats[seat].rank);
    html! {
        @if stored.has_replay { span.line-up { @for seat in 0..stored.seats.len() { (player(seat, html! {})) } } }
        span.outcome[stored.has_replay] {
            @for seat in by_rank {
                (player(seat, html! {
                    " " b { (stored.seats[seat].score) }
                    @if let Some(fault) = stored.seats[seat].fault { " " span.tag.bad { (fault.name().replace('_', " ")) } }
                }))
            }
        }
    }
}
