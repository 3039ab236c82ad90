//! Builds an upload, plays its trial and stores the verdict. An error here is the machine's, and rejects nothing.

use std::sync::Arc;

use rectangles_base::{Error, plural, printable};
use rectangles_bots::{Bot, BotSpec, Packed, TrialReport};
use rectangles_core::{SeatLog, fresh_seed};

use crate::bots::Unpacked;
use crate::failure::{Failure, Result};
use crate::league::League;
use crate::play::{Participant, play_trial, to_store};
use crate::practice::advice;
use crate::recipes::Recipes;
use crate::store::{Kind, NewMatch, Upload, UploadId, Verdict, VersionId};
use crate::trouble::Work;
use crate::{blame, house};

const LOG_LINES: usize = 50;

pub enum Progress {
    Done,
    NoRoomToBuild,
}

/// What came of building an upload and playing it once.
struct Tried {
    /// `None` if it failed.
    bot: Option<Bot>,
    trial: Option<NewMatch>,
    log: String,
}

pub fn decide(league: &League, id: UploadId) -> Result<Progress> {
    let (upload, file, settings) = league.store.read(|db| Ok((db.upload(id)?, db.file_of(id)?, db.settings()?)))?;
    let _copies = league.bots.keep_copies();
    let tried = match build_allowed(league, &file, settings.recipes) {
        Ok(Some(bot)) => try_out(league, &upload, &file, bot)?,
        Ok(None) => return Ok(Progress::NoRoomToBuild),
        Err(Error::Input(log)) => Tried { bot: None, trial: None, log: advice::explained(&file, &log) },
        Err(other) => return Err(other.into()),
    };
    if !league.is_stopping() {
        store(league, &upload, tried)?;
    }
    Ok(Progress::Done)
}

/// Makes an accepted version ready to play. It has been built before, so a failure is not held against it.
pub fn build_again(league: &League, id: VersionId) -> Result<Progress> {
    let version = league.store.read(|db| db.version(id))?;
    let Some(upload) = version.upload else {
        let spec = league.store.read(|db| db.entrant(version.entrant))?.house_spec.unwrap_or_default();
        return house::load(league, &BotSpec::parse(&spec)).map(|()| Progress::Done);
    };
    let file = league.store.read(|db| db.file_of(upload))?;
    let _copies = league.bots.keep_copies();
    let built = league.bots.unpack(&file).and_then(|unpacked| build_if_room(league, unpacked));
    let Some(bot) = built.map_err(no_longer_builds)? else { return Ok(Progress::NoRoomToBuild) };

    // Another release may work out another fingerprint for the same files.
    league.store.write(|db| db.set_fingerprint(id, &bot.fingerprint()))?;
    league.bots.add(id, bot);
    Ok(Progress::Done)
}

/// `None` if there is no room to build it now. What is wrong with the file itself is [`Error::Input`].
pub fn build_allowed(league: &League, file: &Packed, recipes: Recipes) -> Result<Option<Bot>, Error> {
    let unpacked = league.bots.unpack(file)?;
    recipes.check(&unpacked.bot, &league.bots.resolver.registry).map_err(Error::Input)?;
    build_if_room(league, unpacked)
}

fn no_longer_builds(error: Error) -> Failure {
    match error {
        Error::Input(cause) => Failure::internal(format!("an accepted bot no longer builds: {cause}")),
        other => other.into(),
    }
}

fn build_if_room(league: &League, unpacked: Unpacked) -> Result<Option<Bot>, Error> {
    let has_a_build = unpacked.bot.program().is_some_and(|program| program.build.is_some());
    let Ok(_room) = league.builds.try_acquire_many(has_a_build.into()) else { return Ok(None) };
    league.bots.build(unpacked).map(Some)
}

/// A whole match under the league's rules.
fn try_out(league: &League, upload: &Upload, file: &Packed, bot: Bot) -> Result<Tried> {
    let seed = fresh_seed();
    let mut report = play_trial(league, &bot, seed, None)?;
    if let Some(fault) = report.fault() {
        blame::check_fault(league, upload.entrant, &bot, fault)?;
        // The machine may have been mended between the trial and that check.
        if league.trouble.cause(Work::Upload(upload.id)).is_some() {
            report = play_trial(league, &bot, seed, None)?;
        }
    }
    let mut players: Vec<Participant> = (0..report.seat).map(|_| Participant::stand_in(league)).collect();
    players.push(Participant { bot: Arc::new(bot.clone()), entrant: Some(upload.entrant), version: None });
    let trial = Some(to_store(&players, &report.outcome, seed));
    Ok(Tried { bot: report.fault().is_none().then_some(bot), trial, log: trial_log(&report, file) })
}

fn store(league: &League, upload: &Upload, tried: Tried) -> Result<()> {
    let (name, version) = league.change(|db| {
        let mut log = tried.log;
        let trial = tried.trial.map(|played| db.add_match(Kind::Trial, &played)).transpose()?;
        let mut version = None;
        if let Some(bot) = tried.bot {
            let accepted = db.accept_upload(upload, &bot.fingerprint())?;
            if accepted.upload != Some(upload.id) {
                log = format!("This is the code of version {}, which keeps its results.\n{log}", accepted.number);
            }
            version = Some((accepted, bot));
        }
        db.decide_upload(upload.id, &Verdict { version: version.as_ref().map(|(version, _)| version.id), trial, log })?;
        Ok((printable(&db.entrant(upload.entrant)?.name), version))
    })?;

    match version {
        Some((version, bot)) => {
            league.bots.add(version.id, bot);
            tracing::info!("{name}: {} is accepted as version {}.", upload.filename, version.number);
        }
        None => tracing::info!("{name}: {} is rejected.", upload.filename),
    }
    Ok(())
}

fn trial_log(report: &TrialReport, file: &Packed) -> String {
    let (outcome, seat) = (&report.outcome, report.seat);
    if let Some(fault) = report.fault() {
        return advice::explained(file, &format!("It was started, but failed its trial.\n{fault}"));
    }
    let slowest = report.later_replies().pop().unwrap_or_default();
    let summary = format!(
        "It passed its trial: {} in {}, rank {} of {}. Its slowest reply took {:.1} ms.",
        plural(report.score(), "cell"),
        plural(outcome.game.round(), "round"),
        outcome.ranks[seat],
        outcome.ranks.len(),
        1e3 * slowest.as_secs_f64(),
    );
    summary + &log_tail(&outcome.record.logs[seat])
}

/// It starts with a line end, unless the bot logged nothing.
pub fn log_tail(own: &SeatLog) -> String {
    let mut log = String::new();
    if !own.log.is_empty() {
        log += "\nIts log ends:";
    }
    for (round, line) in &own.log[own.log.len().saturating_sub(LOG_LINES)..] {
        log += &format!("\n    round {round}: {line}");
    }
    log
}
