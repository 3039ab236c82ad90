//! The organiser's page for a graded course.

use axum::response::Response;
use maud::{Markup, html};
use rectangles_base::plural;

use super::layout::{self, organiser_form as form};
use super::organiser::house_choices;
use super::when;
use crate::course::marks::{Marks, Status};
use crate::course::milestones::{DEFAULT_GAMES, DEFAULT_NEED, DEFAULT_POINTS};
use crate::failure::Result;
use crate::limits::{MAX_FRONT_TEXT_CHARS, MAX_MILESTONE_GAMES, MAX_NAME_CHARS, MAX_POINTS};
use crate::store::{Entrant, Milestone, Note, THE_DEADLINE};
use crate::web::sent::{nonce_field, was_field};
use crate::web::visit::{Organiser, Role};

const MAX_CHANGES_SHOWN: u32 = 2_000;

pub async fn page(organiser: Organiser) -> Result<Response> {
    let (marks, mut entrants) = organiser.read(|db| Ok((Marks::of_all(db)?, db.entrants()?)))?;
    entrants.retain(|entrant| !entrant.is_house());
    let front_text = &organiser.settings.front_text;
    let main = html! {
        h1 { "Course" }
        p.row {
            a href="/staff" { "Who is stuck" }
            a href="/organiser/similar" { "Fair play" }
            a href="/organiser/changes" { "Record of changes" }
        }
        (roster(&organiser)?)
        (milestones(&organiser, &marks, &entrants)?)
        (extensions(&organiser, &marks, &entrants)?)
        h2 #grades { "Gradebook" }
        p.row {
            a.button.primary href="/organiser/grades.csv" { "For Excel and Moodle" }
            a.button href="/organiser/grades.csv?canvas=true" { "For Canvas" }
            a.button href="/organiser/marks.zip" { "With the bots and commands that repeat each mark" }
        }
        (assistants(&organiser)?)
        h2 #text { "Front page" }
        (form(&organiser, "text", html! {
            (was_field(front_text))
            label.stacked { "Your own text above the standings, in Markdown" textarea name="text" rows="6" maxlength=(MAX_FRONT_TEXT_CHARS) { (front_text) } }
            button { "Save the text" }
        }))
        h2 { "The next phase, and the end of term" }
        p { "A new phase has other rules and new ratings, and the same people, links and bots. Stop this league, and start the phase at the same address:" }
        pre { "rectangles league serve NEW-FOLDER --from THIS-FOLDER --vision 4" }
        p.row { a.button href="/organiser/site.zip" { "The league as pages that need no server" } span.note { "They show nothing private." } }
    };
    Ok(layout::page(&organiser, "Course", main))
}

pub async fn changes(organiser: Organiser) -> Result<Response> {
    let changes = organiser.read(|db| db.changes(MAX_CHANGES_SHOWN))?;
    let main = html! {
        h1 { "Record of changes" }
        @if changes.is_empty() { p.empty { "The staff have changed nothing yet." } } @else {
            div.scroll { table {
                tr { th.text { "When" } th.text { "Who" } th.text { "What" } }
                @for Note { time, author, text } in &changes { tr { td.text { (when::short(*time)) } td.text { (author) } td.text.wraps { (text) "." } } }
            } }
        }
        @if changes.len() == MAX_CHANGES_SHOWN as usize { p.note { "Older ones are in the table " code { "changes" } " of " code { "league.db" } "." } }
    };
    Ok(layout::page(&organiser, "Record of changes", main))
}

fn roster(organiser: &Organiser) -> Result<Markup> {
    let people = organiser.read(|db| db.people())?.len();
    Ok(html! {
        h2 #roster { "Roster" }
        p.note {
            @if people > 0 { "The league has " (plural(people, "student")) ". Importing again adds and moves people, and breaks no link. " }
            "A roster has the columns id, name and, if there are teams, team. You see what would change before anything does."
        }
        form.row method="post" action="/organiser/roster/preview" enctype="multipart/form-data" {
            (layout::key_field(organiser, Role::Organiser))
            label { "A CSV file, from your course system or spreadsheet" input type="file" name="file" required; }
            button.primary { "Preview" }
        }
    })
}

fn milestones(organiser: &Organiser, marks: &Marks, entrants: &[Entrant]) -> Result<Markup> {
    let opponents: Vec<String> = house_choices(organiser)?.into_iter().map(|choice| choice.name).collect();
    let count = |milestone, status| {
        entrants.iter().filter(|entrant| marks.mark(entrant.id, milestone).status == status).count()
    };
    Ok(html! {
        h2 #milestones { "Milestones" }
        @for milestone in marks.graded() {
            details {
                summary {
                    b { (milestone.name) ": " } (milestone.task())
                    @if let Some(due) = milestone.due { " by " (when::short(due)) }
                    ". Passed: " (count(milestone, Status::Passed)) " of " (entrants.len())
                    @if let waiting @ 1.. = count(milestone, Status::Waiting) { ". Still being tried: " (waiting) } "."
                }
                p.note { "Whoever has passed stays passed if you change it. To mark everyone afresh, remove it and add it again." }
                (milestone_form(organiser, Some(milestone), &opponents))
                (form(organiser, &format!("milestones/{}/remove", milestone.id), html! {
                    label.check { input type="checkbox" required; "Delete all its marks and extensions" }
                    button { "Remove " (milestone.name) }
                }))
            }
        }
        (milestone_form(organiser, None, &opponents))
    })
}

fn milestone_form(organiser: &Organiser, old: Option<&Milestone>, opponents: &[String]) -> Markup {
    let (games, need, points) =
        old.map_or((DEFAULT_GAMES, DEFAULT_NEED, DEFAULT_POINTS), |old| (old.games, old.need, old.points));
    form(
        organiser,
        "milestones",
        html! {
            (was_field(&old.map(Milestone::in_words).unwrap_or_default()))
            @match old {
                Some(old) => input type="hidden" name="name" value=(old.name);,
                None => label { "Name of a new one" input name="name" size="14" maxlength=(MAX_NAME_CHARS) required; },
            }
            label {
                "Against"
                select name="against" {
                    @if let Some(old) = old { option value="" { (old.against) ", as now" } }
                    @for name in opponents { option selected[old.is_none() && name == "mondrian"] { (name) } }
                }
            }
            label { "Win %" input type="number" name="need" value=(need) min="1" max="100" required; }
            label { "Of matches" input type="number" name="games" value=(games) min="1" max=(MAX_MILESTONE_GAMES) required; }
            label { "Points" input type="number" name="points" value=(points) min="0" max=(MAX_POINTS) step="any" required; }
            (when::field("Due", "due", old.and_then(|old| old.due), false))
            button { @if old.is_some() { "Save" } @else { "Add" } }
        },
    )
}

fn extensions(organiser: &Organiser, marks: &Marks, entrants: &[Entrant]) -> Result<Markup> {
    let extensions = organiser.read(|db| db.extensions())?;
    let what = |id| {
        marks.graded().find(|milestone| milestone.id == id).map_or("the league's deadline", |milestone| &milestone.name)
    };
    let who = |id| entrants.iter().find(|entrant| entrant.id == id).map(|entrant| &entrant.name);
    Ok(html! {
        h2 #extensions { "Extensions" }
        @for extension in extensions {
            @if let Some(name) = who(extension.entrant) {
                (form(organiser, "extensions", html! {
                    input type="hidden" name="entrant" value=(extension.entrant);
                    input type="hidden" name="milestone" value=(extension.milestone);
                    span { (name) " has until " (when::short(extension.until)) " for " (what(extension.milestone)) "." }
                    button.small { "Take it away" }
                }))
            }
        }
        @if entrants.is_empty() { p.empty { "There are no entrants yet." } } @else {
            (form(organiser, "extensions", html! {
                label { "For" select name="entrant" { @for entrant in entrants { option value=(entrant.id) { (entrant.name) } } } }
                label {
                    "Extend"
                    select name="milestone" {
                        @for id in marks.graded().map(|milestone| milestone.id).chain([THE_DEADLINE]) { option value=(id) { (what(id)) } }
                    }
                }
                (when::field("Until", "until", None, true))
                button { "Extend" }
            }))
        }
    })
}

fn assistants(organiser: &Organiser) -> Result<Markup> {
    Ok(html! {
        h2 #assistants { "Assistants" }
        p.note { "They can read any entrant's code, logs and matches, and leave comments. They cannot change settings or grades." }
        @for assistant in organiser.read(|db| db.assistants())? {
            (form(organiser, &format!("assistants/{}/remove", assistant.id), html! { span { (assistant.name) } button.small { "Remove" } }))
        }
        (form(organiser, "assistants", html! {
            (nonce_field())
            label { "A new name, or a known one for a new link" input name="name" maxlength=(MAX_NAME_CHARS) required; }
            button { "Make their link" }
        }))
    })
}
