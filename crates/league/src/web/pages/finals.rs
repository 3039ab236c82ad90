//! The final: its bracket, which is uncovered tie by tie, and each tie's matches.

use axum::response::Response;
use axum_extra::extract::Query;
use maud::{Markup, html};
use rectangles_base::plural;
use rectangles_bots::STAND_IN;
use serde::Deserialize;

use super::layout;
use super::when;
use crate::bracket::{Source, TIE_BREAK, TieScore};
use crate::failure::{Failure, Result};
use crate::store::Final;
use crate::web::sent::Id;
use crate::web::viewing::{player, visible_final, visible_match};
use crate::web::visit::Visit;

/// How far the viewer has got.
#[derive(Deserialize)]
pub struct Place {
    /// How many ties have been uncovered.
    shown: Option<usize>,
    /// From 1, within a tie.
    #[serde(rename = "match")]
    number: Option<usize>,
}

/// The page has nothing of a tie until it has been uncovered.
pub async fn bracket(visit: Visit, Query(place): Query<Place>) -> Result<Response> {
    let Some(last) = visible_final(&visit)? else {
        let main = html! {
            h1 { "Final" }
            (layout::phase("none"))
            p.empty { "There is no final to show yet. At the end, the organiser can run a knock-out among the ladder's best." }
        };
        return Ok(layout::page(&visit, "Final", main));
    };
    let others = visit.read(|db| db.finals())?.len() - 1;
    let bracket = &last.bracket;
    let decided = bracket.ties.iter().take_while(|tie| tie.winner.is_some()).count();
    let shown = place.shown.unwrap_or(0).min(decided);
    let ties: Vec<usize> = (0..bracket.ties.len()).collect();

    let main = html! {
        h1 { "Final" }
        (layout::phase((last.header.id, last.header.is_published)))
        @if !last.header.is_published { p.note { "Only you can see this, until you publish it on the organiser's page." } }
        div #bracket data-live=[(decided < ties.len()).then_some(2)] {
            div.scroll { div.bracket {
                @for round in ties.chunk_by(|&a, &b| bracket.ties[a].rounds_left == bracket.ties[b].rounds_left) {
                    div.round { @for &tie in round { (tie_card(&last, tie, shown)) } }
                }
            } }
            @if shown == ties.len() {
                p.winner { (last.name(bracket.winner().unwrap_or_default())) " wins." }
                p.row { a href="/final.csv" { "All its matches, as CSV" } a href="/final" { "Hide the results again" } }
            } @else if shown < decided {
                p.row {
                    @if !bracket.ties[shown].played.is_empty() {
                        a.button.primary href={ "/final/ties/" (shown) } autofocus { "Watch: " (bracket.title(shown)) }
                    }
                    a href={ "/final?shown=" (shown + 1) } { "Show its result" }
                    a href={ "/final?shown=" (ties.len()) } { "Show all results" }
                }
            } @else {
                p.empty { (bracket.title(shown)) " has not been played to its end yet. This page follows it." }
            }
        }
        p.note {
            "The ladder's best " (last.finalists.len()) " on " (when::long(last.header.time)) ", with their places. Each tie has "
            (plural(bracket.games, "match")) ", in changing seats"
            @if visit.league().game.players > 2 { ", and copies of the shipped bot " (STAND_IN) " in the others" }
            ". " (TIE_BREAK)
            @if others > 0 { " The organiser has also started " (plural(others, "other final")) "." }
        }
    };
    Ok(layout::page(&visit, "Final", main))
}

/// One match of a tie, with the score before it.
pub async fn tie(visit: Visit, Id(index): Id, Query(place): Query<Place>) -> Result<Response> {
    let last = visible_final(&visit)?.ok_or_else(|| Failure::not_found("final"))?;
    let index = index as usize;
    let tie = last.bracket.ties.get(index).filter(|tie| tie.winner.is_some());
    let number = place.number.unwrap_or(1);
    let found = tie.and_then(|tie| Some((tie, tie.sides?, tie.played.get(number.checked_sub(1)?)?)));
    let (tie, sides, game) = found.ok_or_else(|| Failure::not_found("match yet"))?;

    let score = TieScore::of(&tie.played[..number - 1]);
    let result = format!("/final?shown={}", index + 1);
    let is_last = number == tie.played.len();
    let next = if is_last { result.clone() } else { format!("/final/ties/{index}?match={}", number + 1) };
    let title = last.bracket.title(index);
    let above = html! {
        a href={ "/final?shown=" (index) } { "Bracket" }
        span { (title) ", match " (number) " of " (tie.played.len()) }
        b.score { (last.name(sides[0])) " " (score.wins[0]) " : " (score.wins[1]) " " (last.name(sides[1])) }
        @if !is_last { a href=(next) { "Next match" } }
        a href=(result) { "The tie's result" }
    };
    let stored = visible_match(&visit, game.stored)?;
    Ok(layout::match_page(&title, Some(&next), above, html! {}, &player(&visit, &stored, None)?))
}

fn tie_card(last: &Final, index: usize, shown: usize) -> Markup {
    let bracket = &last.bracket;
    let tie = &bracket.ties[index];
    let score = TieScore::of(&tie.played);
    let is_shown = index < shown;
    let row = |source: Source| match (source, bracket.finalist_from(source)) {
        (Source::WinnerOf(earlier), _) if earlier >= shown => {
            html! { p.unknown { "Winner of " (bracket.title(earlier)) } }
        }
        (_, None) => html! {},
        (_, Some(finalist)) => {
            let side = usize::from(tie.sides.is_some_and(|sides| sides[1] == finalist));
            html! {
                p.won[is_shown && tie.winner == Some(finalist)] {
                    small { (finalist + 1) } span.name { (last.name(finalist)) @if last.finalists[finalist].0.is_withdrawn { " " span.tag { "withdrawn" } } }
                    @if is_shown { small { (plural(score.cells[side], "cell")) } b { (score.wins[side]) } }
                }
            }
        }
    };
    html! {
        section.tie.next[index == shown] {
            h2 {
                @if is_shown && !tie.played.is_empty() { a href={ "/final/ties/" (index) } { (bracket.title(index)) } } @else { (bracket.title(index)) }
                @if let Some(reason) = tie.tie_break().filter(|_| is_shown) { " " span.tag { "decided by " (reason) } }
            }
            @for source in tie.sources { (row(source)) }
        }
    }
}
