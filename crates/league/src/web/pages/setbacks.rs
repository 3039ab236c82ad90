//! An entrant's lists of the matches that they lost, and of those in which their bot failed.

use axum::response::Response;
use axum_extra::extract::Query;
use maud::html;
use serde::Deserialize;

use super::layout;
use super::parts::match_table;
use crate::failure::Result;
use crate::store::MatchId;
use crate::web::visit::Me;

const PAGE: usize = 50;

#[derive(Deserialize)]
pub struct Older {
    before: Option<MatchId>,
}

pub async fn losses(me: Me, Query(older): Query<Older>) -> Result<Response> {
    list(&me, older, false, "My losses", "Each match ends with the rounds that decided it.")
}

pub async fn faults(me: Me, Query(older): Query<Older>) -> Result<Response> {
    list(
        &me,
        older,
        true,
        "My faults",
        "Your bot crashed, answered wrongly or passed a limit in these. Each match shows the error and your log.",
    )
}

fn list(me: &Me, older: Older, only_faults: bool, title: &str, about: &str) -> Result<Response> {
    let mut matches = me.read(|db| db.setbacks_of(me.entrant.id, only_faults, older.before, PAGE as u32 + 1))?;
    let has_more = matches.len() > PAGE;
    matches.truncate(PAGE);
    let main = html! {
        h1 { (title) }
        p.note { (about) }
        @if matches.is_empty() { p.empty { "There are none." } } @else { (match_table(&matches, Some(me.entrant.id))) }
        p.row {
            a href="/me" { "Back to my bot" }
            @if has_more { a href={ "?before=" (matches[PAGE - 1].id) } { "Older" } }
        }
    };
    Ok(layout::page(me, title, main))
}
