//! Loads, builds and tries every entrant before a tournament, so that all problems are known at once.

use std::collections::HashSet;

use rectangles_base::{Activity, Error, Result, plural};
use rectangles_bots::{
    Bot, BotKind, BotSpec, HostOptions, Item, Limits, Resolver, Role, Trial, cores, in_parallel, make_names_unique,
};
use rectangles_core::Fault;

use super::header::LeftOut;
use super::plan::Plan;
use crate::scenario::Scenario;

/// A count and not a time, so that the machine's speed makes no difference.
const TRIAL_ROUNDS: u32 = 20;

/// One entrant after its trial.
pub struct Candidate {
    pub spec: BotSpec,
    pub state: State,
}

pub enum State {
    Sound(Bot),
    /// It starts, but faulted in its trial.
    Faulty(Bot, Fault),
    /// It cannot be loaded, built or started, for this reason.
    Broken(String),
    /// It lay in an entered folder and is no bot that can play, for this reason. It never stops a run.
    LeftOut(String),
}

/// The bots that play.
#[derive(Default)]
pub struct Entrants {
    pub bots: Vec<Bot>,
    pub left_out: Vec<LeftOut>,
    /// What the user should know about the others, and about those that faulted in their trial.
    pub warnings: Vec<String>,
    /// Why the run cannot go on.
    refusals: Vec<String>,
    trial_faults: Vec<String>,
}

impl Candidate {
    /// Everything that a scenario enters. A problem of the machine is an error, and no bot's.
    /// A bot that is among the `stored` as one from a list stays so, however it is named now.
    pub fn try_all(resolver: &Resolver, scenario: &Scenario, stored: &[BotSpec]) -> Result<Vec<Self>> {
        let trial = short_trial(resolver, scenario)?;
        let listed: HashSet<_> = stored.iter().filter(|spec| spec.is_from_a_list()).map(BotSpec::entrant).collect();
        let limits = scenario.limits();
        let mut candidates = Vec::new();
        for spec in &scenario.bots {
            for Item { spec, role } in resolver.expand(spec)? {
                let is_listed = spec.is_from_a_list() || listed.contains(&spec.entrant());
                let spec = spec.listed(is_listed);
                let earlier: Vec<&Bot> = candidates.iter().filter_map(Self::bot).collect();
                if let Some(state) = State::of_item(resolver, &spec, &role, &earlier, limits.host)? {
                    candidates.push(Self { spec, state });
                }
            }
        }

        let activity = Activity::counting("entrants tried", 0, candidates.len() as u64);
        let trials = in_parallel(candidates.len(), cores(), |index| {
            let fault = match &candidates[index].state {
                State::Sound(bot) => try_one(bot, &trial, limits),
                _ => Ok(None),
            };
            activity.advance(1);
            fault
        });
        for (candidate, trial) in candidates.iter_mut().zip(trials) {
            match (trial, candidate.bot()) {
                (Ok(Some(fault)), Some(bot)) => candidate.state = State::Faulty(bot.clone(), fault),
                (Err(error), _) => candidate.state = State::of(Err(error))?,
                _ => {}
            }
        }
        Ok(candidates)
    }

    pub fn bot(&self) -> Option<&Bot> {
        match &self.state {
            State::Sound(bot) | State::Faulty(bot, _) => Some(bot),
            State::Broken(_) | State::LeftOut(_) => None,
        }
    }

    pub fn trial_fault(&self) -> Option<&Fault> {
        if let State::Faulty(_, fault) = &self.state { Some(fault) } else { None }
    }

    pub fn problem(&self) -> Option<String> {
        match &self.state {
            State::Sound(_) => None,
            State::Faulty(bot, fault) => Some(format!("{} in its trial: {fault}", describe(bot))),
            State::Broken(reason) | State::LeftOut(reason) => Some(reason.clone()),
        }
    }
}

impl State {
    /// Loads and builds something that was entered or found. `None` for a part of another entrant.
    pub fn of_item(
        resolver: &Resolver,
        spec: &BotSpec,
        role: &Role,
        earlier: &[&Bot],
        host: HostOptions,
    ) -> Result<Option<Self>> {
        let prepared = match role {
            Role::PartOf(_) => return Ok(None),
            Role::LeftOut(reason) => return Ok(Some(Self::LeftOut(format!("{spec} {reason}")))),
            Role::Entered | Role::Recognised => {
                resolver.find(spec).and_then(|mut bot| resolver.prepare_after(earlier, &mut bot, host).map(|()| bot))
            }
        };
        Ok(Some(match (Self::of(prepared)?, role) {
            (Self::Broken(reason), Role::Recognised) => Self::LeftOut(reason),
            (state, _) => state,
        }))
    }

    fn of(bot: Result<Bot>) -> Result<Self> {
        match bot {
            Ok(bot) => Ok(Self::Sound(bot)),
            Err(Error::Input(reason)) => Ok(Self::Broken(reason)),
            Err(error) => Err(error),
        }
    }
}

impl Entrants {
    /// The entrants of a run that stores nothing.
    pub fn check(resolver: &Resolver, scenario: &Scenario) -> Result<Self> {
        let mut entrants = Self::default();
        for candidate in Candidate::try_all(resolver, scenario, &[])? {
            let bot = entrants.admit(candidate, false);
            entrants.bots.extend(bot);
        }
        entrants.refuse_if_broken()?;
        make_names_unique(&mut Vec::from_iter(&mut entrants.bots), &[]);
        Ok(entrants)
    }

    /// Notes what is wrong with a candidate, and returns its bot if it plays. One that is broken stops the run, and
    /// one that faulted in its trial plays. With `skip_broken` both are left out.
    pub(super) fn admit(&mut self, candidate: Candidate, skip_broken: bool) -> Option<Bot> {
        let Some(problem) = candidate.problem() else { return candidate.bot().cloned() };
        if skip_broken || matches!(candidate.state, State::LeftOut(_)) {
            self.leave_out(&candidate.spec, problem);
            return None;
        }
        if candidate.bot().is_some() {
            self.warnings.push(format!("{problem}\nIt plays all the same."));
            self.trial_faults.push(problem);
        } else {
            self.refusals.push(problem);
        }
        candidate.bot().cloned()
    }

    pub(super) fn leave_out(&mut self, spec: &BotSpec, reason: String) {
        self.warnings.push(format!("left out: {reason}"));
        self.left_out.push(LeftOut { path: spec.to_string(), reason });
    }

    pub(super) fn refuse_if_broken(&self) -> Result<()> {
        if self.refusals.is_empty() {
            return Ok(());
        }
        let count = plural(self.refusals.len(), "bot");
        let problems = [&self.refusals[..], &self.trial_faults].concat().join("\n");
        Err(Error::Input(format!("{count} cannot play (`tournament --skip-broken` goes on without):\n{problems}")))
    }
}

/// Its name, with its path if the name does not show it.
pub fn describe(bot: &Bot) -> String {
    let path = bot.spec.to_string();
    if bot.name.contains(&path) { bot.name.clone() } else { format!("{} ({path})", bot.name) }
}

pub fn short_trial(resolver: &Resolver, scenario: &Scenario) -> Result<Trial> {
    let setting = Plan::settings_of(scenario)?[0];
    Ok(Trial { rounds: Some(TRIAL_ROUNDS), ..Trial::under(setting.rules, setting.players, resolver) })
}

fn try_one(bot: &Bot, trial: &Trial, limits: Limits) -> Result<Option<Fault>> {
    if let BotKind::Recipe(recipe) = &bot.kind
        && recipe.parts().all(|part| part.strategy.is_shipped)
    {
        return Ok(None);
    }
    Ok(trial.run(bot, limits)?.fault().cloned())
}
