//! How the organiser runs a course, and how its staff leave comments.

use axum::extract::Request;
use axum::response::{Redirect, Response};
use rectangles_base::{decode_text, shortened};
use rectangles_tournament::similar::{Comparison, MIN_AGREEMENT};
use serde::Deserialize;

use super::pages::fair_play::Comparing;
use super::pages::organiser::house_choices;
use super::pages::people::links_page;
use super::pages::roster::{imported_page, preview_page};
use super::sent::{Id, Sent, check_form_key};
use super::uploads::read_form;
use super::visit::{Organiser, Role, Staff, Visit};
use crate::commands::Invitation;
use crate::course::enrolment::enrol;
use crate::course::fair_play::similar;
use crate::course::milestones::{self, Terms};
use crate::course::roster::Roster;
use crate::failure::{Failure, Result};
use crate::job::{lower_priority, without_panics};
use crate::limits::{MAX_COMMENT_CHARS, MAX_FRONT_TEXT_CHARS};
use crate::names::name_key;
use crate::settings::link;
use crate::store::{Db, EntrantId, Milestone, MilestoneId, THE_DEADLINE};
use crate::sync::lock;
use crate::time::{self, Time};
use crate::tokens::new_token;

#[derive(Deserialize)]
pub struct RosterText {
    roster: String,
}

#[derive(Deserialize)]
pub struct Name {
    name: String,
}

#[derive(Deserialize)]
pub struct Text {
    text: String,
}

#[derive(Deserialize)]
pub struct MilestoneFields {
    name: String,
    against: Option<String>,
    games: Option<u32>,
    need: Option<u32>,
    points: Option<f64>,
    due: Option<String>,
}

#[derive(Deserialize)]
pub struct ExtensionFields {
    entrant: EntrantId,
    milestone: MilestoneId,
    /// Without it, the extension is taken away.
    until: Option<String>,
}

pub async fn preview_roster(organiser: Organiser, request: Request) -> Result<Response> {
    let expected_key = request.extensions().get().cloned();
    let form = read_form(request).await?;
    check_form_key(expected_key, form.form_key)?;
    let file = form.file.ok_or_else(|| Failure::invalid("choose a file"))?;
    let roster = decode_text(&file.bytes).and_then(|text| Roster::parse(&text));
    let roster = roster.map_err(|cause| Failure::invalid(format!("{}: {cause}", shortened(&file.filename, 80))))?;
    let enrolment = organiser.league().store.rehearse(|db| enrol(db, &roster, "", |_| new_token()))?;
    Ok(preview_page(&organiser, &roster, &enrolment))
}

pub async fn import_roster(organiser: Organiser, sent: Sent<RosterText>) -> Result<Response> {
    let roster =
        Roster::parse(&sent.fields.roster).map_err(|cause| Failure::invalid(format!("the roster: {cause}")))?;
    let token_for = |id: &str| sent.nonce.token(&["roster", organiser.own_token(), id]);
    let enrolment = organiser.league().change(|db| enrol(db, &roster, &organiser.url(), token_for))?;
    imported_page(&organiser, &enrolment)
}

pub async fn add_assistant(organiser: Organiser, sent: Sent<Name>) -> Result<Response> {
    let token = sent.nonce.token(&["assistant", organiser.own_token(), &name_key(&sent.fields.name)]);
    let name = organiser.league().change(|db| db.put_assistant(&sent.fields.name, &token))?;
    links_page(&organiser, &[Invitation { name, link: link(&organiser.url(), &token), token }], &[])
}

pub async fn remove_assistant(organiser: Organiser, Id(id): Id, _sent: Sent) -> Result<Redirect> {
    organiser.league().change(|db| {
        db.assistants()?.iter().filter(|assistant| assistant.id == id).try_for_each(|it| db.remove_assistant(it))
    })?;
    Ok(section("assistants"))
}

/// A form can pick only a shipped bot or a house bot. A file is named on the command line alone.
pub async fn set_milestone(organiser: Organiser, sent: Sent<MilestoneFields>) -> Result<Redirect> {
    let MilestoneFields { name, against, games, need, points, due } = &sent.fields;
    let choices = house_choices(&organiser)?;
    if let Some(other) = against.as_ref().filter(|&name| choices.iter().all(|choice| choice.name != *name)) {
        return Err(Failure::invalid(format!("`{}` is not an opponent to choose", shortened(other, 60))));
    }
    let terms = Terms { games: *games, need: *need, points: *points, due: Some(optional_time(due.as_deref())?) };
    organiser.league().change(|db| {
        let resolver = &organiser.league().bots.resolver;
        let opponent = against.as_ref().map(|word| milestones::read_opponent(db, resolver, word)).transpose()?;
        let old = milestones::graded_named(db, name).map(|old| old.in_words()).unwrap_or_default();
        let new = milestones::set(db, name, opponent.as_ref(), &terms)?;
        sent.check_unchanged("the milestone of that name", &old, &new.in_words())
    })?;
    Ok(section("milestones"))
}

pub async fn remove_milestone(organiser: Organiser, Id(id): Id, _sent: Sent) -> Result<Redirect> {
    organiser
        .league()
        .change(|db| graded(db, id)?.iter().try_for_each(|milestone| milestones::remove(db, milestone)))?;
    Ok(section("milestones"))
}

pub async fn extend(organiser: Organiser, sent: Sent<ExtensionFields>) -> Result<Redirect> {
    let ExtensionFields { entrant, milestone: id, until } = sent.fields;
    let until = optional_time(until.as_deref())?;
    organiser.league().change(|db| {
        let milestone = graded(db, id)?;
        if milestone.is_none() && id != THE_DEADLINE {
            return Err(Failure::not_found("milestone"));
        }
        milestones::extend(db, &db.person(entrant)?, milestone.as_ref(), until)
    })?;
    Ok(section("extensions"))
}

pub async fn front_text(organiser: Organiser, sent: Sent<Text>) -> Result<Redirect> {
    let text = sent.fields.within(MAX_FRONT_TEXT_CHARS)?;
    sent.check_unchanged("the text", &organiser.settings.front_text, &text)?;
    organiser.league().change(|db| {
        db.change_settings(|settings| settings.front_text = text)?;
        db.note_change("Changed the text of the front page")
    })?;
    Ok(section("text"))
}

pub async fn compare(organiser: Organiser, _sent: Sent) -> Result<Redirect> {
    let site = organiser.site.clone();
    let mut state = lock(&organiser.site.comparing);
    if !matches!(*state, Comparing::Running) {
        let run = move || {
            lower_priority();
            let league = &site.league;
            let examples = &Vec::from_iter(league.kits.iter().map(|kit| kit.files[0]));
            let resolver = &league.bots.resolver;
            let comparison = Comparison { resolver, examples, starters: Vec::new(), min_agreement: MIN_AGREEMENT };
            let found = without_panics(|| similar(&league.store, comparison));
            *lock(&site.comparing) = Comparing::Done(time::now(), found);
        };
        std::thread::Builder::new().spawn(run).map_err(Failure::internal)?;
        *state = Comparing::Running;
    }
    Ok(Redirect::to("/organiser/similar"))
}

pub async fn comment(staff: Staff, Id(id): Id, sent: Sent<Text>) -> Result<Redirect> {
    let text = sent.fields.within(MAX_COMMENT_CHARS)?;
    if text.is_empty() {
        return Err(Failure::invalid("the comment is empty"));
    }
    let receipt = sent.nonce.token(&["comment", &id.to_string(), &text]);
    staff.league().change(|db| db.once(&receipt, || db.add_comment(db.person(id)?.id, staff.name(), &text)))?;
    Ok(Redirect::to(&format!("/staff/entrants/{id}#marks")))
}

/// Whoever is signed out already is not refused, since this may be the second of two clicks.
pub async fn leave(visit: Visit, _staff: Result<Staff>, _sent: Sent) -> Response {
    visit.sign_out(Role::Assistant)
}

impl Text {
    /// Browsers send every line end as CRLF, and count it as one character.
    fn within(&self, max_chars: usize) -> Result<String> {
        let text = self.text.replace("\r\n", "\n").trim().to_owned();
        if text.chars().count() > max_chars {
            Err(Failure::too_large(&format!("{max_chars} characters")))
        } else {
            Ok(text)
        }
    }
}

fn graded(db: &Db, id: MilestoneId) -> Result<Option<Milestone>> {
    Ok(db.milestones()?.into_iter().find(|milestone| milestone.id == id && !milestone.is_step))
}

fn optional_time(typed: Option<&str>) -> Result<Option<Time>> {
    typed.map(time::parse).transpose().map_err(Failure::invalid)
}

fn section(name: &str) -> Redirect {
    Redirect::to(&format!("/organiser/course#{name}"))
}
