//! The frames round all pages, and forms.

use std::fmt::Debug;

use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::when;
use crate::settings::link;
use crate::store::StoredMatch;
use crate::time;
use crate::tokens::{form_key, hash_of};
use crate::web::sent::FORM_KEY;
use crate::web::visit::{Organiser, Role, Visit};

/// An ordinary page, with the league's title and menu.
pub fn page(visit: &Visit, title: &str, main: Markup) -> Response {
    let settings = &visit.settings;
    // The answer to a form cannot be fetched again.
    let refresh = (visit.request.method == Method::GET).then_some(20);
    let body = html! {
        body.league {
            a.skip href="#main" { "Skip to the contents" }
            header {
                p.league-title { a href="/" { (settings.title) } }
                p #summary data-live=[refresh] {
                    (visit.league().game.in_words()) " "
                    @match settings.deadline {
                        Some(deadline) if settings.is_closed() => { "Uploads closed on " (when::long(deadline)) "." }
                        Some(deadline) => { "Uploads close " (time::relative(deadline)) ", on " (when::long(deadline)) "." }
                        None => {}
                    }
                }
                (menu(visit))
            }
            main #main {
                (phase((settings.deadline, settings.is_closed(), settings.is_paused, visit.entrant_id())))
                p.warning #out-of-date role="alert" hidden { "The league has changed since this page was loaded. " a href="" { "Reload it" } }
                (main)
            }
        }
    };
    document(&format!("{title} · {}", settings.title), false, body)
}

/// Names what the parts of a page that are not live depend on. When that changes, the script reloads the page.
pub fn phase(state: impl Debug) -> Markup {
    html! { span data-phase=(&hash_of(&format!("{state:?}"))[..8]) hidden {} }
}

pub fn is_page(response: &Response) -> bool {
    response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"))
}

/// A page that a match fills.
pub fn match_page(title: &str, above: Markup, player: &str) -> Response {
    document(title, true, html! { body.match { nav { (above) } main { h1.unseen { (title) } (PreEscaped(player)) } } })
}

/// A match for an audience. `show.js` plays it, uncovers the interlude, and goes on to the next page.
pub struct Show<'a> {
    pub title: &'a str,
    pub above: Markup,
    pub stored: &'a StoredMatch,
    pub player: &'a str,
    pub interlude: Markup,
    pub next: &'a str,
    /// Whether it waits for a key before it goes on.
    pub is_paced: bool,
}

impl Show<'_> {
    pub fn page(self) -> Response {
        let body = html! {
            body.match.show data-next=(self.next) data-paced[self.is_paced] {
                nav { (self.above) }
                main data-address={ "/matches/" (self.stored.id) } {
                    h1.unseen { (self.title) }
                    (PreEscaped(self.player.replacen(" page", " page show", 1)))
                    section.interlude hidden { (self.interlude) }
                }
            }
        };
        document(self.title, true, body)
    }
}

pub fn refusal(status: StatusCode, message: &str) -> Response {
    let title = match status {
        StatusCode::NOT_FOUND | StatusCode::GONE => "Not here",
        StatusCode::UNAUTHORIZED => "Who are you?",
        _ => "That did not work",
    };
    let body = html! {
        body.league {
            header {}
            main {
                h1 { (title) }
                p.warning role="alert" { (sentence(message)) }
                p.row { button type="button" data-back hidden { "Go back" } a href="/" { "To the standings" } }
            }
        }
    };
    document(title, false, body)
}

/// A message as it stands on a page.
pub fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let capitalised: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    capitalised.replace('`', "\"") + "."
}

/// A form that posts, with the key that shows it to be ours.
pub fn form(visit: &Visit, role: Role, action: &str, fields: Markup) -> Markup {
    html! { form.row method="post" action=(action) { (key_field(visit, role)) (fields) } }
}

/// `action` is below `/organiser/`.
pub fn organiser_form(organiser: &Organiser, action: &str, fields: Markup) -> Markup {
    form(organiser, Role::Organiser, &format!("/organiser/{action}"), fields)
}

/// There is no password, so it shows the link first.
pub fn sign_out(visit: &Visit, role: Role, action: &str) -> Markup {
    html! {
        details {
            summary { "Sign out of this browser" }
            p.warning { "Save this link before you sign out. There is no password, and you need the link to get back in." }
            pre { (link(&visit.url(), visit.token(role).unwrap_or_default())) }
            (form(visit, role, action, html! { button { "I have saved it: sign out" } }))
        }
    }
}

pub fn key_field(visit: &Visit, role: Role) -> Markup {
    html! { input type="hidden" name=(FORM_KEY) value=[visit.token(role).map(form_key)]; }
}

fn menu(visit: &Visit) -> Markup {
    let mut items =
        vec![("/", "Standings"), ("/matches", "Matches"), ("/rules", "Rules and kits"), ("/final", "Final")];
    items.push(if visit.has(Role::Entrant) { ("/me", "My bot") } else { ("/join", "Take part") });
    if visit.has(Role::Assistant) {
        items.push(("/staff", "Staff"));
    }
    if visit.has(Role::Entrant) {
        items.push(("/editor", "Editor"));
    }
    if visit.has(Role::Organiser) {
        items.push(("/organiser", "Organiser"));
    }
    html! {
        nav aria-label="League" {
            @for (address, text) in items {
                a href=(address) aria-current=[(visit.request.uri.path() == address).then_some("page")] { (text) }
            }
            label.check.results-switch { input #show-results type="checkbox"; "Show results" }
        }
    }
}

fn document(title: &str, has_player: bool, body: Markup) -> Response {
    document_with(title, html! { @if has_player { script src="/assets/player.js" {} } }, body)
}

/// `head` has a page's own styles and scripts.
pub fn document_with(title: &str, head: Markup, body: Markup) -> Response {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="stylesheet" href="/assets/league.css";
                // Without this a browser asks the host for an icon.
                link rel="icon" href="data:,";
                link rel="help" href="/rules";
                (head)
                script type="module" src="/assets/league.js" {}
                title { (title) }
            }
            (body)
        }
    };
    Html(page.into_string()).into_response()
}
