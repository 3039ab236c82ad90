//! The organiser's pages.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{Markup, html};
use rectangles_base::plural;

use super::layout::{self, sentence};
use super::parts::{ladder_state, name_link, rating};
use crate::bracket::TIE_BREAK;
use crate::commands::Invitation;
use crate::export::{links_csv, tournament_command};
use crate::failure::{Failure, Result};
use crate::limits::{MAX_FINALISTS, MAX_GAMES_IN_A_TIE, MAX_NAME_CHARS};
use crate::time;
use crate::web::reply::Reply;
use crate::web::visit::{Role, Visit};

pub struct HouseChoice {
    pub spec: String,
    name: String,
    is_playing: bool,
}

pub fn page(visit: &mut Visit) -> Reply {
    visit.league().update_standings(None)?;
    let settings = &visit.settings;
    let main = html! {
        h1 { "Organiser" }
        (state(visit)?)
        (form(visit, "pause", html! {
            button name="on" value=(!settings.is_paused) { @if settings.is_paused { "Resume the ladder" } @else { "Pause the ladder" } }
        }))
        (invite(visit))
        (entrants(visit))
        (deadline(visit))
        (the_final(visit)?)
        h2 { "Downloads" }
        p.row {
            a.button href="/organiser/standings.csv" { "Standings, as CSV" }
            a.button href="/organiser/submissions.zip" { "Everyone's playing version, as a zip" }
        }
        p.note { "In the unpacked zip, this plays a tournament of them. Add " code { "--slurm DIR" } " on a cluster." }
        pre { (tournament_command(visit.league())) }
        (house(visit))
        h2 #settings { "Title" }
        (form(visit, "title", html! {
            label { "At the top of every page" input name="title" value=(settings.title) maxlength=(MAX_NAME_CHARS) required; }
            button { "Save" }
        }))
        h2 { "This browser" }
        (form(visit, "leave", html! { button.small { "Sign out as organiser" } }))
    };
    Ok(layout::page(visit, "Organiser", main))
}

pub fn entrant(visit: &mut Visit) -> Reply {
    let entrant = visit.read(|db| db.entrant(visit.id()?))?;
    if entrant.is_house() {
        return Err(Failure::not_found("entrant"));
    }
    let action = |what: &str| format!("entrants/{}/{what}", entrant.id);
    let main = html! {
        h1 { (entrant.name) }
        h2 { "Name" }
        (form(visit, &action("name"), html! {
            label { "In the standings, and in past matches too" input name="name" value=(entrant.name) maxlength=(MAX_NAME_CHARS) required; }
            button { "Rename" }
        }))
        h2 { "Link" }
        p.note { "For a link that was lost or has leaked. The old one stops working, in every browser that used it." }
        (form(visit, &action("link"), html! { button { "Make a new link" } }))
        h2 { @if entrant.is_withdrawn { "Withdrawn" } @else { "Withdrawal" } }
        p.note { "A withdrawn entrant leaves the standings, plays no more and cannot upload. Nothing is deleted." }
        (form(visit, &action("withdrawn"), html! {
            button name="on" value=(!entrant.is_withdrawn) { @if entrant.is_withdrawn { "Let them back in" } @else { "Withdraw" } }
        }))
        p { a href="/organiser#entrants" { "Back" } }
    };
    Ok(layout::page(visit, &entrant.name, main))
}

/// `known` are the names that were skipped.
pub fn links_page(visit: &Visit, invitations: &[Invitation], known: &[String]) -> Reply {
    let csv = BASE64_STANDARD.encode(["\u{feff}".as_bytes(), &links_csv(invitations)?].concat());
    let main = html! {
        h1 { "Personal links" }
        @if !invitations.is_empty() {
            p.warning { "Give each person their own link. Save them now: they are not stored, and cannot be shown again." }
            p { a.button.primary href={ "data:text/csv;base64," (csv) } download="links.csv" { "Download as CSV" } }
            div.scroll { table {
                @for invitation in invitations { tr { th.text { (invitation.name) } td.text { code { (invitation.link) } } } }
            } }
        }
        @if !known.is_empty() { p { "These were in the league already, and keep their links: " (known.join("; ")) "." } }
        p { a href="/organiser#entrants" { "Back" } }
    };
    Ok(layout::page(visit, "Personal links", main))
}

/// The bots that are built in, and any others that have been house bots here.
pub fn house_choices(visit: &Visit) -> Vec<HouseChoice> {
    let mut choices = Vec::new();
    for entrant in &visit.league().standings().entrants {
        if let Some(spec) = entrant.house_spec.clone() {
            choices.push(HouseChoice { spec, name: entrant.name.clone(), is_playing: !entrant.is_withdrawn });
        }
    }
    for name in visit.league().bots.resolver.registry.built_in_names() {
        if choices.iter().all(|choice| choice.name != name) {
            choices.push(HouseChoice { spec: name.to_owned(), name: name.to_owned(), is_playing: false });
        }
    }
    choices.sort_by(|a, b| a.name.cmp(&b.name));
    choices
}

fn form(visit: &Visit, action: &str, fields: Markup) -> Markup {
    layout::form(visit, Role::Organiser, &format!("/organiser/{action}"), fields)
}

fn state(visit: &Visit) -> Result<Markup> {
    let league = visit.league();
    let (waiting, replay_bytes) = visit.read(|db| Ok((db.waiting_uploads()?.len(), db.replay_bytes()?)))?;
    Ok(html! {
        div #state data-live="3" {
            @if let Some(trouble) = league.trouble() { p.warning role="alert" { (sentence(&trouble)) " The league keeps trying." } }
            p {
                (ladder_state(visit))
                @if waiting > 0 { " Waiting for a trial: " (plural(waiting, "upload")) "." }
                " Replays take " (replay_bytes >> 20) " of their " (league.allowances.replay_mb) " MiB."
            }
        }
    })
}

fn invite(visit: &Visit) -> Markup {
    html! {
        h2 #invite { "Invite" }
        div.columns {
            form method="post" action="/organiser/entrants" {
                (layout::key_field(visit, Role::Organiser))
                label { "A class list, with a name on each line. Everyone will see these" textarea name="names" rows="4" required {} }
                p { button.primary { "Make their links" } }
            }
            div {
                @if let Some(code) = &visit.settings.join_code {
                    @if visit.settings.is_closed() {
                        p { "The deadline has passed, so this code lets nobody in." }
                    } @else {
                        p { "Anyone with this code can join at " a href="/join" { (visit.url()) "/join" } }
                    }
                    p.join-code { (code) }
                    (form(visit, "join-code", html! {
                        button name="on" value="true" { "Change the code" }
                        button name="on" value="false" { "Turn it off" }
                    }))
                } @else {
                    p { "Or let people join by themselves, with a code that you tell them." }
                    (form(visit, "join-code", html! { button name="on" value="true" { "Make a join code" } }))
                }
            }
        }
    }
}

fn entrants(visit: &Visit) -> Markup {
    let league = visit.league();
    let standings = league.standings();
    let people: Vec<_> = standings.entrants.iter().filter(|entrant| !entrant.is_house()).collect();
    html! {
        div #entrants data-live="3" {
            h2 { "Entrants" }
            @if people.is_empty() {
                p.empty { "None yet. Paste a class list, or make a join code." }
            } @else {
                p.note { "Bots are playing for " (standings.competitors().count()) " of " (people.len()) "." }
                div.scroll.tall { table {
                    tr { th.text { "Name" } th.text { "Bot" } th.wide { "Rating" } th {} }
                    @for entrant in people {
                        tr {
                            td.text.wraps { (name_link(entrant)) }
                            td.text {
                                @match entrant.version {
                                    _ if entrant.is_withdrawn => span.tag { "withdrawn" },
                                    Some(version) if league.bots.why_broken(version).is_some() => span.tag.bad { "no longer builds" },
                                    Some(_) => { "v" (entrant.version_number.unwrap_or_default()) }
                                    None => span.tag { "none yet" },
                                }
                            }
                            td.wide { (rating(entrant.version.and_then(|version| standings.figures.ratings.of(version)))) }
                            td { a href={ "/organiser/entrants/" (entrant.id) } aria-label={ "Manage " (entrant.name) } { "Manage" } }
                        }
                    }
                } }
            }
        }
    }
}

fn deadline(visit: &Visit) -> Markup {
    let deadline = visit.settings.deadline;
    html! {
        h2 #deadline { "Deadline" }
        p.note { "After it nobody can upload, change versions or join. The ladder plays on until its order is sure." }
        (form(visit, "deadline", html! {
            label {
                "In the server's zone, where it is now " (time::formatted(time::now(), "%H:%M %Z"))
                input type="datetime-local" name="time" value=[deadline.map(|time| time::formatted(time, "%FT%R"))] required;
            }
            button { "Set" }
            @if !visit.settings.is_closed() { button name="choice" value="now" formnovalidate { "Close now" } }
            @if deadline.is_some() { button name="choice" value="none" formnovalidate { "Remove" } }
        }))
    }
}

fn the_final(visit: &Visit) -> Result<Markup> {
    let last = visit.read(|db| db.last_final())?;
    let bots = visit.league().standings().competitors().count();
    let usual_games = 2 * visit.league().game.players.clamp(3, 4);
    Ok(html! {
        h2 #final { "Final" }
        @if let Some(last) = &last {
            @let ties = &last.bracket.ties;
            @let played: usize = ties.iter().map(|tie| tie.played.len()).sum();
            div #final-state data-live="2" {
                p {
                    "The final among " (last.finalists.len()) " has played " (played) " of its "
                    (plural(ties.len() * last.bracket.games as usize, "match")) ". "
                    @if last.is_published { "Everyone can see it." } @else { "Only you can see it, so nobody can look ahead while you show it." }
                }
            }
            div.row {
                a.button.primary href="/final" { "Show it, tie by tie" }
                @if !last.is_published { (form(visit, "final/publish", html! { button { "Publish it" } })) }
            }
        }
        @if bots < 2 {
            p.empty { "A final needs two entrants with bots." }
        } @else {
            p.note { "A knock-out among the ladder's best. " (TIE_BREAK) }
            (form(visit, "final", html! {
                label { "Finalists" input type="number" name="finalists" value=(bots.min(4)) min="2" max=(bots.min(MAX_FINALISTS)) required; }
                label { "Matches in a tie" input type="number" name="games" value=(usual_games) min="1" max=(MAX_GAMES_IN_A_TIE) required; }
                label.check { input type="checkbox" name="anyway"; "Even if ratings are provisional" }
                button.primary[last.is_none()] { @if last.is_some() { "Replace it with a new final" } @else { "Run the final" } }
            }))
        }
    })
}

fn house(visit: &Visit) -> Markup {
    html! {
        h2 #house { "House bots" }
        p.note { "They play on the ladder as yardsticks, and take no place. Your own can be added with " code { "--house" } "." }
        (form(visit, "house", html! {
            div.choices {
                @for choice in house_choices(visit) {
                    label.check { input type="checkbox" name="bot" value=(choice.spec) checked[choice.is_playing]; (choice.name) }
                }
            }
            button { "Save house bots" }
        }))
    }
}
