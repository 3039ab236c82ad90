//! One upload, as its owner sees it.

use axum::response::Response;
use maud::{Markup, html};

use super::layout;
use super::parts::{match_table, no_matches_yet};
use super::when;
use crate::client::Status;
use crate::failure::Result;
use crate::store::Upload;
use crate::trouble::Work;
use crate::web::sent::Id;
use crate::web::visit::{Me, Visit};

const FIRST_MATCHES: u32 = 5;

pub async fn page(visit: Me, Id(id): Id) -> Result<Response> {
    let me = &visit.entrant;
    let upload = visit.read(|db| db.own_upload(id, me.id))?;
    let is_playing = upload.version_number.is_some() && upload.version_number == me.version_number;
    let mut matches = visit.read(|db| db.listed_matches(Some(me.id), None, FIRST_MATCHES))?;
    matches.retain(|stored| {
        stored.seats_of(Some(me.id)).iter().any(|&seat| stored.version_numbers[seat] == upload.version_number)
    });

    let main = html! {
        h1 { (upload.filename) }
        p.note { "Sent on " (when::long(upload.time)) @if let Some(sender) = &upload.sender { " by " (sender) } ". " a href={ "/submissions/" (upload.id) "/file" } { "Download it" } }
        div #verdict data-live="1" aria-live="polite" {
            p.verdict {
                (status_tag(&upload)) " "
                @match (upload.status, me.version_number) {
                    (Status::Waiting, _) => (why_it_waits(&visit, &upload).unwrap_or("It will be built and tried in a moment. This page follows it.")),
                    (Status::Accepted, _) if me.is_withdrawn => "You have been withdrawn, so it does not play.",
                    (Status::Accepted, _) if is_playing => "This is the version that plays for you now.",
                    (Status::Accepted, _) => "Another of your versions plays now.",
                    (Status::Rejected, Some(number)) => { "Your version " (number) " goes on playing." }
                    (Status::Rejected, None) => "Mend what the log says, and hand it in again.",
                }
            }
            @if !upload.log.is_empty() { pre { (upload.log) } }
            p.row {
                @if let Some(trial) = upload.trial { a href={ "/matches/" (trial) } { "Watch the trial, with your marks and log" } }
                a href={ "/editor?open=upload-" (upload.id) } { "Open it in the editor" }
                a href="/me" { "Back to my bot" }
            }
        }
        div #latest data-live="1" {
            @if is_playing {
                h2 { "Its latest matches" }
                @if matches.is_empty() { p.empty { (no_matches_yet(&visit, me)) } } @else { (match_table(&matches, Some(me.id))) }
            }
        }
    };
    Ok(layout::page(&visit, &upload.filename, main))
}

/// The cause itself may name the machine's files, so it is for the organiser alone.
pub fn why_it_waits(visit: &Visit, upload: &Upload) -> Option<&'static str> {
    let is_held = upload.status == Status::Waiting && visit.league().trouble.cause(Work::Upload(upload.id)).is_some();
    is_held.then_some("It waits because of a problem on the server, which the organiser can see. It still counts from when you sent it.")
}

pub fn status_tag(upload: &Upload) -> Markup {
    html! {
        span.tag.good[upload.status == Status::Accepted].bad[upload.status == Status::Rejected] {
            (upload.status.name())
            @if let Some(number) = upload.version_number { " as v" (number) }
        }
    }
}
