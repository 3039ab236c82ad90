//! The part of the organiser's page on which a final is started, followed and published.

use maud::{Markup, html};
use rectangles_base::plural;

use super::layout::{organiser_form as form, phase};
use super::when;
use crate::bracket::TIE_BREAK;
use crate::failure::Result;
use crate::limits::{MAX_FINALISTS, MAX_GAMES_IN_A_TIE};
use crate::store::{Final, FinalHeader};
use crate::web::sent::{nonce_field, was_field};
use crate::web::visit::Organiser;

pub fn section(organiser: &Organiser) -> Result<Markup> {
    let finals = organiser.read(|db| db.finals())?;
    let current = finals.first().map(|header| organiser.read(|db| db.whole_final(header.clone()))).transpose()?;
    let state = format!("{:?}", finals.first().map(|header| header.id));
    let bots = organiser.league().standings().competitors().count();
    let usual_games = 2 * organiser.league().game.players.clamp(3, 4);
    let new_final = form(
        organiser,
        "final",
        html! {
            (nonce_field()) (was_field(&state))
            label { "Finalists" input type="number" name="finalists" value=(bots.min(4)) min="2" max=(MAX_FINALISTS) required; }
            label { "Matches for each pair" input type="number" name="games" value=(usual_games) min="1" max=(MAX_GAMES_IN_A_TIE) required; }
            label.check { input type="checkbox" name="anyway"; "Even if some bots are still being placed" }
            @if current.is_some() { label.check { input type="checkbox" name="replace" required; "Yes, replace the final above" } }
            button.primary[current.is_none()] { "Run the final" }
        },
    );

    Ok(html! {
        h2 #final { "Final" }
        (phase((&state, bots < 2, finals.first().map(|header| header.is_published))))
        @if let Some(current) = &current { (progress(organiser, current, &finals)) }
        @if bots < 2 {
            p.empty { "A final needs two entrants with bots." }
        } @else if current.is_some() {
            details {
                summary { "Run another final in its place" }
                p.note { "The one above is kept, and you can go back to it. The final's page tells everyone how many were run." }
                (new_final)
            }
        } @else {
            p.note { "A knock-out among the ladder's best. " (TIE_BREAK) }
            (new_final)
        }
        @for earlier in finals.iter().skip(1) {
            (form(organiser, &format!("finals/{}/restore", earlier.id), html! {
                (was_field(&state))
                span { "Final " (earlier.id) ", among " (earlier.versions.len()) " on " (when::short(earlier.time)) ", was replaced." }
                button.small { "Go back to final " (earlier.id) }
            }))
        }
    })
}

fn progress(organiser: &Organiser, current: &Final, all: &[FinalHeader]) -> Markup {
    let Final { header, finalists, bracket } = current;
    let played: usize = bracket.ties.iter().map(|tie| tie.played.len()).sum();
    let in_tie = |tie: &crate::bracket::Tie| if tie.is_walkover { tie.played.len() } else { bracket.games as usize };
    let total: usize = bracket.ties.iter().map(in_tie).sum();
    let is_waited_for = |finalist: usize| bracket.open_games().iter().any(|(.., sides)| sides.contains(&finalist));
    html! {
        div #final-state data-live="2" {
            p {
                "The final among " (finalists.len()) " has played " (played) " of its " (plural(total, "match")) ". "
                @match all.iter().find(|other| other.is_published) {
                    Some(shown) if shown.id == header.id => "Everyone can see it.",
                    Some(shown) => { "Only you can see it. Everyone else sees final " (shown.id) " until you publish this one." }
                    None => "Only you can see it, so nobody can look ahead while you show it.",
                }
            }
            @for (finalist, (entrant, version)) in finalists.iter().enumerate() {
                @let gave_up = bracket.ties.iter().any(|tie| tie.loser() == Some(finalist) && tie.is_walkover);
                @if entrant.is_withdrawn && header.is_over && !gave_up {
                    p.warning { (entrant.name) " was withdrawn after playing in this final. To leave them out, run another." }
                } @else if organiser.league().is_held(version.id) && is_waited_for(finalist) {
                    p.warning {
                        "The bot of " (entrant.name) " cannot play just now, so its tie waits. Mend what the top of this page says, or "
                        a href={ "/organiser/entrants/" (entrant.id) } { "withdraw them" } " to let their opponent through."
                    }
                }
            }
        }
        div.row {
            a.button.primary href="/final" { "Show it, tie by tie" }
            a.button href="/final.csv" { "Its matches, as CSV" }
            (form(organiser, &format!("finals/{}/published", header.id), html! {
                button name="on" value=(!header.is_published) { @if header.is_published { "Hide it again" } @else { "Publish it" } }
            }))
        }
    }
}
