//! Trouble that no look at the machine can find, such as a package that was removed. It shows when bots that have
//! passed a trial suddenly fail that same trial, and all in the same way.

use rectangles_base::{Error, Result, shortened};
use rectangles_core::Fault;

use super::bot::Bot;
use super::external::launcher::trouble;
use super::limits::Limits;
use super::trial::Trial;

/// Gives `suspect` its trial again after a fault. Returns whether it still passes. If it fails, and one of the
/// `witnesses` now fails alike, that is the machine's trouble. All these bots must have passed the trial before.
pub fn try_again<'a>(
    trial: &Trial,
    suspect: &Bot,
    witnesses: impl IntoIterator<Item = &'a Bot>,
    limits: Limits,
) -> Result<bool> {
    let report = trial.run(suspect, limits)?;
    let Some(fault) = report.fault() else { return Ok(true) };
    // The same code in two seats is no second opinion.
    for witness in witnesses.into_iter().filter(|witness| witness.spec.entrant() != suspect.spec.entrant()) {
        if trial.run(witness, limits)?.fault().is_some_and(|other| are_alike(fault, other)) {
            return Err(both_fail(suspect, witness, fault));
        }
    }
    Ok(false)
}

pub fn are_alike(one: &Fault, other: &Fault) -> bool {
    one.kind == other.kind && error_line(one) == error_line(other)
}

pub fn both_fail(one: &Bot, other: &Bot, fault: &Fault) -> Error {
    trouble(format!(
        "{} and {} worked before, and now both fail in the same way: {}",
        one.name,
        other.name,
        shortened(error_line(fault), 200)
    ))
}

/// What went wrong, without what differs from bot to bot. One that dies with no error of its language has only its
/// last words.
pub fn error_line(fault: &Fault) -> &str {
    let says_little = fault.headline().starts_with("it exited");
    if says_little { fault.message.lines().last().unwrap_or_default() } else { fault.headline() }
}
