//! How to get into the league.

use axum::response::Response;
use maud::html;

use super::layout::{self, sentence};
use crate::failure::Failure;
use crate::limits::MAX_NAME_CHARS;
use crate::web::reply::Reply;
use crate::web::visit::Visit;

pub fn page(visit: &mut Visit) -> Reply {
    Ok(with_message(visit, None))
}

/// The form as it was filled in, and what was wrong with it.
pub fn again(visit: &Visit, failure: &Failure) -> Response {
    let mut response = with_message(visit, Some(&failure.message));
    *response.status_mut() = failure.status;
    response
}

fn with_message(visit: &Visit, message: Option<&str>) -> Response {
    let main = html! {
        h1 { "Take part" }
        @if let Some(message) = message { p.warning role="alert" { (sentence(message)) } }
        @if let Some(me) = &visit.entrant {
            p { "This browser is signed in as " a href="/me" { (me.name) } "." }
        } @else {
            p { "If you have a personal link, open it: there is no password. If you have lost it, ask the organiser for a new one." }
            @if visit.settings.is_closed() {
                p.empty { "The deadline has passed, so nobody new can join." }
            } @else if visit.settings.join_code.is_some() {
                h2 { "Join with a code" }
                form.row method="post" action="/join" {
                    label { "Your name, which everyone will see" input name="name" value=(visit.text("name")) maxlength=(MAX_NAME_CHARS) required; }
                    label { "The join code" input name="code" value=(visit.text("code")) autocomplete="off" autocapitalize="none" required; }
                    button.primary { "Join" }
                }
            } @else {
                p.empty { "This league is by invitation. Ask the organiser for a link." }
            }
        }
    };
    layout::page(visit, "Take part", main)
}
