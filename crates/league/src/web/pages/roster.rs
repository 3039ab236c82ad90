//! What importing a roster would change, and the links that it has made.

use axum::response::Response;
use maud::{Markup, html};

use super::layout::{self, organiser_form as form};
use super::people::links_download;
use crate::course::enrolment::Enrolment;
use crate::course::roster::Roster;
use crate::export::roster_links_csv;
use crate::failure::Result;
use crate::web::sent::nonce_field;
use crate::web::visit::Organiser;

pub fn preview_page(organiser: &Organiser, roster: &Roster, enrolment: &Enrolment) -> Response {
    let main = html! {
        h1 { "Check the roster" }
        p { "Nothing has changed yet. " (roster.about_columns) }
        p { b { "People: " (enrolment.summary()) "." } }
        @for remark in &enrolment.remarks { p.warning { (remark) } }
        p.note { "Everyone will see the entrants' names. Ids, and the names of team members, stay with the staff." }
        (form(organiser, "roster", html! {
            (nonce_field())
            input type="hidden" name="roster" value=(roster.to_text());
            button.primary { "Import it" }
            a href="/organiser/course" { "Cancel" }
        }))
        (table(enrolment, false))
    };
    layout::page(organiser, "Check the roster", main)
}

pub fn imported_page(organiser: &Organiser, enrolment: &Enrolment) -> Result<Response> {
    let main = html! {
        h1 { "The roster is imported" }
        p { "People: " (enrolment.summary()) ". " a href="/organiser/course" { "Back to the course" } }
        @if enrolment.people.iter().any(|person| person.link.is_some()) { (links_download(&roster_links_csv(&enrolment.people)?)) }
        (table(enrolment, true))
    };
    Ok(layout::page(organiser, "The roster is imported", main))
}

fn table(enrolment: &Enrolment, has_links: bool) -> Markup {
    html! {
        div.scroll { table {
            tr { th.text { "Id" } th.text { "Name" } th.text { "Entrant" } th.text { @if has_links { "Link" } @else { "Change" } } }
            @for person in &enrolment.people {
                tr {
                    td.text { (person.id) } td.text { (person.name) } td.text { (person.entrant) }
                    td.text {
                        @match (&person.link, &person.moved_from) {
                            (Some(link), _) if has_links => code { (link) },
                            (Some(_), _) => span.tag.good { "new" },
                            (None, Some(old)) => { "Moves from " (old) ", with the same link" }
                            (None, None) => "Keeps their link",
                        }
                    }
                }
            }
        } }
    }
}
