//! An entrant's milestones, extension and comments, as they and the staff see them.

use maud::{Markup, html};
use rectangles_base::plural;

use super::when;
use crate::course::marks::{Mark, Marks, Status};
use crate::failure::Result;
use crate::store::{EntrantId, Milestone, Note};
use crate::time::now;
use crate::web::visit::Visit;

/// It is empty in a league that is not a course.
pub fn of_entrant(visit: &Visit, entrant: EntrantId) -> Result<Markup> {
    let (marks, members, deadline, comments) = visit.read(|db| {
        Ok((Marks::of_one(db, entrant)?, db.members_of(entrant)?, db.deadline_for(entrant)?, db.comments_for(entrant)?))
    })?;
    let person = visit.member.as_ref().filter(|member| member.entrant == entrant).map(|member| member.id);
    Ok(html! {
        @if members.iter().any(|member| member.team.is_some()) {
            p.note { "In this team: " (Vec::from_iter(members.iter().map(|member| &*member.name)).join("; ")) "." }
        }
        div #marks data-live="3" {
            @if let Some(own) = deadline.filter(|&own| Some(own) != visit.settings.deadline) {
                p { b { "Extension: " } "uploads are open until " (when::long(own)) "." }
            }
            @if marks.graded().next().is_some() {
                h2 { "Milestones" }
                div.scroll { table {
                    tr { th.text { "Milestone" } th.text { "Due" } th.text { "Result" } }
                    @for milestone in marks.graded() {
                        (row(&marks, entrant, milestone, &marks.mark_of_member(person, entrant, milestone)))
                    }
                } }
                p.note {
                    "Every version that arrives in time is tried, even if that takes until after the due date. "
                    "A milestone that is passed stays passed."
                    @if visit.settings.is_paused { " The organiser has paused all matches for now." }
                }
            }
            @if !comments.is_empty() {
                h2 { "Comments from the staff" }
                @for Note { time, author, text } in &comments {
                    p.comment { b { (author) } ", " (when::short(*time)) br; (text) }
                }
            }
        }
    })
}

fn row(marks: &Marks, entrant: EntrantId, milestone: &Milestone, mark: &Mark) -> Markup {
    let due = marks.due(entrant, milestone);
    html! {
        tr {
            td.text.wraps { b { (milestone.name) } br; (milestone.task()) "." }
            td.text.wraps {
                @match due { Some(due) => (when::short(due)), None => "No date" }
                @if due != milestone.due { " " span.tag { "extended" } }
                @if let Some(seed) = marks.public_seed(milestone) { br; small { "Seed " (seed) } }
            }
            td.text.wraps {
                (status_tag(mark.status, due.is_some_and(|due| now() >= due)))
                @if let Some(attempt) = mark.attempt.filter(|attempt| attempt.played > 0) {
                    " Version " (attempt.entry.number) " won " (attempt.wins) " of its first " (plural(attempt.played, "match"))
                    @if attempt.faults > 0 { ", and faulted in " (attempt.faults) } "."
                }
            }
        }
    }
}

pub fn status_tag(status: Status, is_past: bool) -> Markup {
    html! {
        @match status {
            Status::Passed => span.tag.good { "passed" },
            Status::Failed => span.tag.bad { @if is_past { "failed" } @else { "not yet" } },
            Status::Waiting => span.tag { "being tried" },
            Status::None => span.tag { @if is_past { "nothing in time" } @else { "no bot yet" } },
        }
    }
}
