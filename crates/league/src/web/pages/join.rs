//! How to get into the league.

use axum::response::Response;
use maud::html;
use serde::Deserialize;

use super::layout::{self, sentence};
use crate::failure::Failure;
use crate::limits::MAX_NAME_CHARS;
use crate::web::sent::nonce_field;
use crate::web::visit::Visit;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Joiner {
    pub name: String,
    pub code: String,
}

pub async fn page(visit: Visit) -> Response {
    with_message(&visit, &Joiner::default(), None)
}

/// The form as it was filled in, and what was wrong with it.
pub fn again(visit: &Visit, typed: &Joiner, failure: &Failure) -> Response {
    let mut response = with_message(visit, typed, Some(&failure.message));
    *response.status_mut() = failure.status;
    response
}

fn with_message(visit: &Visit, typed: &Joiner, message: Option<&str>) -> Response {
    let main = html! {
        h1 { "Take part" }
        (layout::phase(visit.settings.join_code.is_some()))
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
                    (nonce_field())
                    label { "Your name, which everyone will see" input name="name" value=(typed.name) maxlength=(MAX_NAME_CHARS) required; }
                    label { "The join code" input name="code" value=(typed.code) autocomplete="off" autocapitalize="none" required; }
                    button.primary { "Join" }
                }
            } @else {
                p.empty { "This league is by invitation. Ask the organiser for a link." }
            }
        }
    };
    layout::page(visit, "Take part", main)
}
