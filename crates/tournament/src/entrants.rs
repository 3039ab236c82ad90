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

#[derive(Clone)]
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
        let as_stored = |spec: &BotSpec| spec.clone().listed(spec.is_from_a_list() || listed.contains(&spec.entrant()));
        let items = resolver.expand(&Vec::from_iter(scenario.bots.iter().map(as_stored)))?;
        let limits = scenario.limits();

        // Bots that run in place may share a build, so they take turns. Copies are made side by side.
        let mut in_place: Vec<Option<State>> = Vec::new();
        for Item { spec, role } in &items {
            let earlier: Vec<&Bot> = in_place.iter().flatten().filter_map(State::bot).collect();
            let is_confined = limits.host.conditions(spec.is_handed_in()).sandbox_memory_mb.is_some();
            let state = if is_confined { None } else { State::of_item(resolver, spec, role, &earlier, limits.host)? };
            in_place.push(state);
        }

        let activity = Activity::counting("entrants tried", 0, items.len() as u64);
        let candidates = in_parallel(items.len(), cores(), |index| {
            let Item { spec, role } = &items[index];
            let state = match &in_place[index] {
                Some(state) => Some(state.clone()),
                None => State::of_item(resolver, spec, role, &[], limits.host)?,
            };
            let state = state.map(|state| state.after_trial(&trial, limits)).transpose()?;
            activity.advance(1);
            Ok(state.map(|state| Self { spec: state.bot().map_or(spec, |bot| &bot.spec).clone(), state }))
        });
        candidates.into_iter().filter_map(Result::transpose).collect()
    }

    pub fn bot(&self) -> Option<&Bot> {
        self.state.bot()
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

    pub fn bot(&self) -> Option<&Bot> {
        match self {
            Self::Sound(bot) | Self::Faulty(bot, _) => Some(bot),
            Self::Broken(_) | Self::LeftOut(_) => None,
        }
    }

    fn after_trial(self, trial: &Trial, limits: Limits) -> Result<Self> {
        let Self::Sound(bot) = self else { return Ok(self) };
        match try_one(&bot, trial, limits) {
            Ok(Some(fault)) => Ok(Self::Faulty(bot, fault)),
            Err(Error::Input(reason)) if bot.spec.person().is_some() => Ok(Self::LeftOut(reason)),
            tried => Self::of(tried.map(|_| bot)),
        }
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
        self.left_out.push(LeftOut::new(spec, reason));
    }

    pub(super) fn refuse_if_broken(&self) -> Result<()> {
        if self.refusals.is_empty() {
            return Ok(());
        }
        let count = plural(self.refusals.len(), "bot");
        let problems = [&self.refusals[..], &self.trial_faults].concat().join("\n");
        Err(Error::Input(format!(
            "{count} cannot play. To go on without them, give `tournament` the flag --skip-broken:\n{problems}"
        )))
    }
}

/// Its name, with its path if the name does not show it.
pub fn describe(bot: &Bot) -> String {
    let path = bot.spec.to_string();
    if bot.name.contains(&path) || bot.spec.person().is_some() {
        bot.name.clone()
    } else {
        format!("{} ({path})", bot.name)
    }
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
