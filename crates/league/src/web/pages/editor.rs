//! The editor: code on one side, and its match on the other. `editor.js` makes it work.

use axum::response::Response;
use axum_extra::extract::Query;
use maud::{Markup, html};
use rectangles_base::plural;
use rectangles_bots::Packed;
use serde::Deserialize;

use super::layout::{self, sentence};
use super::lesson::LESSON;
use crate::course::marks::Status;
use crate::course::milestones::steps_of;
use crate::course::sources::{SourceFile, source_files};
use crate::failure::{Failure, Result};
use crate::limits::MAX_DRAFT_BYTES;
use crate::practice::languages::codemirror;
use crate::steps::STEPS;
use crate::store::{Draft, Upload};
use crate::time;
use crate::tokens::{form_key, new_token};
use crate::web::visit::{Me, Role};

const LISTED_UPLOADS: u32 = 200;

#[derive(Deserialize)]
pub struct Opened {
    /// Such as `starter-py`, `lesson-2`, `upload-17` or `draft-ID`.
    open: Option<String>,
}

struct Source {
    /// A file's extension.
    language: String,
    code: String,
}

pub async fn page(me: Me, Query(Opened { open }): Query<Opened>) -> Result<Response> {
    let (drafts, uploads) =
        me.read(|db| Ok((db.drafts_of(me.entrant.id)?, db.uploads_of(me.entrant.id, LISTED_UPLOADS)?)))?;
    let source = source_of(&me, open.as_deref().unwrap_or_default(), &drafts)?;
    let refusal = me.read(|db| db.check_may_change(&me.entrant, time::now())).err();

    let head = html! {
        @if codemirror().is_some() { link rel="stylesheet" href="/assets/codemirror.css"; script src="/assets/codemirror.js" {} }
        link rel="stylesheet" href="/assets/editor.css";
        script src="/assets/player.js" {}
        script type="module" src="/assets/editor.js" {}
    };
    let body = html! {
        body.editor data-key=[me.token(Role::Entrant).map(form_key)] data-owner={ (me.settings.id) "-" (me.entrant.id) }
            data-draft=(new_token()) data-language=(source.language) {
            nav aria-label="League" {
                a href="/" { b { (me.settings.title) } }
                a href="/me" { "My bot" }
                a href="/rules" target="_blank" { "Rules" }
                a href="/lesson" target="_blank" { "First lesson" }
                a href={ "/reference/" (source.language) } target="_blank" { "Reference" }
                (steps(&me)?)
            }
            main {
                section.code aria-label="Your code" {
                    div.bar {
                        (open_menu(&me, &drafts, &uploads))
                        span #saved role="status" {}
                    }
                    @if let Some(failure) = refusal { p.warning { (sentence(&failure.message)) " What you type is still saved." } }
                    noscript { p.warning { "The editor needs JavaScript. Without it, hand in your code on " a href="/me" { "your page" } "." } }
                    label.sheet { span.hidden-label { "Code" } textarea #code spellcheck="false" wrap="off" autocomplete="off" { "\n" (source.code) } }
                    div #problem role="alert" hidden { button.small #go-to-line type="button" {} pre tabindex="0" {} }
                    p.note.keys { "Ctrl+Enter runs your code. Tab indents it. To leave the code with Tab, press Esc first." }
                }
                section.match aria-label="Its match" {
                    div.bar {
                        label { "Against" select #against { (opponents(&me)?) } }
                        button.primary #run type="button" title="Play one match (Ctrl+Enter)" { "Run" }
                        button #new-seed type="button" title="Run on another seed" { "New seed" }
                        button #compare type="button" title="Play until it is clear which is better" { "Compare" }
                        button #submit type="button" title="Make this your playing version" { "Submit" }
                    }
                    p #status role="status" {}
                    div #results {}
                    div #stage {
                        div.empty {
                            p { b { "Run" } " plays your code once, and shows the match here with your marks and whatever you print. Nobody else sees it." }
                            p { b { "Compare" } " plays enough matches to say whether your code is better than its opponent." }
                            p { b { "Submit" } " makes it your version on the ladder, and tries it against the five steps." }
                            p { "New here? Start with the " a href="/lesson" target="_blank" { "first lesson" } "." }
                        }
                    }
                }
            }
        }
    };
    Ok(layout::document_with(&format!("Editor · {}", me.settings.title), head, body))
}

fn steps(me: &Me) -> Result<Markup> {
    let standings = steps_of(me.league(), me.entrant.id)?;
    Ok(html! {
        ol.steps #steps data-live="3" aria-label="Steps to climb" {
            @for (step, standing) in STEPS.iter().zip(standings) {
                @let (mark, words) = match standing.status {
                    Status::Passed => ("✓", "Passed.".to_owned()),
                    Status::Waiting => ("…", "Your version is being tried.".to_owned()),
                    Status::Failed => ("✗", format!("Your version won {} of the first {}, so it could no longer win enough.", standing.wins, standing.played)),
                    Status::None => ("", String::new()),
                };
                li {
                    a.passed[standing.status == Status::Passed] href={ "#" (step.against) } data-against=(standing.name)
                        title={ (step.about) ". Submit a bot that wins " (step.need) "% of " (plural(step.games, "duel")) ". " (words) } {
                        (step.against) " " span aria-label=(words) { (mark) }
                    }
                }
            }
        }
    })
}

fn opponents(me: &Me) -> Result<Markup> {
    let standings = me.league().standings();
    let mut rivals: Vec<_> =
        standings.rows.iter().map(|row| &row.entrant).filter(|rival| rival.id != me.entrant.id).collect();
    rivals.sort_by_key(|rival| rival.name.to_lowercase());
    let (versions, milestones) = me.read(|db| Ok((db.versions_of(me.entrant.id)?, db.milestones()?)))?;
    let milestones: Vec<_> = milestones.into_iter().filter(|milestone| !milestone.is_step).collect();
    Ok(html! {
        optgroup label="Steps, as duels" {
            @for (number, step) in (1..).zip(&STEPS) { option value=(step.name) { "Step " (number) ": " (step.against) } }
        }
        optgroup #versions label="Your versions" {
            @for version in versions.iter().rev() { option value={ "v" (version.number) } { "Your v" (version.number) } }
        }
        @if !milestones.is_empty() { optgroup label="Milestones, as duels" { @for milestone in milestones { option { (milestone.name) } } } }
        @for (label, is_house) in [("House bots", true), ("Entrants", false)] {
            optgroup label=(label) { @for rival in rivals.iter().filter(|rival| rival.is_house() == is_house) { option { (rival.name) } } }
        }
    })
}

/// It is a form, so that choosing with the arrow keys opens nothing yet.
fn open_menu(me: &Me, drafts: &[Draft], uploads: &[Upload]) -> Markup {
    html! {
        form action="/editor" {
            label {
                span.hidden-label { "Code to open" }
                select name="open" required {
                    option value="" { "A starter, a lesson or your earlier code" }
                    optgroup label="Starters" {
                        @for kit in &me.league().kits { option value={ "starter-" (kit.extension()) } { "The " (kit.language) " starter" } }
                    }
                    optgroup label="First lesson" {
                        @for (number, part) in (1..).zip(&LESSON) { option value={ "lesson-" (number) } { (number) ". " (part.title) } }
                    }
                    optgroup label="What you have handed in" {
                        @for upload in uploads {
                            option value={ "upload-" (upload.id) } {
                                @match upload.version_number { Some(number) => { "v" (number) } None => (upload.status.name()), }
                                ", " (time::short(upload.time))
                            }
                        }
                    }
                    optgroup label="Your drafts" {
                        @for draft in drafts {
                            option value={ "draft-" (draft.id) } data-revision=(draft.revision) {
                                (time::relative(draft.time)) ": " (plural(draft.code.lines().count(), "line")) " of ." (draft.language)
                            }
                        }
                    }
                }
            }
            button { "Open" }
        }
    }
}

/// With nothing named, it is the last draft, or else the first starter.
fn source_of(me: &Me, open: &str, drafts: &[Draft]) -> Result<Source> {
    let source = |language: &str, code: &str| Source { language: language.to_owned(), code: code.to_owned() };
    let mut starters = me.league().kits.iter().map(|kit| source(kit.extension(), kit.files[0].1));
    let (kind, which) = open.split_once('-').unwrap_or_default();
    let found = match kind {
        "starter" => starters.find(|starter| starter.language == which),
        "lesson" => {
            (1..).zip(&LESSON).find(|(number, _)| which.parse() == Ok(*number)).map(|(_, part)| source("py", part.code))
        }
        "upload" => {
            let file = me.read(|db| db.file_of(db.own_upload(which.parse().unwrap_or_default(), me.entrant.id)?.id))?;
            let advice = "the editor opens a bot that is one source file. Download this one from your page instead";
            Some(only_source_in(&file).ok_or_else(|| Failure::invalid(advice))?)
        }
        // The script has a draft that never reached the server.
        _ => {
            let draft = drafts.iter().find(|draft| draft.id == which).or(drafts.first());
            let empty = || Some(source("py", ""));
            draft.map(|draft| source(&draft.language, &draft.code)).or_else(|| starters.next()).or_else(empty)
        }
    };
    found.ok_or_else(|| Failure::not_found("code to open"))
}

/// A lone file, or the one source file of a zip.
fn only_source_in(file: &Packed) -> Option<Source> {
    let [SourceFile { path: name, bytes }] = <[_; 1]>::try_from(source_files(file)).ok()?;
    let language = name.trim_end_matches(".txt").rsplit_once('.')?.1.to_lowercase();
    let code = String::from_utf8(bytes).ok().filter(|code| code.len() <= MAX_DRAFT_BYTES)?;
    Some(Source { language, code: code.trim_start_matches('\u{feff}').to_owned() })
}
