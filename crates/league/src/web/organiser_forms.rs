//! How the organiser changes the league's settings, and voids matches.

use axum::response::{Redirect, Response};
use rectangles_base::shortened;
use rectangles_bots::BotSpec;
use serde::Deserialize;

use super::pages::organiser::{house_choices, house_state};
use super::sent::{Id, Sent, Switch};
use super::visit::{Organiser, Role, Visit};
use crate::failure::{Failure, Result};
use crate::names::clean_name;
use crate::recipes::Recipes;
use crate::settings::Settings;
use crate::{house, time};

#[derive(Deserialize)]
pub struct Title {
    title: String,
}

#[derive(Deserialize)]
pub struct RecipeRule {
    recipes: Recipes,
}

#[derive(Deserialize)]
pub struct HouseBots {
    #[serde(default)]
    bot: Vec<String>,
}

#[derive(Deserialize)]
pub struct Deadline {
    choice: Option<DeadlineChoice>,
    #[serde(default)]
    time: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum DeadlineChoice {
    None,
    Now,
}

#[derive(Deserialize)]
pub struct Span {
    from: String,
    until: String,
}

pub async fn title(organiser: Organiser, sent: Sent<Title>) -> Result<Redirect> {
    let title = clean_name(&sent.fields.title).map_err(Failure::invalid)?;
    sent.check_unchanged("the title", &organiser.settings.title, &title)?;
    change_settings(&organiser, "settings", &format!("Changed the title to {title}"), |settings| settings.title = title)
}

pub async fn recipes(organiser: Organiser, sent: Sent<RecipeRule>) -> Result<Redirect> {
    let recipes = sent.fields.recipes;
    sent.check_unchanged("the rule for recipes", organiser.settings.recipes.name(), recipes.name())?;
    change_settings(&organiser, "recipes", &format!("Set the rule for recipes to {}", recipes.name()), |settings| {
        settings.recipes = recipes
    })
}

pub async fn pause(organiser: Organiser, sent: Sent<Switch>) -> Result<Redirect> {
    let what = if sent.fields.on { "Paused the ladder" } else { "Resumed the ladder" };
    change_settings(&organiser, "top", what, |settings| settings.is_paused = sent.fields.on)
}

pub async fn deadline(organiser: Organiser, sent: Sent<Deadline>) -> Result<Redirect> {
    let settings = &organiser.settings;
    let wanted = match sent.fields.choice {
        Some(DeadlineChoice::None) => None,
        Some(DeadlineChoice::Now) if settings.is_closed() => settings.deadline,
        Some(DeadlineChoice::Now) => Some(time::now()),
        None => {
            let typed = time::parse(&sent.fields.time).map_err(Failure::invalid)?;
            if typed <= time::now() && Some(typed) != settings.deadline {
                let advice = "so the deadline was not changed. To stop uploads at once, press Close now";
                return Err(Failure::invalid(format!("{} is in the past, {advice}", time::long(typed))));
            }
            Some(typed)
        }
    };
    sent.check_unchanged("the deadline", &format!("{:?}", settings.deadline), &format!("{wanted:?}"))?;
    let what =
        wanted.map_or("Removed the deadline".to_owned(), |time| format!("Set the deadline to {}", time::long(time)));
    change_settings(&organiser, "deadline", &what, |settings| settings.deadline = wanted)
}

/// A form can pick only from the list that it showed. A path or a command is named on the command line alone.
pub async fn house_bots(organiser: Organiser, sent: Sent<HouseBots>) -> Result<Redirect> {
    let choices = house_choices(&organiser)?;
    let chosen = &sent.fields.bot;
    if let Some(other) = chosen.iter().find(|&spec| choices.iter().all(|choice| choice.spec != *spec)) {
        return Err(Failure::invalid(format!("`{}` is not a house bot to choose", shortened(other, 60))));
    }
    let now = house_state(&choices, |choice| choice.is_playing);
    let wanted = house_state(&choices, |choice| chosen.contains(&choice.spec));
    sent.check_unchanged("the choice of house bots", &now, &wanted)?;
    house::choose(organiser.league(), &Vec::from_iter(chosen.iter().map(|spec| BotSpec::parse(spec))))?;
    organiser.league().change(|db| db.note_change(format!("Chose the house bots: {}", chosen.join(", "))))?;
    Ok(Redirect::to("/organiser#house"))
}

pub async fn void(organiser: Organiser, sent: Sent<Span>) -> Result<Redirect> {
    let since = time::parse(&sent.fields.from).map_err(Failure::invalid)?;
    let until = time::parse(&sent.fields.until).map_err(Failure::invalid)?;
    organiser.league().change(|db| db.add_void(since, until))?;
    Ok(Redirect::to("/organiser#voids"))
}

pub async fn undo_void(organiser: Organiser, Id(id): Id, _sent: Sent) -> Result<Redirect> {
    organiser.league().change(|db| db.undo_void(id))?;
    Ok(Redirect::to("/organiser#voids"))
}

/// Whoever is signed out already is not refused, since this may be the second of two clicks.
pub async fn leave(visit: Visit, _organiser: Result<Organiser>, _sent: Sent) -> Response {
    visit.sign_out(Role::Organiser)
}

/// `section` is the part of the organiser's page to go back to, and `what` is for the record of changes.
fn change_settings(
    organiser: &Organiser,
    section: &str,
    what: &str,
    change: impl FnOnce(&mut Settings),
) -> Result<Redirect> {
    organiser.league().change(|db| db.change_settings(change).and_then(|_| db.note_change(what)))?;
    Ok(Redirect::to(&format!("/organiser#{section}")))
}
