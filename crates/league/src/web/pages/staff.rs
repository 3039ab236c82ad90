//! The pages of assistants, which the organiser has too: who is stuck, and each entrant's work.

use axum::response::Response;
use axum_extra::extract::Query;
use maud::{Markup, html};
use rectangles_base::plural;
use serde::Deserialize;

use super::marks::{self, status_tag};
use super::parts::{name_link, result};
use super::submission::status_tag as upload_tag;
use super::{layout, when};
use crate::course::marks::Marks;
use crate::course::sources::source_files;
use crate::failure::{Failure, Result};
use crate::limits::MAX_COMMENT_CHARS;
use crate::standings::Standings;
use crate::store::{Entrant, EntrantId, Kind, MatchId, UploadCounts};
use crate::time::now;
use crate::web::sent::{Id, nonce_field};
use crate::web::viewing::player;
use crate::web::visit::{Role, Staff};

const MATCHES_ON_A_PAGE: u32 = 20;
/// A bot that faults in this share of its matches needs help.
const FAULTING_PERCENT: u64 = 10;

/// Those who need help most come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Situation {
    OnlyRejected,
    Faulting { faults: u64, matches: u64 },
    NoUpload,
    LatestRejected,
    Waiting,
    Playing,
    Withdrawn,
}

#[derive(Deserialize)]
pub struct Older {
    before: Option<MatchId>,
}

#[derive(Deserialize)]
pub struct Whose {
    of: Option<EntrantId>,
}

impl Situation {
    pub fn of(entrant: &Entrant, uploads: Option<&UploadCounts>, standings: &Standings) -> Self {
        let (faults, matches) =
            standings.row_of(entrant.id).map(|row| (row.faults(), row.tally.results().matches())).unwrap_or_default();
        match uploads {
            _ if entrant.is_withdrawn => Self::Withdrawn,
            None => Self::NoUpload,
            Some(uploads) if entrant.version.is_none() && uploads.waiting > 0 => Self::Waiting,
            Some(_) if entrant.version.is_none() => Self::OnlyRejected,
            Some(_) if faults > 0 && 100 * faults >= FAULTING_PERCENT * matches => Self::Faulting { faults, matches },
            Some(uploads) if uploads.is_latest_rejected => Self::LatestRejected,
            Some(_) => Self::Playing,
        }
    }

    fn is_stuck(self) -> bool {
        self <= Self::NoUpload
    }

    pub fn tag(self) -> Markup {
        html! {
            @match self {
                Self::OnlyRejected => span.tag.bad { "only rejected uploads" },
                Self::Faulting { faults, matches } => span.tag.bad { "faults in " (faults) " of " (matches) },
                Self::NoUpload => span.tag { "no upload" },
                Self::LatestRejected => span.tag { "latest upload rejected" },
                Self::Waiting => span.tag { "being tried" },
                Self::Playing => span.tag.good { "playing" },
                Self::Withdrawn => span.tag { "withdrawn" },
            }
        }
    }
}

pub async fn overview(staff: Staff) -> Result<Response> {
    let standings = staff.league().standings();
    let (entrants, people, uploads, marks) =
        staff.read(|db| Ok((db.entrants()?, db.people()?, db.upload_counts()?, Marks::of_all(db)?)))?;
    let with_situation = |entrant| (Situation::of(entrant, uploads.get(&entrant.id), &standings), entrant);
    let mut rows: Vec<(Situation, &Entrant)> =
        entrants.iter().filter(|entrant| !entrant.is_house()).map(with_situation).collect();
    rows.sort_by_key(|&(situation, _)| situation);

    let main = html! {
        h1 { "Who is stuck" }
        p { "Entrants who may need help: " (rows.iter().filter(|(situation, _)| situation.is_stuck()).count()) " of " (rows.len()) ". They come first." }
        div.scroll { table {
            tr {
                th.text { "Entrant" } th.text { "State" } th { "Uploads" } th.text.wide { "Latest" }
                @for milestone in marks.graded() { th.text { (milestone.name) } }
            }
            @for (situation, entrant) in rows {
                @let members = people.iter().filter(|person| person.entrant == entrant.id && person.team.is_some());
                tr {
                    td.text.wraps {
                        a href={ "/staff/entrants/" (entrant.id) } { (entrant.name) }
                        br; small { (Vec::from_iter(members.map(|person| &*person.name)).join("; ")) }
                    }
                    td.text { (situation.tag()) }
                    td { (uploads.get(&entrant.id).map_or(0, |uploads| uploads.all)) }
                    td.text.wide { @if let Some(uploads) = uploads.get(&entrant.id) { (when::short(uploads.latest)) } }
                    @for milestone in marks.graded() {
                        @let is_past = marks.due(entrant.id, milestone).is_some_and(|due| now() >= due);
                        td.text { (status_tag(marks.mark(entrant.id, milestone).status, is_past)) }
                    }
                }
            }
        } }
        @if staff.role() == Role::Assistant { (layout::sign_out(&staff, Role::Assistant, "/staff/leave")) }
    };
    Ok(layout::page(&staff, "Who is stuck", main))
}

pub async fn entrant(staff: Staff, Id(id): Id, Query(Older { before }): Query<Older>) -> Result<Response> {
    let (entrant, members, uploads, matches) = staff.read(|db| {
        let matches = db.listed_matches(Some(id), before, MATCHES_ON_A_PAGE)?;
        Ok((db.person(id)?, db.members_of(id)?, db.uploads_of(id, u32::MAX)?, matches))
    })?;
    let main = html! {
        h1 { (entrant.name) }
        p.row {
            a href="/staff" { "All entrants" }
            span { "Public page: " (name_link(&entrant)) }
            @if staff.has(Role::Organiser) { a href={ "/organiser/entrants/" (id) } { "Manage" } }
        }
        @if !members.is_empty() {
            p.note { "Ids: " (Vec::from_iter(members.iter().map(|member| format!("{} ({})", member.student_id, member.name))).join("; ")) "." }
        }
        (marks::of_entrant(&staff, id)?)
        h2 #comment { "Leave a comment" }
        (layout::form(&staff, staff.role(), &format!("/staff/entrants/{id}/comments"), html! {
            (nonce_field())
            label.stacked { "They see it on their page, with your name" textarea name="text" rows="3" maxlength=(MAX_COMMENT_CHARS) required {} }
            button { "Send" }
        }))
        h2 { "Uploads" }
        @if uploads.is_empty() { p.empty { "They have handed nothing in." } } @else {
            div.scroll.tall { table {
                tr { th.text { "Code and log" } th.text { "Sent" } th.text { "Trial" } }
                @for upload in &uploads {
                    tr {
                        td.text.wraps { a href={ "/staff/submissions/" (upload.id) } { (upload.filename) } }
                        td.text.wraps { (when::short(upload.time)) @if let Some(sender) = &upload.sender { " by " (sender) } }
                        td.text { (upload_tag(upload)) }
                    }
                }
            } }
        }
        @if !matches.is_empty() {
            h2 #matches { "Matches, with their log" }
            @for stored in &matches {
                p { a href={ "/staff/matches/" (stored.id) "?of=" (id) } { "Watch " (stored.id) } ": " (result(stored, Some(id))) }
            }
            @if let Some(last) = matches.get(MATCHES_ON_A_PAGE as usize - 1) { p { a href={ "?before=" (last.id) "#matches" } { "Older" } } }
        }
    };
    Ok(layout::page(&staff, &entrant.name, main))
}

pub async fn submission(staff: Staff, Id(id): Id) -> Result<Response> {
    const MAX_SHOWN_BYTES: usize = 200 << 10;
    let (upload, file) = staff.read(|db| Ok((db.upload(id)?, db.file_of(id)?)))?;
    let entrant = staff.read(|db| db.entrant(upload.entrant))?;
    let main = html! {
        h1 { (upload.filename) }
        p.note {
            "From " a href={ "/staff/entrants/" (entrant.id) } { (entrant.name) } ", sent on " (when::long(upload.time))
            @if let Some(sender) = &upload.sender { " by " (sender) } ". "
            a href={ "/staff/submissions/" (id) "/file" } { "Download it" }
        }
        p.verdict { (upload_tag(&upload)) }
        @if !upload.log.is_empty() { pre { (upload.log) } }
        @if let Some(trial) = upload.trial { p { a href={ "/staff/matches/" (trial) "?of=" (entrant.id) } { "Watch the trial, with their log" } } }
        @for source in source_files(&file) {
            h2 { (source.path) }
            @if source.bytes.len() > MAX_SHOWN_BYTES || source.bytes.contains(&0) {
                p.empty { "Its " (plural(source.bytes.len(), "byte")) " cannot be shown here. Download it instead." }
            } @else {
                pre { (String::from_utf8_lossy(&source.bytes)) }
            }
        }
    };
    Ok(layout::page(&staff, &upload.filename, main))
}

/// With one entrant's log and marks, as they see it themselves.
pub async fn one_match(staff: Staff, Id(id): Id, Query(Whose { of }): Query<Whose>) -> Result<Response> {
    let stored = staff.read(|db| db.stored_match(id))?;
    if ![Kind::Rated, Kind::Unrated, Kind::Trial].contains(&stored.kind) {
        return Err(Failure::not_found("match"));
    }
    let above = html! {
        @match of { Some(of) => a href={ "/staff/entrants/" (of) } { "Back to the entrant" }, None => a href="/staff" { "All entrants" } }
        span { "Match " (id) }
    };
    Ok(layout::match_page(&format!("Match {id}"), above, &player(&staff, &stored, of)?))
}
