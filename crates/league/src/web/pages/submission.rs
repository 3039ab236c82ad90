//! One upload, as its owner sees it.

use maud::{Markup, html};

use super::layout;
use super::parts::match_table;
use crate::client::Status;
use crate::store::Upload;
use crate::time;
use crate::web::reply::Reply;
use crate::web::visit::Visit;

const FIRST_MATCHES: u32 = 5;

pub fn page(visit: &mut Visit) -> Reply {
    let me = visit.me()?;
    let upload = visit.read(|db| db.own_upload(visit.id()?, me.id))?;
    let is_playing = upload.version_number.is_some() && upload.version_number == me.version_number;
    let mut matches = visit.read(|db| db.listed_matches(Some(me.id), None, FIRST_MATCHES))?;
    matches.retain(|stored| {
        stored.seats_of(Some(me.id)).iter().any(|&seat| stored.version_numbers[seat] == upload.version_number)
    });

    let main = html! {
        h1 { (upload.filename) }
        p.note { "Sent on " (time::long(upload.time)) ". " a href={ "/submissions/" (upload.id) "/file" } { "Download it" } }
        div #verdict data-live="1" aria-live="polite" {
            p.verdict {
                (status_tag(&upload)) " "
                @match (upload.status, me.version_number) {
                    (Status::Waiting, _) => "It is being built and tried. This page follows it.",
                    (Status::Accepted, _) if is_playing => "This is the version that plays for you now.",
                    (Status::Accepted, _) => "Another of your versions plays now.",
                    (Status::Rejected, Some(number)) => { "Your version " (number) " goes on playing." }
                    (Status::Rejected, None) => "Mend what the log says, and hand it in again.",
                }
            }
            @if !upload.log.is_empty() { pre { (upload.log) } }
            p.row {
                @if let Some(trial) = upload.trial { a href={ "/matches/" (trial) } { "Watch the trial, with your marks and log" } }
                a href="/me" { "Back to my bot" }
            }
        }
        div #latest data-live="1" {
            @if is_playing {
                h2 { "Its latest matches" }
                @if matches.is_empty() { p.empty { "The first are on their way." } } @else { (match_table(&matches, Some(me.id))) }
            }
        }
    };
    Ok(layout::page(visit, &upload.filename, main))
}

pub fn status_tag(upload: &Upload) -> Markup {
    html! {
        span.tag.good[upload.status == Status::Accepted].bad[upload.status == Status::Rejected] {
            (upload.status.name())
            @if let Some(number) = upload.version_number { " as v" (number) }
        }
    }
}
