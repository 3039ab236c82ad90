//! The organiser's pages about people: inviting them, and managing one.

use axum::response::Response;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{Markup, html};

use super::layout::{self, organiser_form as form, sentence};
use super::parts::{name_link, rating};
use super::staff::Situation;
use crate::commands::Invitation;
use crate::export::links_csv;
use crate::failure::Result;
use crate::limits::MAX_NAME_CHARS;
use crate::names::ClassList;
use crate::settings::JoinCode;
use crate::tokens::{hash_of_join_code, join_code};
use crate::web::sent::{Id, nonce_field, was_field};
use crate::web::visit::{Organiser, Role};

pub fn invite(organiser: &Organiser) -> Markup {
    let stored = &organiser.settings.join_code;
    let hidden = html! { (nonce_field()) (was_field(JoinCode::hash_of(stored))) };
    html! {
        h2 #invite { "Invite" }
        div.columns {
            form method="post" action="/organiser/class-list" {
                (layout::key_field(organiser, Role::Organiser))
                label { "A class list, with a name on each line. Everyone will see these" textarea name="names" rows="4" required {} }
                p { button.primary { "Check the list" } }
            }
            div {
                @if let Some(stored) = stored {
                    (current_join_code(organiser, stored))
                    (form(organiser, "join-code", html! {
                        (hidden)
                        button name="on" value="true" { "Change the code" }
                        button name="on" value="false" { "Turn it off" }
                    }))
                } @else {
                    p { "Or let people join by themselves, with a code that you tell them." }
                    (form(organiser, "join-code", html! { (hidden) button name="on" value="true" { "Make a join code" } }))
                }
            }
        }
    }
}

fn current_join_code(organiser: &Organiser, stored: &JoinCode) -> Markup {
    let code = join_code(organiser.own_token(), &stored.nonce);
    html! {
        @if organiser.settings.is_closed() {
            p { "The deadline has passed, so the join code lets nobody in." }
        } @else {
            p { "Anyone with the join code can join at " a href="/join" { (organiser.url()) "/join" } }
        }
        @if hash_of_join_code(&organiser.settings.id, &code) == stored.hash {
            p.join-code { (code) }
        } @else {
            p.note { "It still works, but it is not stored and cannot be shown any more. If you have lost it, change it." }
        }
    }
}

pub fn entrants(organiser: &Organiser) -> Result<Markup> {
    let uploads = organiser.read(|db| db.upload_counts())?;
    let league = organiser.league();
    let standings = league.standings();
    let people: Vec<_> = standings.entrants.iter().filter(|entrant| !entrant.is_house()).collect();
    Ok(html! {
        div #entrants data-live="3" {
            h2 { "Entrants" }
            @if people.is_empty() {
                p.empty { "None yet. Paste a class list, or make a join code." }
            } @else {
                p.note { "Entrants with a bot that plays: " (standings.competitors().count()) " of " (people.len()) "." }
                div.scroll.tall { table {
                    tr { th.text { "Name" } th.text { "Bot" } th.wide { "Rating" } th {} }
                    @for entrant in people {
                        tr {
                            td.text.wraps { (name_link(entrant)) }
                            td.text {
                                @if let Some(number) = entrant.version_number { "v" (number) " " }
                                @if entrant.playing_version().is_some_and(|version| league.is_held(version)) {
                                    span.tag.bad { "held" }
                                } @else {
                                    (Situation::of(entrant, uploads.get(&entrant.id), &standings).tag())
                                }
                            }
                            td.wide { (rating(entrant.version.and_then(|version| standings.figures.ratings.of(version)))) }
                            td { a href={ "/organiser/entrants/" (entrant.id) } aria-label={ "Manage " (entrant.name) } { "Manage" } }
                        }
                    }
                } }
            }
        }
    })
}

pub async fn entrant(organiser: Organiser, Id(id): Id) -> Result<Response> {
    let (entrant, token_hash, uploads) =
        organiser.read(|db| Ok((db.person(id)?, db.token_hash(id)?, db.uploads_of(id, 1)?)))?;
    let mut members = Vec::new();
    for member in organiser.read(|db| db.members_of(id))? {
        members.push((organiser.read(|db| db.member_token_hash(member.id))?, member));
    }
    let member_form = |id, action: &str, fields| form(&organiser, &format!("people/{id}/{action}"), fields);
    let form = |action: &str, fields| form(&organiser, &format!("entrants/{id}/{action}"), fields);
    let main = html! {
        h1 { (entrant.name) }
        p { a href={ "/staff/entrants/" (id) } { "Their code, logs and matches" } }
        h2 { "Name" }
        (form("name", html! {
            (was_field(&entrant.name))
            label { "In the standings, and in past matches too" input name="name" value=(entrant.name) maxlength=(MAX_NAME_CHARS) required; }
            button { "Rename" }
        }))
        h2 { "Link" }
        p.note { "For a link that was lost or has leaked. The old one stops working, in every browser that used it." }
        @if members.is_empty() || !token_hash.is_empty() {
            (form("link", html! { (nonce_field()) (was_field(&token_hash)) button { "Make a new link" } }))
        }
        @for (token_hash, member) in &members {
            div.row {
                span { (member.name) " (" (member.student_id) ")" }
                (member_form(member.id, "link", html! { (nonce_field()) (was_field(token_hash)) button { "Make them a new link" } }))
                (member_form(member.id, "remove", html! { button { "Take them out of the course" } }))
            }
        }
        h2 { @if entrant.is_withdrawn { "Withdrawn" } @else { "Withdrawal" } }
        p.note {
            "A withdrawn entrant leaves the standings, plays no more and cannot upload. Nothing is deleted. "
            "If a final is being played, they lose their next tie."
        }
        (form("withdrawn", html! {
            button name="on" value=(!entrant.is_withdrawn) { @if entrant.is_withdrawn { "Let them back in" } @else { "Withdraw" } }
        }))
        @if uploads.is_empty() {
            h2 { "Added by mistake?" }
            p.note { "They have handed nothing in, so they can be deleted. Their link then stops working." }
            (form("delete", html! { button { "Delete" } }))
        }
        p { a href="/organiser#entrants" { "Back" } }
    };
    Ok(layout::page(&organiser, &entrant.name, main))
}

pub fn preview_page(organiser: &Organiser, list: &ClassList) -> Result<Response> {
    let mut new = Vec::new();
    let mut known = Vec::new();
    let mut refused = Vec::new();
    organiser.read(|db| {
        for name in &list.names {
            match (db.entrant_named(name)?.filter(|entrant| !entrant.is_house()), db.free_name(name, None, false)) {
                (Some(entrant), _) => known.push(entrant.name),
                (None, Ok(name)) => new.push(name),
                (None, Err(failure)) => refused.push(failure.message),
            }
        }
        Ok(())
    })?;
    let main = html! {
        h1 { "Check the list" }
        @for cause in refused { p.warning { (sentence(&cause)) " Add this person under another name." } }
        @if !list.headings.is_empty() { p { "These lines look like headings, and are left out: " (list.headings.join("; ")) } }
        (known_names(&known))
        @if !new.is_empty() {
            p { "Nobody has been added yet. Untick any line that is not a person or a team." }
            (form(organiser, "entrants", html! {
                (nonce_field())
                div.choices.names { @for name in new { label.check { input type="checkbox" name="names" value=(name) checked; (name) } } }
                button.primary { "Make their links" }
            }))
        }
        p.row { button type="button" data-back hidden { "Change the list" } a href="/organiser#invite" { "Cancel" } }
    };
    Ok(layout::page(organiser, "Check the list", main))
}

/// `known` are the names that were skipped.
pub fn links_page(organiser: &Organiser, invitations: &[Invitation], known: &[String]) -> Result<Response> {
    let main = html! {
        h1 { "Personal links" }
        @if !invitations.is_empty() {
            (links_download(&links_csv(invitations)?))
            div.scroll { table {
                @for invitation in invitations { tr { th.text { (invitation.name) } td.text { code { (invitation.link) } } } }
            } }
        }
        (known_names(known))
        p { a href="/organiser#entrants" { "Back" } }
    };
    Ok(layout::page(organiser, "Personal links", main))
}

pub fn links_download(csv: &[u8]) -> Markup {
    html! {
        p.warning { "Give each person their own link. Save the links before you leave this page, because the league does not store them." }
        p { a.button.primary href={ "data:text/csv;base64," (BASE64_STANDARD.encode(csv)) } download="links.csv" { "Download as CSV" } }
    }
}

fn known_names(names: &[String]) -> Markup {
    html! {
        @if !names.is_empty() {
            p {
                "These are in the league already, and keep their links: " (names.join("; ")) ". "
                "If you mean someone else of the same name, add them under a name that tells the two apart."
            }
        }
    }
}
