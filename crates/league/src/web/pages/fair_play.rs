//! The organiser's page of entrants that are alike.

use axum::response::Response;
use maud::{Markup, html};
use rectangles_base::plural;
use rectangles_tournament::similar::{Findings, Likeness};

use super::layout::{self, organiser_form as form, sentence};
use super::when;
use crate::failure::Result;
use crate::sync::lock;
use crate::time::Time;
use crate::web::visit::Organiser;

/// The latest comparison. It is not stored, since it can be made again.
#[derive(Clone, Default)]
pub enum Comparing {
    #[default]
    NotStarted,
    Running,
    Done(Time, Result<Findings>),
}

pub async fn page(organiser: Organiser) -> Response {
    let state = lock(&organiser.site.comparing).clone();
    let main = html! {
        h1 { "Fair play" }
        p {
            "This lists entrants with the same files, and entrants that make the same moves in the same positions. "
            "It changes no mark. A pair is a reason to read the code and to ask, and is not proof of anything."
        }
        div #findings data-live="3" {
            @if matches!(state, Comparing::Running) {
                p.empty { "The bots are being compared, which takes a few seconds for each. You can leave this page." }
            } @else {
                (form(&organiser, "similar", html! { button.primary { "Compare the bots that play now" } }))
            }
            @match &state {
                Comparing::Done(time, Ok(found)) => (findings(&organiser, *time, found)),
                Comparing::Done(_, Err(failure)) => p.warning { (sentence(&failure.message)) },
                _ => {}
            }
        }
        h2 { "Similar source text" }
        p { "JPlag, Dolos and MOSS find code that was copied in part. This download has every version in the layout that they take." }
        p { a.button href="/organiser/sources.zip" { "Every version's source, as a zip" } }
    };
    layout::page(&organiser, "Fair play", main)
}

fn findings(organiser: &Organiser, time: Time, found: &Findings) -> Markup {
    let standings = organiser.league().standings();
    let link = |name: &str| {
        let entrant = standings.entrants.iter().find(|entrant| entrant.name == name);
        html! { a href=[entrant.map(|entrant| format!("/staff/entrants/{}", entrant.id))] { (name) } }
    };
    html! {
        p { "On " (when::long(time)) ", " (plural(found.compared, "bot")) " gave " (plural(found.pairs.len(), "pair")) "." }
        @for warning in &found.warnings { p.warning { (sentence(warning)) } }
        @for pair in &found.pairs {
            p {
                (link(&pair.a)) " and " (link(&pair.b)) " "
                span.tag { @if pair.kind == Likeness::SameFiles { "same files" } @else { "same play" } }
                br; (pair.evidence)
            }
        }
    }
}
