//! The frames round all pages, and forms.

use axum::http::StatusCode;
use axum::response::Response;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::time;
use crate::tokens::form_key;
use crate::web::reply;
use crate::web::visit::{FORM_KEY, Role, Visit};

/// An ordinary page, with the league's title and menu.
pub fn page(visit: &Visit, title: &str, main: Markup) -> Response {
    let settings = &visit.settings;
    let body = html! {
        body.league {
            a.skip href="#main" { "Skip to the contents" }
            header {
                p.league-title { a href="/" { (settings.title) } }
                p {
                    (visit.league().game.players) " players on " (visit.league().game.rules) " each. "
                    @match settings.deadline {
                        Some(deadline) if settings.is_closed() => { "Uploads closed on " (time::long(deadline)) "." }
                        Some(deadline) => { "Uploads close " (time::relative(deadline)) ", on " (time::long(deadline)) "." }
                        None => {}
                    }
                }
                (menu(visit))
            }
            main #main { (main) }
        }
    };
    document(&format!("{title} · {}", settings.title), false, body)
}

/// A page that a match fills. With `next`, it goes there when the match is over.
pub fn match_page(title: &str, next: Option<&str>, above: Markup, beside: Markup, player: &str) -> Response {
    let body = html! {
        body.match data-next=[next] {
            nav { (above) }
            main.stage { (beside) (PreEscaped(player)) }
        }
    };
    document(title, true, body)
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

pub fn key_field(visit: &Visit, role: Role) -> Markup {
    html! { input type="hidden" name=(FORM_KEY) value=[visit.token(role).map(form_key)]; }
}

fn menu(visit: &Visit) -> Markup {
    let mut items =
        vec![("/", "Standings"), ("/matches", "Matches"), ("/rules", "Rules and kits"), ("/final", "Final")];
    items.push(if visit.has(Role::Entrant) { ("/me", "My bot") } else { ("/join", "Take part") });
    if visit.has(Role::Organiser) {
        items.push(("/organiser", "Organiser"));
    }
    html! {
        nav aria-label="League" {
            @for (address, text) in items {
                a href=(address) aria-current=[(visit.path == address).then_some("page")] { (text) }
            }
        }
    }
}

fn document(title: &str, has_player: bool, body: Markup) -> Response {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="stylesheet" href="/assets/league.css";
                // Without this a browser asks the host for an icon.
                link rel="icon" href="data:,";
                @if has_player { script src="/assets/player.js" {} }
                script type="module" src="/assets/league.js" {}
                title { (title) }
            }
            (body)
        }
    };
    reply::of_type("text/html; charset=utf-8", page.into_string())
}
