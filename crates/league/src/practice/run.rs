//! Plays one match of a test run. An error here is the machine's, and fails no run.

use std::sync::Arc;

use rectangles_base::Error;
use rectangles_bots::Bot;
use rectangles_core::{Move, Record};

use super::{advice, comparison};
use crate::admission::{self, Progress, log_tail};
use crate::client::RunStatus;
use crate::course::milestones::opponent_bot;
use crate::failure::Result;
use crate::league::League;
use crate::play::{Participant, play, to_store};
use crate::store::{NewMatch, Rival, Run, RunId};

pub fn play_next(league: &League, id: RunId) -> Result<Progress> {
    let (run, number) = league.store.read(|db| Ok((db.test_run(id)?, db.run_matches(id)?.len())))?;
    if run.status != RunStatus::Waiting {
        return Ok(Progress::Done);
    }
    let bots = match league.bots.on_test(run.entrant, run.id) {
        Some(bots) => bots,
        None => match prepare(league, &run)? {
            Prepared::Ready(bots) => bots,
            Prepared::NoRoomToBuild => return Ok(Progress::NoRoomToBuild),
            Prepared::Broken(log) => return fail(league, &run, &log),
        },
    };

    let mut players = Vec::from(bots.map(|bot| Participant { bot, entrant: None, version: None }));
    players.resize_with(run.plan.players, || Participant::stand_in(league));
    let seed = run.plan.seed + number as u64;
    let mut outcome = play(league, &players, seed)?;
    let log = log_of(league, &run, &outcome.record)?;
    outcome.record.keep_only_logs_of(&[0]);
    outcome.record.names[1].clone_from(&run.plan.rival_name);
    store(league, &run, number, &to_store(&players, &outcome, seed), &log)?;
    Ok(Progress::Done)
}

enum Prepared {
    /// The entrant's bot and its rival.
    Ready([Arc<Bot>; 2]),
    NoRoomToBuild,
    Broken(String),
}

fn prepare(league: &League, run: &Run) -> Result<Prepared> {
    let (file, settings) = league.store.read(|db| Ok((db.file_of_run(run)?, db.settings()?)))?;
    let Some(rival) = rival_of(league, run)? else { return Ok(Prepared::NoRoomToBuild) };
    let _copies = league.bots.keep_copies();
    match admission::build_allowed(league, &file, settings.recipes) {
        Ok(Some(bot)) => {
            let bots = [Arc::new(bot), rival];
            league.bots.put_on_test(run.entrant, run.id, bots.clone());
            Ok(Prepared::Ready(bots))
        }
        Ok(None) => Ok(Prepared::NoRoomToBuild),
        Err(Error::Input(log)) => Ok(Prepared::Broken(advice::explained(&file, &log))),
        Err(other) => Err(other.into()),
    }
}

/// `None` if it has to be built first, and there is no room for that.
fn rival_of(league: &League, run: &Run) -> Result<Option<Arc<Bot>>> {
    match run.plan.rival {
        Rival::Opponent(id) => opponent_bot(league, id).map(Some),
        Rival::Version(version) => {
            if league.bots.intact(version).is_none() {
                admission::build_again(league, version)?;
            }
            Ok(league.bots.intact(version))
        }
    }
}

fn log_of(league: &League, run: &Run, record: &Record) -> Result<String> {
    if let Some(fault) = &record.faults[0] {
        let file = league.store.read(|db| db.file_of_run(run))?;
        return Ok(advice::explained(&file, &format!("Your bot failed: {fault}")));
    }
    let robots = record.places.len() / record.names.len();
    let stays = |round| record.moves_of(round)[..robots].iter().all(|&step| step == Move::Stay);
    let hint = if (1..=record.rounds()).all(stays) { advice::NEVER_MOVED } else { "" };
    Ok(format!("{hint}{}", log_tail(&record.logs[0])).trim().to_owned())
}

/// The run's log is that of its first fault, or else of its first match.
fn store(league: &League, run: &Run, number: usize, played: &NewMatch, log: &str) -> Result<()> {
    league.store.write(|db| {
        if db.test_run(run.id)?.status != RunStatus::Waiting {
            return Ok(());
        }
        db.add_run_match(run.id, number, played)?;
        let matches = db.run_matches(run.id)?;
        let first_fault = matches.iter().position(|played| played.faults[0].is_some());
        if number == 0 || first_fault == Some(number) {
            db.set_run_log(run.id, log)?;
        }
        let is_clear = run.plan.is_comparison && comparison::verdict(comparison::results_of(&matches)).is_some();
        if is_clear || matches.len() >= run.plan.games as usize { db.finish_run(run, RunStatus::Done) } else { Ok(()) }
    })?;
    league.runs_changed.send_replace(());
    Ok(())
}

fn fail(league: &League, run: &Run, log: &str) -> Result<Progress> {
    league.store.write(|db| {
        if db.test_run(run.id)?.status == RunStatus::Waiting {
            db.set_run_log(run.id, log)?;
        }
        db.finish_run(run, RunStatus::Failed)
    })?;
    league.runs_changed.send_replace(());
    Ok(Progress::Done)
}
