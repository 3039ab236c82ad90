//! The parts of an entrant's page that only they see.

use maud::{Markup, html};
use rectangles_bots::STAND_IN;

use super::layout::{self, sentence};
use super::parts::result;
use super::submission::status_tag;
use super::when;
use crate::failure::Result;
use crate::recipes::Recipes;
use crate::settings::link;
use crate::store::Entrant;
use crate::time;
use crate::web::sent::nonce_field;
use crate::web::visit::{Role, Visit};

const RECENT_UPLOADS: u32 = 5;
const RECENT_CHALLENGES: u32 = 3;
const LANGUAGES: [(&str, &str); 7] = [
    ("py", "Python"),
    ("js", "JavaScript"),
    ("cpp", "C++"),
    ("c", "C"),
    ("java", "Java"),
    ("rs", "Rust, with no crates"),
    ("ron", "A recipe"),
];

pub fn notices(visit: &Visit, me: &Entrant, has_just_joined: bool) -> Markup {
    html! {
        @if has_just_joined {
            div.warning {
                "You are in. Keep this link, and keep it to yourself: it is your only way back from another browser."
                pre { (personal_link(visit)) }
            }
        }
        div #held data-live="3" {
            @if me.playing_version().is_some_and(|version| visit.league().is_held(version)) {
                p.warning { "Your bot cannot play just now, because of a problem on the server that the organiser can see. It will not lose any match because of this." }
            }
        }
        @if me.version.is_none() {
            p.empty {
                "You have no bot that plays yet. " a href="/rules" { "Read the rules" } ", and then open the editor. It starts "
                "with a bot that you can run and submit as it is."
            }
        }
    }
}

pub fn hand_in(visit: &Visit, me: &Entrant, lists_all: bool) -> Result<Markup> {
    let count = if lists_all { u32::MAX } else { RECENT_UPLOADS };
    let uploads = visit.read(|db| db.uploads_of(me.id, count))?;
    Ok(html! {
        h2 { "Hand in a bot" }
        p.row { a.button.primary href="/editor" { "Write it in the editor" } a href="/lesson" { "First lesson" } }
        @match visit.read(|db| db.check_may_change(me, time::now())) {
            Ok(()) => (upload_forms(visit)),
            Err(failure) => p.warning { (sentence(&failure.message)) },
        }
        div #uploads data-live="3" {
            @if !uploads.is_empty() {
                div.scroll { table {
                    tr { th.text { "Upload" } th.text.wide { "Sent" } th.text { "Trial" } }
                    @for upload in &uploads {
                        tr {
                            td.text.wraps { a href={ "/submissions/" (upload.id) } { (upload.filename) } }
                            td.text.wide { (when::short(upload.time)) @if let Some(sender) = &upload.sender { " by " (sender) } }
                            td.text { (status_tag(upload)) }
                        }
                    }
                } }
            }
            @if uploads.len() == count as usize { p.note { a href="?all_uploads=true#uploads" { "All uploads" } } }
        }
    })
}

fn upload_forms(visit: &Visit) -> Markup {
    let is_accepted = |(ending, _): &(&str, &str)| *ending != "ron" || visit.settings.recipes != Recipes::None;
    let key = html! { (layout::key_field(visit, Role::Entrant)) (nonce_field()) };
    html! {
        form.row method="post" action="/submissions" enctype="multipart/form-data" {
            (key)
            label {
                "One source file, or a zip of a folder, of up to " (visit.league().allowances.upload_mb) " MiB"
                input type="file" name="file" data-max-mb=(visit.league().allowances.upload_mb) required;
            }
            button { "Upload" }
        }
        details {
            summary { "Or paste your code" }
            form method="post" action="/submissions" enctype="multipart/form-data" {
                (key)
                label { "Code" textarea name="code" rows="14" spellcheck="false" required {} }
                div.row {
                    label {
                        "Language"
                        select name="language" { @for (ending, name) in LANGUAGES.into_iter().filter(is_accepted) { option value=(ending) { (name) } } }
                    }
                    button.primary { "Hand in" }
                }
            }
        }
    }
}

pub fn challenges(visit: &Visit, me: &Entrant) -> Result<Markup> {
    let standings = visit.league().standings();
    let rivals: Vec<_> =
        standings.entrants.iter().filter(|rival| rival.id != me.id && rival.playing_version().is_some()).collect();
    if rivals.is_empty() || me.is_withdrawn {
        return Ok(html! {});
    }
    let mut asked = Vec::new();
    for challenge in visit.read(|db| db.challenges_of(me.id, RECENT_CHALLENGES))? {
        let played = challenge.played.map(|id| visit.read(|db| db.stored_match(id))).transpose()?;
        asked.push((challenge, played));
    }

    let seats = (visit.league().game.players - 1).min(rivals.len()).min(3);
    let options = html! { @for rival in rivals { option value=(rival.id) { (rival.name) } } };
    Ok(html! {
        h2 #challenge { "Ask for an unrated match" }
        (layout::form(visit, Role::Entrant, "/challenges", html! {
            (nonce_field())
            label { "Against" select name="rival" { (options) } }
            @for _ in 1..seats { label { "and" select name="rival" { option value="" { "a stand-in" } (options) } } }
            button { "Play" }
        }))
        @if visit.league().game.players > 2 {
            p.note { "A match here has " (visit.league().game.players) " players. The shipped bot " (STAND_IN) " stands in for any that you do not choose." }
        }
        ul.plain #challenges data-live="2" {
            @for (challenge, played) in asked {
                li {
                    @match played {
                        Some(stored) => { a href={ "/matches/" (stored.id) } { "Watch " (stored.id) } ": " (result(&stored, Some(me.id))) }
                        None if challenge.is_done => "One could not be played, since an opponent no longer plays.",
                        None if visit.settings.is_paused => "One is waiting for the organiser to end the pause.",
                        None => { "The match that you asked for " (time::relative(challenge.time)) " is on its way." }
                    }
                }
            }
        }
    })
}

pub fn link_and_command(visit: &Visit) -> Markup {
    html! {
        h2 { "Your link and token" }
        details {
            summary { "Show them. Whoever has one can hand in as you" }
            pre { (personal_link(visit)) }
            p { "With the Rectangles program, you can hand in from a terminal:" }
            pre { "rectangles submit my-bot --to " (visit.url()) " --token " (visit.token(Role::Entrant).unwrap_or_default()) }
        }
        (layout::sign_out(visit, Role::Entrant, "/leave"))
    }
}

fn personal_link(visit: &Visit) -> String {
    link(&visit.url(), visit.token(Role::Entrant).unwrap_or_default())
}
