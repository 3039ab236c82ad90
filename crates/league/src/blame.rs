//! Decides whether a fault is the bot's own.
//!
//! The launcher knows when the sandbox or a language cannot start. It cannot know that, say, a Python package was
//! removed. But every accepted version has passed a trial, so the start of that trial is played again. If the bots of
//! two entrants now fail it in the same way, it is the machine that has changed.

use std::path::Path;
use std::time::Instant;

use rectangles_base::shortened;
use rectangles_bots::Bot;
use rectangles_bots::suspicion::{are_alike, error_line};
use rectangles_core::Fault;
use rectangles_sim::engine::Outcome;

use crate::failure::{Failure, Result};
use crate::league::League;
use crate::play::{Participant, Seated, play, play_trial};
use crate::store::{EntrantId, VersionId};
use crate::trouble::Work;

/// A changed machine shows as a bot starts, and a slow bot must not make the check slow.
pub const ROUNDS: u32 = 10;
/// How many other entrants' bots are tried.
const MAX_WITNESSES: usize = 6;

/// Plays a match of accepted versions, and gives its outcome only if every fault in it is a bot's own. Versions that
/// the machine's trouble has hit are held.
pub fn play_fairly(league: &League, players: &[Participant], seed: u64) -> Option<Outcome> {
    let started = Instant::now();
    let hold = |version, failure: &Failure| league.hold(Work::Play(version), failure, started.elapsed());
    let was_failing = Vec::from_iter(players.iter().map(|player| is_failing(league, player)));
    let outcome = match play_again_if_in_doubt(league, players, seed) {
        Ok(outcome) => outcome,
        Err(failure) => {
            // Recipes play inside the league, so they are hit only if nothing else can be.
            let has_programs = players.iter().any(|player| player.bot.program().is_some());
            let hit = players.iter().filter(|player| player.bot.program().is_some() || !has_programs);
            for version in hit.filter_map(|player| player.version) {
                hold(version, &failure);
            }
            return None;
        }
    };

    let mut is_fair = true;
    for (seat, player) in players.iter().enumerate() {
        let (Some(entrant), Some(version)) = (player.entrant, player.version) else { continue };
        let has_faulted = outcome.record.faults[seat].is_some();
        let is_own = || is_own_fault(league, Seated { entrant, version }, &player.bot, was_failing[seat]);
        match has_faulted.then(is_own) {
            None | Some(Ok(true)) => league.trouble.release(Work::Play(version)),
            Some(Ok(false)) => is_fair = false,
            Some(Err(failure)) => {
                hold(version, &failure);
                is_fair = false;
            }
        }
        if !has_faulted {
            league.bots.note_trial(version, false);
        }
    }
    is_fair.then_some(outcome)
}

/// If something outside hit two bots for a moment, it will not do so again.
fn play_again_if_in_doubt(league: &League, players: &[Participant], seed: u64) -> Result<Outcome> {
    let outcome = play(league, players, seed)?;
    if failed_together(&outcome) { play(league, players, seed) } else { Ok(outcome) }
}

fn is_failing(league: &League, player: &Participant) -> bool {
    player.version.is_some_and(|version| league.bots.fails_its_trial(version))
}

/// It is an error if the fault is the machine's, and false if the machine was mended just as it was being checked.
fn is_own_fault(league: &League, seated: Seated, bot: &Bot, was_failing: bool) -> Result<bool> {
    let Some(fault) = repeat_trial(league, seated.version, bot)? else { return Ok(!was_failing) };
    check_fault(league, seated.entrant, bot, &fault)?;
    Ok(repeat_trial(league, seated.version, bot)?.is_some())
}

/// Fails if another entrant's accepted bot now has the same fault as this one had in a trial.
pub fn check_fault(league: &League, entrant: EntrantId, bot: &Bot, fault: &Fault) -> Result<()> {
    let standings = league.standings();
    let others = standings.rows.iter().filter(|row| row.entrant.id != entrant);
    let mut witnesses: Vec<_> = others.filter_map(|row| Some((row, league.bots.intact(row.version)?))).collect();
    let has_passed_a_trial = |version| league.store.read(|db| db.is_carried_over(version)).is_ok_and(|is| !is);
    witnesses.retain(|(row, witness)| witness.program().is_some() && has_passed_a_trial(row.version));
    // Those that are most likely to fail come first.
    witnesses.sort_by_key(|(row, witness)| {
        let is_held = league.trouble.cause(Work::Play(row.version)).is_some();
        (!is_held, !league.bots.fails_its_trial(row.version), runtime_of(witness) != runtime_of(bot))
    });

    for (row, witness) in witnesses.into_iter().take(MAX_WITNESSES) {
        if repeat_trial(league, row.version, &witness)?.is_some_and(|other| are_alike(fault, &other)) {
            return Err(Failure::internal(format!(
                "bots that passed their trials now fail in the same way ({}: {}), so this machine has probably changed",
                fault.kind.name().replace('_', " "),
                shortened(error_line(fault), 200),
            )));
        }
    }
    Ok(())
}

/// Whether two seats failed in the same round and in the same way, as when something outside has hit both.
fn failed_together(outcome: &Outcome) -> bool {
    let faults: Vec<&Fault> = outcome.record.faults.iter().flatten().collect();
    let has_twin = |index: usize| {
        faults[..index].iter().any(|other| other.round == faults[index].round && are_alike(other, faults[index]))
    };
    (0..faults.len()).any(has_twin)
}

fn repeat_trial(league: &League, version: VersionId, bot: &Bot) -> Result<Option<Fault>> {
    let seed = league.store.read(|db| db.trial_seed(version))?;
    let fault = play_trial(league, bot, seed, Some(ROUNDS))?.fault().cloned();
    league.bots.note_trial(version, fault.is_some());
    Ok(fault)
}

/// Such as `py` or `java`.
fn runtime_of(bot: &Bot) -> Option<&std::ffi::OsStr> {
    let command = Path::new(bot.program()?.words.first()?);
    command.extension().or(command.file_name())
}
