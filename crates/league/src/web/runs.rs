//! The routes of test runs and drafts.

use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Request};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse};
use axum_extra::extract::Query;
use rectangles_base::{check_range, unknown};
use rectangles_core::fresh_seed;
use rectangles_render::Player;
use serde::Deserialize;

use super::api::replay_file;
use super::sent::{Id, Sent};
use super::uploads::{Named, receive_from_a_program};
use super::visit::Me;
use crate::client::{RunStatus, TestRun};
use crate::course::milestones::opponent_named;
use crate::failure::{Failure, Result};
use crate::limits::{MAX_DRAFT_BYTES, MAX_GAMES_IN_A_RUN};
use crate::names::name_key;
use crate::practice::{advice, comparison};
use crate::steps::STEPS;
use crate::store::{Db, Draft, Plan, Rival, RunId};
use crate::sync::lock;
use crate::trouble::Work;

/// How long a request for news waits for some.
const PATIENCE: Duration = Duration::from_secs(1);
/// JavaScript holds every seed of a run exactly.
const MAX_SEED: u64 = (1 << 53) - 1 - MAX_GAMES_IN_A_RUN as u64;

#[derive(Deserialize)]
pub struct Wanted {
    against: String,
    games: Option<u32>,
    seed: Option<u64>,
    #[serde(default)]
    compare: bool,
}

#[derive(Deserialize)]
pub struct Seen {
    /// With this, the answer waits a moment for the run to have more matches than so many, or to end.
    after: Option<usize>,
}

pub async fn start(
    me: Me,
    Query(named): Query<Named>,
    Query(wanted): Query<Wanted>,
    request: Request,
) -> Result<(StatusCode, Json<TestRun>)> {
    let games = wanted.games.unwrap_or(if wanted.compare { comparison::MAX_GAMES } else { 1 });
    let games = check_range("games", games, 1..=MAX_GAMES_IN_A_RUN).map_err(Failure::invalid)?;
    let seed = wanted.seed.unwrap_or_else(|| fresh_seed() % MAX_SEED);
    let seed = check_range("seed", seed, 0..=MAX_SEED).map_err(Failure::invalid)?;

    let arrived = receive_from_a_program(&me, named, request).await?;
    let id = me.league().store.write(|db| {
        db.once(&arrived.receipt, || {
            db.check_may_change(&me.entrant, arrived.time)?;
            let (rival, rival_name, players) = rival_named(&me, db, wanted.against.trim())?;
            let plan = Plan { rival, rival_name, players, seed, games, is_comparison: wanted.compare };
            db.add_run(me.entrant.id, &plan, &arrived.file)
        })
    })?;
    me.league().for_the_runs.ring();
    Ok((StatusCode::ACCEPTED, Json(state_of(&me, id)?)))
}

/// The rival, what to call it, and how many players the matches have.
fn rival_named(me: &Me, db: &Db, name: &str) -> Result<(Rival, String, usize)> {
    let players = me.league().game.players;
    let versions = db.versions_of(me.entrant.id)?;
    if let Some(own) = versions.iter().find(|version| name.eq_ignore_ascii_case(&format!("v{}", version.number))) {
        return Ok((Rival::Version(own.id), format!("your v{}", own.number), players));
    }
    // Steps and milestones are duels. A step's opponent may be a house bot too, and is then meant by its own name.
    let is_a_milestone = db.milestones()?.iter().any(|milestone| name_key(&milestone.name) == name_key(name));
    let entrant = db.entrant_named(name)?.filter(|_| !is_a_milestone);
    if let Some((version, entrant)) = entrant.and_then(|entrant| Some((entrant.playing_version()?, entrant))) {
        return Ok((Rival::Version(version), entrant.name, players));
    }
    if let Some(opponent) = opponent_named(db, name)? {
        return Ok((Rival::Opponent(opponent), db.opponent(opponent)?.name, 2));
    }

    let standings = me.league().standings();
    let mut choices: Vec<String> = standings.rows.iter().map(|row| row.entrant.name.clone()).collect();
    choices.extend(STEPS.iter().map(|step| step.against.to_owned()));
    choices.extend(versions.iter().map(|version| format!("v{}", version.number)));
    Err(Failure::invalid(unknown("opponent", name, choices)))
}

pub async fn state(me: Me, Id(id): Id, Query(Seen { after }): Query<Seen>) -> Result<Json<TestRun>> {
    let mut changes = me.league().runs_changed.subscribe();
    let deadline = tokio::time::Instant::now() + PATIENCE;
    loop {
        let state = state_of(&me, id)?;
        let has_news = state.status != RunStatus::Waiting || after.is_none_or(|seen| state.matches.len() > seen);
        if has_news || tokio::time::timeout_at(deadline, changes.changed()).await.is_err() {
            return Ok(Json(state));
        }
    }
}

fn state_of(me: &Me, id: RunId) -> Result<TestRun> {
    let (run, matches) = me.read(|db| Ok((db.own_run(id, me.entrant.id)?, db.run_matches(id)?)))?;
    let is_waiting = run.status == RunStatus::Waiting;
    let has_failed = run.status == RunStatus::Failed || matches.iter().any(|played| played.faults[0].is_some());
    let results = comparison::results_of(&matches);
    let verdict = comparison::verdict(results).unwrap_or("too close to tell");
    let is_held = is_waiting && me.league().trouble.cause(Work::Run(id)).is_some();
    Ok(TestRun {
        id,
        status: run.status,
        ahead: lock(&me.league().line_of_runs).iter().find(|line| line.0 == id && is_waiting).map(|&(_, ahead)| ahead),
        line: advice::line_in(&run.filename, &run.log).filter(|_| has_failed),
        log: if is_held {
            "It waits because of a problem on the server, which the organiser can see.".to_owned()
        } else {
            run.log
        },
        verdict: (run.plan.is_comparison && run.status == RunStatus::Done).then(|| verdict.to_owned()),
        against: run.plan.rival_name,
        games: run.plan.games,
        wins: results.wins,
        draws: results.draws,
        losses: results.losses,
        matches,
    })
}

/// The matches that it has played stay.
pub async fn cancel(me: Me, Id(id): Id, _sent: Sent) -> Result<Json<TestRun>> {
    me.league().store.write(|db| db.finish_run(&db.own_run(id, me.entrant.id)?, RunStatus::Done))?;
    Ok(Json(state_of(&me, id)?))
}

pub async fn replay(me: Me, Path((id, number)): Path<(RunId, u32)>) -> Result<impl IntoResponse> {
    replay_file(&me.read(|db| db.run_replay(db.own_run(id, me.entrant.id)?.id, number))?)
}

/// The HTML that the editor puts beside the code.
pub async fn player(me: Me, Path((id, number)): Path<(RunId, u32)>) -> Result<Html<String>> {
    let record = me.read(|db| db.run_replay(db.own_run(id, me.entrant.id)?.id, number))?;
    Ok(Html(Player::new(&record, &[0])?.element(false)))
}

/// A draft is taken whatever the deadline, and from someone who is withdrawn too.
pub async fn save_draft(me: Me, sent: Sent<Draft>) -> Result<StatusCode> {
    let draft = &sent.fields;
    if draft.code.len() > MAX_DRAFT_BYTES {
        return Err(Failure::too_large(&format!("{} KiB for a draft", MAX_DRAFT_BYTES >> 10)));
    }
    let is_word = |text: &str| (1..=32).contains(&text.len()) && text.chars().all(|sign| sign.is_ascii_alphanumeric());
    if !is_word(&draft.id) || !is_word(&draft.language) {
        return Err(Failure::invalid("a draft's id and language are from 1 to 32 letters or digits"));
    }
    me.league().store.write(|db| db.save_draft(me.entrant.id, draft))?;
    Ok(StatusCode::NO_CONTENT)
}
