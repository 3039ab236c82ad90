//! Tries everything in a folder of bots or a download, for its teacher.

use rectangles_base::{Activity, Error, Result};
use rectangles_bots::{Bot, BotSpec, Item, Limits, Resolver, Trial, cores, in_parallel};

use super::entrants::State;
use super::header::LeftOut;

pub struct Checked {
    pub spec: BotSpec,
    /// The path, if it is no person and no bot that has a name.
    pub name: String,
    pub verdict: CheckVerdict,
}

pub enum CheckVerdict {
    /// It passed every trial, with this score in the first.
    Works {
        score: u32,
    },
    PartOf(BotSpec),
    /// The reason in one line, and in full.
    Failed {
        headline: String,
        reason: String,
    },
}

/// In the order of their paths.
pub fn check_all(resolver: &Resolver, items: &[Item], trials: &[Trial], limits: Limits) -> Result<Vec<Checked>> {
    let activity = Activity::counting("entries checked", 0, items.len() as u64);
    let checked = in_parallel(items.len(), cores(), |index| {
        let Item { spec, role } = &items[index];
        let state = State::of_item(resolver, spec, role, &[], limits.host)?;
        let verdict = match &state {
            Some(State::Sound(bot) | State::Faulty(bot, _)) => run_trials(bot, trials, limits)?,
            Some(State::Broken(reason) | State::LeftOut(reason)) => cannot_play(spec, reason.clone()),
            None => CheckVerdict::PartOf(role.owner().unwrap_or(spec).clone()),
        };
        activity.advance(1);
        let name = state.as_ref().and_then(State::bot).map_or_else(|| spec.title(), |bot| bot.name.clone());
        Ok(Checked { spec: spec.clone(), name, verdict })
    });
    let mut checked = checked.into_iter().collect::<Result<Vec<_>>>()?;
    checked.sort_by_cached_key(|each| each.spec.to_string());
    Ok(checked)
}

fn cannot_play(spec: &BotSpec, reason: String) -> CheckVerdict {
    let left_out = LeftOut::new(spec, reason);
    // A compiler's first error says more than its command does.
    let error = left_out.reason.lines().skip(1).map(str::trim).find(|line| line.contains("error"));
    let headline = match error.filter(|_| left_out.headline().contains("its build")) {
        Some(error) => format!("does not build: {error}"),
        None => left_out.headline().trim_start_matches("cannot be started: ").to_owned(),
    };
    CheckVerdict::Failed { headline, reason: left_out.reason }
}

fn run_trials(bot: &Bot, trials: &[Trial], limits: Limits) -> Result<CheckVerdict> {
    let mut scores = Vec::new();
    let mut faults = Vec::new();
    for trial in trials {
        let report = match trial.run(bot, limits) {
            Err(Error::Input(reason)) => return Ok(cannot_play(&bot.spec, reason)),
            report => report?,
        };
        faults.extend(report.fault().map(|fault| (&trial.title, fault.clone())));
        scores.push(report.score());
    }

    let [(title, first), later @ ..] = &faults[..] else { return Ok(CheckVerdict::Works { score: scores[0] }) };
    let mut reason = format!("{first}\n    The board was {title}.");
    for (title, fault) in later {
        reason += &format!("\n    It also failed on {title} ({}).", fault.kind.name());
    }
    Ok(CheckVerdict::Failed { headline: format!("round {}: {}", first.round, first.headline()), reason })
}
