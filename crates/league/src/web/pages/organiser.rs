//! The organiser's page.

use axum::response::Response;
use maud::{Markup, html};
use rectangles_base::{plural, shortened};
use rectangles_ratings::ladder::Progress;

use super::layout::{self, organiser_form as form, sentence};
use super::parts::ladder_state;
use super::{people, running_a_final};
use crate::export::tournament_command;
use crate::failure::Result;
use crate::limits::MAX_NAME_CHARS;
use crate::practice::languages::codemirror;
use crate::recipes::Recipes;
use crate::settings::missing_python;
use crate::sync::lock;
use crate::time::{self, Time};
use crate::trouble::Work;
use crate::web::sent::was_field;
use crate::web::visit::{Organiser, Role};

/// So many causes of trouble are shown, and so many names for each.
const MAX_LISTED: usize = 5;

pub struct HouseChoice {
    pub spec: String,
    pub name: String,
    pub is_playing: bool,
}

pub async fn page(organiser: Organiser) -> Result<Response> {
    organiser.league().update_standings(None)?;
    let settings = &organiser.settings;
    let main = html! {
        h1 { "Organiser" }
        (state(&organiser)?)
        (form(&organiser, "pause", html! {
            button name="on" value=(!settings.is_paused) { @if settings.is_paused { "Resume the ladder" } @else { "Pause the ladder" } }
        }))
        (people::invite(&organiser))
        p { a href="/organiser/course" { "Run a graded course" } ": a roster with teams, assistants, milestones and a gradebook." }
        (people::entrants(&organiser)?)
        (deadline(&organiser))
        (running_a_final::section(&organiser)?)
        h2 { "Downloads" }
        p.row {
            a.button href="/organiser/standings.csv" { "Standings, as CSV" }
            a.button href="/organiser/submissions.zip" { "Everyone's playing version, as a zip" }
        }
        p.note {
            "In the unpacked zip, this plays a tournament of them. On a cluster, add " code { "--out class.db --slurm 20" }
            " to share it among 20 tasks."
        }
        pre { (tournament_command(organiser.league())) }
        (house(&organiser)?)
        (recipes(&organiser))
        (voids(&organiser)?)
        h2 #settings { "Title" }
        (form(&organiser, "title", html! {
            (was_field(&settings.title))
            label { "At the top of every page" input name="title" value=(settings.title) maxlength=(MAX_NAME_CHARS) required; }
            button { "Save" }
        }))
        (layout::sign_out(&organiser, Role::Organiser, "/organiser/leave"))
    };
    Ok(layout::page(&organiser, "Organiser", main))
}

/// The bots that are built in, and any others that have been house bots here.
pub fn house_choices(organiser: &Organiser) -> Result<Vec<HouseChoice>> {
    let mut choices = Vec::new();
    for entrant in organiser.read(|db| db.entrants())? {
        if let Some(spec) = entrant.house_spec {
            choices.push(HouseChoice { spec, name: entrant.name, is_playing: !entrant.is_withdrawn });
        }
    }
    for name in organiser.league().bots.resolver.registry.built_in_names() {
        if choices.iter().all(|choice| choice.name != name) {
            choices.push(HouseChoice { spec: name.to_owned(), name: name.to_owned(), is_playing: false });
        }
    }
    choices.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(choices)
}

/// A choice of house bots, as text that can be compared.
pub fn house_state(choices: &[HouseChoice], is_chosen: impl Fn(&HouseChoice) -> bool) -> String {
    format!("{:?}", Vec::from_iter(choices.iter().filter(|choice| is_chosen(choice)).map(|choice| &choice.spec)))
}

fn state(organiser: &Organiser) -> Result<Markup> {
    let league = organiser.league();
    let (waiting, replay_bytes) = organiser.read(|db| Ok((db.waiting_uploads()?.len(), db.replay_bytes()?)))?;
    Ok(html! {
        div #state data-live="3" {
            @if let Some(warning) = missing_python(organiser.settings.python.as_deref()) {
                p.warning role="alert" { (sentence(&warning)) }
            }
            @for (cause, held) in league.trouble.causes().into_iter().take(MAX_LISTED) {
                div.warning role="alert" {
                    "There is a problem on this machine. The league keeps trying." (who_waits(organiser, &held)?)
                    pre { (cause.lines().map(|line| shortened(line, 400)).take(12).collect::<Vec<_>>().join("\n")) }
                }
            }
            @if codemirror().is_none() {
                p.note { "The editor is a plain text area, since CodeMirror is missing. On Debian or Ubuntu: " code { "sudo apt install libjs-codemirror" } }
            }
            p { b { (how_settled(organiser)) } }
            p {
                (ladder_state(organiser))
                @if waiting > 0 { " Waiting for a trial: " (plural(waiting, "upload")) "." }
                " Replays take " (replay_bytes >> 20) " of their " (league.allowances.replay_mb) " MiB."
            }
        }
    })
}

fn how_settled(organiser: &Organiser) -> String {
    let league = organiser.league();
    let Progress { entrants, settled_places, matches_needed } = league.standings().figures.progress;
    if entrants < 2 {
        return String::new();
    }
    if settled_places == entrants {
        return format!("The order of all {entrants} entrants is settled.");
    }
    let seconds = lock(&league.match_interval).map(|interval| interval.as_secs_f64() * matches_needed as f64);
    let time = seconds.map(|seconds| format!(", or {} of play", time::span(seconds as Time))).unwrap_or_default();
    // Further digits would claim more than is known.
    let matches = matches_needed.next_multiple_of(10_u64.pow(matches_needed.max(10).ilog10() - 1));
    format!(
        "Places that are settled: {settled_places} of {entrants}. The rest need roughly {}{time}.",
        plural(matches, "more match")
    )
}

fn who_waits(organiser: &Organiser, held: &[Work]) -> Result<String> {
    let mut names = std::collections::BTreeSet::new();
    organiser.read(|db| {
        for &work in held {
            let entrant = match work {
                Work::Upload(upload) => db.upload(upload)?.entrant,
                Work::Build(version) | Work::Play(version) => db.version(version)?.entrant,
                Work::Run(run) => db.test_run(run)?.entrant,
                Work::Opponent(_) | Work::Scheduling | Work::Requests => continue,
            };
            names.insert(db.entrant(entrant)?.name);
        }
        Ok(())
    })?;
    Ok(match names.len() {
        0 => String::new(),
        1..=MAX_LISTED => format!(" It holds up: {}.", Vec::from_iter(names).join("; ")),
        count => format!(" It holds up {count} entrants."),
    })
}

fn deadline(organiser: &Organiser) -> Markup {
    let deadline = organiser.settings.deadline;
    html! {
        h2 #deadline { "Deadline" }
        p.note { "After it nobody can upload, change versions or join. The ladder plays on until its order is sure." }
        (form(organiser, "deadline", html! {
            (was_field(&format!("{deadline:?}")))
            label {
                span #clock data-live="3" { "In the server's zone, where it is now " (time::formatted(time::now(), "%H:%M %Z")) }
                input type="datetime-local" name="time" value=[deadline.map(|time| time::formatted(time, "%FT%R"))] required;
            }
            button { "Set" }
            @if !organiser.settings.is_closed() { button name="choice" value="now" formnovalidate { "Close now" } }
            @if deadline.is_some() { button name="choice" value="none" formnovalidate { "Remove" } }
        }))
    }
}

fn house(organiser: &Organiser) -> Result<Markup> {
    let choices = house_choices(organiser)?;
    Ok(html! {
        h2 #house { "House bots" }
        p.note { "They play on the ladder so that entrants can compare with them, and have no place in the order. Your own can be added with " code { "--house" } "." }
        (form(organiser, "house", html! {
            (was_field(&house_state(&choices, |choice| choice.is_playing)))
            div.choices {
                @for choice in &choices {
                    label.check { input type="checkbox" name="bot" value=(choice.spec) checked[choice.is_playing]; (choice.name) }
                }
            }
            button { "Save house bots" }
        }))
    })
}

fn recipes(organiser: &Organiser) -> Markup {
    let current = organiser.settings.recipes;
    html! {
        h2 #recipes { "Recipes" }
        p.note { "A recipe is a few lines that combine the strategies that come with Rectangles. This rule is for new uploads." }
        (form(organiser, "recipes", html! {
            (was_field(current.name()))
            div.stacked {
                @for choice in Recipes::ALL {
                    label.check { input type="radio" name="recipes" value=(choice.name()) checked[choice == current]; (choice.rule()) }
                }
            }
            button { "Save the rule" }
        }))
    }
}

fn voids(organiser: &Organiser) -> Result<Markup> {
    let voids = organiser.read(|db| db.voids())?;
    Ok(html! {
        h2 #voids { "Void matches" }
        p.note {
            "If something was wrong with this machine for a while, take the rated matches of that time out of the ratings. "
            "You can undo it. A final is not changed; run another instead."
        }
        (layout::phase(Vec::from_iter(voids.iter().map(|void| void.id))))
        (form(organiser, "voids", html! {
            label { "From, in the server's zone" input type="datetime-local" name="from" required; }
            label { "Until" input type="datetime-local" name="until" required; }
            button { "Void them" }
        }))
        @for void in voids {
            (form(organiser, &format!("voids/{}/undo", void.id), html! { span { (void) "." } button.small { "Count them again" } }))
        }
    })
}
