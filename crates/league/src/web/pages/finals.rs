//! The final: its bracket, which is uncovered tie by tie, and each tie's matches.

use axum::response::Response;
use axum_extra::extract::Query;
use maud::{Markup, html};
use rectangles_base::plural;
use rectangles_bots::STAND_IN;
use serde::Deserialize;

use super::layout::{self, Show};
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
    let ties = &bracket.ties;
    let rounds = ties.iter().map(|tie| tie.rounds_left).max().unwrap_or(0) + 1;

    let main = html! {
        h1 { "Final" }
        (layout::phase((last.header.id, last.header.is_published)))
        @if !last.header.is_published { p.note { "Only you can see this, until you publish it on the organiser's page." } }
        div #bracket data-live=[(decided < ties.len()).then_some(2)] {
            @if shown == ties.len() {
                p.winner { (last.name(bracket.winner().unwrap_or_default())) " wins." }
                p.row { a href="/final.csv" { "All its matches, as CSV" } a href="/final" { "Hide the results again" } }
            } @else if shown < decided {
                p.row {
                    @if !bracket.ties[shown].played.is_empty() {
                        a.button.primary href={ "/final/ties/" (shown) } data-advance { "Watch: " (bracket.title(shown)) }
                    }
                    a href={ "/final?shown=" (shown + 1) } data-advance { "Show its result" }
                    a href={ "/final?shown=" (ties.len()) } { "Show all results" }
                    span.note.wide { "Enter goes on, from here to the winner. F fills the screen." }
                }
            } @else {
                p.empty { (bracket.title(shown)) " has not been played to its end yet. This page follows it." }
            }
            div.bracket.large[rounds > 3] style={ "--columns: " (2 * rounds - 1) } {
                @let [left, right] = ties[ties.len() - 1].sources;
                div.half { (branch(&last, left, shown)) }
                (tie_card(&last, ties.len() - 1, shown))
                div.half.mirrored { (branch(&last, right, shown)) }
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

/// One match of a tie. The score before it stands above it, and the score after it follows.
pub async fn tie(visit: Visit, Id(index): Id, Query(place): Query<Place>) -> Result<Response> {
    let last = visible_final(&visit)?.ok_or_else(|| Failure::not_found("final"))?;
    let index = index as usize;
    let tie = last.bracket.ties.get(index).filter(|tie| tie.winner.is_some());
    let number = place.number.unwrap_or(1);
    let found = tie.and_then(|tie| Some((tie, tie.sides?, tie.played.get(number.checked_sub(1)?)?)));
    let (tie, sides, game) = found.ok_or_else(|| Failure::not_found("match yet"))?;

    let score_after = |matches: usize| {
        let wins = TieScore::of(&tie.played[..matches]).wins;
        html! { bdi { (last.name(sides[0])) } " " b { (wins[0]) "\u{a0}:\u{a0}" (wins[1]) } " " bdi { (last.name(sides[1])) } }
    };
    let result = format!("/final?shown={}", index + 1);
    let is_last = number == tie.played.len();
    let next = if is_last { result.clone() } else { format!("/final/ties/{index}?match={}", number + 1) };
    let title = last.bracket.title(index);
    let above = html! {
        a href={ "/final?shown=" (index) } { "Bracket" }
        span { (title) ", match " (number) " of " (last.bracket.games) }
        span.score { (score_after(number - 1)) }
        a.control href=(result) { "The tie's result" }
    };
    let interlude = html! {
        h2 { (title) ", after " (plural(number, "match")) }
        p.tie-score { (score_after(number)) }
        @if let Some(winner) = tie.winner.filter(|_| is_last) {
            p { bdi { (last.name(winner)) } " wins the tie" @if let Some(reason) = tie.tie_break() { ", decided by " (reason) } "." }
        }
        a.button.primary href=(next) data-advance { @if is_last { "To the bracket" } @else { "Next match" } }
    };
    let stored = &visible_match(&visit, game.stored)?;
    let player = player(&visit, stored, None)?;
    Ok(Show { title: &title, above, stored, player: &player, interlude, next: &next, is_paced: true }.page())
}

/// A tie, beside all those that lead to it.
fn branch(last: &Final, source: Source, shown: usize) -> Markup {
    let Source::WinnerOf(index) = source else { return html! {} };
    html! {
        div.branch {
            div.feeders { @for source in last.bracket.ties[index].sources { (branch(last, source, shown)) } }
            (tie_card(last, index, shown))
        }
    }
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
                    small { (finalist + 1) } span.name title=(last.name(finalist)) { bdi { (last.name(finalist)) } @if last.finalists[finalist].0.is_withdrawn { " " span.tag { "withdrawn" } } }
                    @if is_shown { small.cells { (plural(score.cells[side], "cell")) } b { (score.wins[side]) } }
                }
            }
        }
    };
    html! {
        section.tie.next[index == shown] style={ "--order: " (index) } {
            h2 {
                @if is_shown && !tie.played.is_empty() { a href={ "/final/ties/" (index) } { (bracket.title(index)) } } @else { (bracket.title(index)) }
                @if let Some(reason) = tie.tie_break().filter(|_| is_shown) { " " span.tag { "decided by " (reason) } }
            }
            @for source in tie.sources { (row(source)) }
        }
    }
}
