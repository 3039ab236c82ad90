//! What a kit offers.

use axum::extract::Path;
use axum::response::Response;
use maud::html;

use super::layout;
use super::parts::with_code;
use crate::failure::{Failure, Result};
use crate::practice::reference::reference;
use crate::web::visit::Visit;

/// The classes that a bot uses most come first.
const FIRST: [&str; 4] = ["Bot", "RectanglesKit", "Game", "Robot"];

pub async fn page(visit: Visit, Path(extension): Path<String>) -> Result<Response> {
    let kits = &visit.league().kits;
    let kit = kits.iter().find(|kit| kit.extension() == extension).ok_or_else(|| Failure::not_found("kit"))?;
    let (filename, source) = kit.files[1];
    let mut groups = reference(filename, source);
    groups.sort_by_key(|group| FIRST.iter().position(|&name| name == group.name).unwrap_or(FIRST.len()));
    groups.retain(|group| !group.entries.is_empty());

    let title = format!("The {} kit", kit.language);
    let main = html! {
        h1 { (title) }
        p.row { @for other in kits { a href={ "/reference/" (other.extension()) } { (other.language) } } }
        p { "The kit talks to the league and keeps the board up to date. This page is made from " code { (filename) } ", which the league adds to your bot." }
        @for group in groups {
            h2 { @if group.name.is_empty() { "Functions and types" } @else { (group.name) } }
            @if !group.about.is_empty() { p { (with_code(&group.about)) } }
            dl.reference { @for entry in group.entries { dt { code { (entry.signature) } } dd { (with_code(&entry.about)) } } }
        }
    };
    Ok(layout::page(&visit, &title, main))
}
