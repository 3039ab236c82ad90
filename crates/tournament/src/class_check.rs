//! Tries everything in a folder of bots, for its teacher.

use rectangles_base::{Activity, Error, Result};
use rectangles_bots::{Bot, BotSpec, Item, Limits, Resolver, Trial, cores, in_parallel};

use super::entrants::State;

pub struct Checked {
    pub path: BotSpec,
    /// The path, if it is no bot that has a name.
    pub name: String,
    pub verdict: CheckVerdict,
}

pub enum CheckVerdict {
    /// It passed every trial, with this score in the standard game.
    Works {
        score: u32,
    },
    PartOf(BotSpec),
    Failed(String),
}

pub fn check_all(resolver: &Resolver, items: Vec<Item>, limits: Limits) -> Result<Vec<Checked>> {
    let mut states = Vec::new();
    for Item { spec, role } in &items {
        states.push(State::of_item(resolver, spec, role, &[], limits.host)?);
    }

    let activity = Activity::counting("entries checked", 0, items.len() as u64);
    let mut checked = in_parallel(items.len(), cores(), |index| {
        let Item { spec, role } = &items[index];
        let mut name = spec.to_string();
        let verdict = match (&states[index], role) {
            (Some(State::Sound(bot) | State::Faulty(bot, _)), _) => {
                name = bot.name.clone();
                run_trials(bot, resolver, limits)?
            }
            (Some(State::Broken(reason) | State::LeftOut(reason)), _) => CheckVerdict::Failed(reason.clone()),
            (None, role) => CheckVerdict::PartOf(role.owner().unwrap_or(spec).clone()),
        };
        activity.advance(1);
        Ok(Checked { path: spec.clone(), name, verdict })
    })
    .into_iter()
    .collect::<Result<Vec<_>>>()?;
    checked.sort_by_key(|each| each.path.to_string());
    Ok(checked)
}

fn run_trials(bot: &Bot, resolver: &Resolver, limits: Limits) -> Result<CheckVerdict> {
    let mut scores = Vec::new();
    let mut faults = Vec::new();
    for trial in Trial::suite(resolver) {
        let report = match trial.run(bot, limits) {
            Err(Error::Input(reason)) => return Ok(CheckVerdict::Failed(reason)),
            report => report?,
        };
        if let Some(fault) = report.fault() {
            faults.push((trial.title, fault.clone()));
        }
        scores.push(report.score());
    }

    let [(title, first), later @ ..] = &faults[..] else { return Ok(CheckVerdict::Works { score: scores[0] }) };
    let mut reason = format!("{first}\n    The board was {title}.");
    for (title, fault) in later {
        reason += &format!("\n    It also failed on {title} ({}).", fault.kind.name());
    }
    Ok(CheckVerdict::Failed(reason))
}
