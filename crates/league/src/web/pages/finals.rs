//! The final: its bracket, which is uncovered tie by tie, and each tie's matches.

use maud::{Markup, html};
use rectangles_base::plural;

use super::layout;
use crate::bracket::{Source, TIE_BREAK, TieScore};
use crate::failure::{Failure, Result};
use crate::play::STAND_IN;
use crate::store::Final;
use crate::time;
use crate::web::reply::Reply;
use crate::web::viewing::{player, visible_final, visible_match};
use crate::web::visit::Visit;

/// The page has nothing of a tie until the query's `shown` has passed it.
pub fn bracket(visit: &mut Visit) -> Reply {
    let Some(last) = visible_final(visit)? else {
        let main = html! {
            h1 { "Final" }
            p.empty { "There is no final to show yet. At the end, the organiser can run a knock-out among the ladder's best." }
        };
        return Ok(layout::page(visit, "Final", main));
    };
    let names = names_of(visit, &last)?;
    let bracket = &last.bracket;
    let decided = bracket.ties.iter().take_while(|tie| tie.winner.is_some()).count();
    let shown = visit.number("shown")?.unwrap_or(0).min(decided);
    let ties: Vec<usize> = (0..bracket.ties.len()).collect();

    let main = html! {
        h1 { "Final" }
        @if !last.is_published { p.note { "Only you can see this, until you publish it on the organiser's page." } }
        div #bracket data-live=[(decided < ties.len()).then_some(2)] {
            div.scroll { div.bracket {
                @for round in ties.chunk_by(|&a, &b| bracket.ties[a].rounds_left == bracket.ties[b].rounds_left) {
                    div.round { @for &tie in round { (tie_card(&last, &names, tie, shown)) } }
                }
            } }
            @if shown == ties.len() {
                p.winner { (names[bracket.winner().unwrap_or_default()]) " wins." }
                p { a href="/final" { "Hide the results again" } }
            } @else if shown < decided {
                p.row {
                    a.button.primary href={ "/final/ties/" (shown) } autofocus { "Watch: " (bracket.title(shown)) }
                    a href={ "/final?shown=" (shown + 1) } { "Show its result" }
                    a href={ "/final?shown=" (ties.len()) } { "Show all results" }
                }
            } @else {
                p.empty { (bracket.title(shown)) " is being played. This page follows it." }
            }
        }
        p.note {
            "The ladder's best " (names.len()) " on " (time::long(last.time)) ", with their places. Each tie has "
            (plural(bracket.games, "match")) ", in changing seats"
            @if visit.league().game.players > 2 { ", and copies of the shipped bot " (STAND_IN) " in the others" }
            ". " (TIE_BREAK)
            @if last.id > 1 { " The organiser started " (plural(last.id - 1, "final")) " before this one." }
        }
    };
    Ok(layout::page(visit, "Final", main))
}

/// One match of a tie, with the score before it.
pub fn tie(visit: &mut Visit) -> Reply {
    let last = visible_final(visit)?.ok_or_else(|| Failure::not_found("final"))?;
    let index = visit.id()? as usize;
    let tie = last.bracket.ties.get(index).filter(|tie| tie.winner.is_some());
    let number = visit.number("match")?.unwrap_or(1_usize);
    let found = tie.and_then(|tie| Some((tie, tie.sides?, tie.played.get(number.checked_sub(1)?)?)));
    let (tie, sides, game) = found.ok_or_else(|| Failure::not_found("match yet"))?;

    let names = names_of(visit, &last)?;
    let score = TieScore::of(&tie.played[..number - 1]);
    let result = format!("/final?shown={}", index + 1);
    let is_last = number == tie.played.len();
    let next = if is_last { result.clone() } else { format!("/final/ties/{index}?match={}", number + 1) };
    let title = last.bracket.title(index);
    let above = html! {
        a href={ "/final?shown=" (index) } { "Bracket" }
        span { (title) ", match " (number) " of " (tie.played.len()) }
        b.score { (names[sides[0]]) " " (score.wins[0]) " : " (score.wins[1]) " " (names[sides[1]]) }
        @if !is_last { a href=(next) { "Next match" } }
        a href=(result) { "The tie's result" }
    };
    let stored = visible_match(visit, game.stored)?;
    Ok(layout::match_page(&title, Some(&next), above, html! {}, &player(visit, &stored, None)?))
}

fn names_of(visit: &Visit, last: &Final) -> Result<Vec<String>> {
    visit.read(|db| last.finalists.iter().map(|version| Ok(db.entrant(version.entrant)?.name)).collect())
}

fn tie_card(last: &Final, names: &[String], index: usize, shown: usize) -> Markup {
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
                    small { (finalist + 1) } span.name { (names[finalist]) }
                    @if is_shown { small { (plural(score.cells[side], "cell")) } b { (score.wins[side]) } }
                }
            }
        }
    };
    html! {
        section.tie.next[index == shown] {
            h2 {
                @if is_shown { a href={ "/final/ties/" (index) } { (bracket.title(index)) } } @else { (bracket.title(index)) }
                @if let Some(reason) = score.tie_break().filter(|_| is_shown) { " " span.tag { "decided by " (reason) } }
            }
            @for source in tie.sources { (row(source)) }
        }
    }
}
