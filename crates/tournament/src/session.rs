//! One run of a tournament, from the request to the last stored match.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rectangles_base::{Error, Notice, Result};
use rectangles_bots::{Bot, Resolver, suspicion};
use rectangles_core::{Fault, fresh_seed};

use super::entrants::{Candidate, short_trial};
use super::header::Header;
use super::match_result::{MatchResult, Replays};
use super::plan::Plan;
use super::proven::Proven;
use super::report::Report;
use super::roster::{Member, Policy, Roster};
use super::runner::Runner;
use super::shard::{Done, Shard};
use super::store::{BatchWriter, Store};
use super::tally::Tally;
use crate::scenario::Scenario;

#[derive(Clone, Default)]
pub struct Request {
    pub scenario: Scenario,
    pub jobs: Option<usize>,
    pub out: Option<PathBuf>,
    pub replays: Replays,
    pub shard: Option<Shard>,
    /// Whether entrants may have changed, joined or left since the file was last played into.
    pub refresh: bool,
    /// The names or paths of bots whose stored matches are dropped and played again.
    pub redo: Vec<String>,
    pub skip_broken: bool,
    /// Whether this is a cluster's task, which plays exactly the tournament that its file was prepared with.
    pub is_task: bool,
}

pub struct Tournament {
    pub header: Header,
    pub warnings: Vec<String>,
    pub store: Option<Store>,
    pub tally: Tally,
    pub runner: Runner,
    pub replays: Replays,
    /// In the plan's order, with `None` for a stored entrant that is absent.
    pub(super) bots: Vec<Option<Bot>>,
    done: Done,
    /// Planned matches that cannot be played, because a bot of theirs is absent.
    unplayable: u64,
    resolver: Resolver,
}

impl Tournament {
    /// Checks the entrants, and opens or resumes the results file.
    pub fn open(request: &Request, resolver: &Resolver) -> Result<Self> {
        // A file that exists is opened first, to refuse it early; a new one last, so that a refused run leaves none.
        let mut opened = match &request.out {
            Some(path) if path.exists() => Some(Store::open_to_write(path)?),
            Some(path) => check_folder_of(path).map(|()| None)?,
            None => None,
        };
        let stored = opened.as_mut().and_then(|(_, stored)| stored.take());
        if request.shard.is_some() && request.scenario.seed.is_none() && stored.is_none() {
            return Err(Error::Input("--shard needs --seed, so that all shards play the same plan".to_owned()));
        }
        let mut request = request.clone();
        let host = &mut request.scenario.host;
        *host = resolver.host_for(*host);
        host.clock = host.clock.or(stored.as_ref().and_then(|stored| stored.limits.host.clock));
        let request = &request;
        // Before the trials, so that a forgotten --sandbox starts no bot.
        if let (Some(path), Some(stored)) = (&request.out, &stored)
            && let Some(reason) = stored.difference_in_limits(request.scenario.limits())
        {
            return Err(Error::in_file(path, format!("holds a different tournament: {reason}")));
        }

        let policy = Policy {
            fixed_bots: request.scenario.fixed_bots(),
            skip_broken: request.skip_broken,
            allow_absence: request.refresh || !request.redo.is_empty(),
            is_task: request.is_task,
            is_stored: request.out.is_some(),
        };
        let candidates =
            Candidate::try_all(resolver, &request.scenario, stored.as_ref().map_or(&[], |stored| &stored.specs))?;
        let roster = Roster::new(candidates, stored.as_ref(), policy)?;
        let header = header_for(request, &roster, stored.as_ref())?;

        let store = match (opened, &request.out) {
            (Some((store, _)), _) => Some(store),
            (None, Some(path)) => Some(Store::open_to_write(path)?.0),
            (None, None) => None,
        };
        match (&store, &stored) {
            (Some(store), Some(stored)) => {
                let stale = stale_bots(request, &roster.members, stored)
                    .map_err(|cause| Error::in_file(store.path(), cause))?;
                check_still_working(&roster.members, stored, &stale)?;
                store.update(stored, &header, &stale)?;
            }
            (Some(store), None) => store.create(&header)?,
            (None, _) => {}
        }

        let Roster { members, mut warnings, .. } = roster;
        if !header.plan.links_all_bots() {
            warnings.push(too_small_a_sample(&header.plan));
        }
        let bots: Vec<Option<Bot>> = members.into_iter().map(|member| member.bot).collect();
        let mut runner = Runner::new(&header.plan, bots.clone(), header.limits, request.jobs);
        let trial = short_trial(resolver, &request.scenario)?;
        runner.proven = Some(Arc::new(Proven::new(trial, header.limits, &header.passed_trial)));
        let mut tournament = Self {
            runner,
            replays: if store.is_some() { request.replays } else { Replays::None },
            tally: Tally::new(bots.len()),
            done: Done::new(header.shard),
            unplayable: 0,
            resolver: resolver.clone(),
            header,
            warnings,
            store,
            bots,
        };
        tournament.count_stored()?;
        Ok(tournament)
    }

    /// How many matches are still to be played.
    pub fn remaining(&self) -> u64 {
        self.header.planned().saturating_sub(self.tally.matches + self.unplayable)
    }

    pub fn report(&self) -> Report {
        Report::new(&self.header, &self.tally)
    }

    /// Plays the missing matches; call it once. `watch` sees each result, and is also called now and then without one.
    pub fn play(
        &mut self,
        mut watch: impl FnMut(&Header, &Tally, Option<&MatchResult>) -> ControlFlow<()>,
    ) -> Result<()> {
        let indices = self.missing().take(self.remaining() as usize);
        let mut writer = self.store.as_ref().map(BatchWriter::new);
        let ran = self.runner.run(indices, self.replays, |result| {
            if let Some(result) = &result {
                self.tally.add(result);
            }
            let flow = watch(&self.header, &self.tally, result.as_ref());
            if let Some(writer) = &mut writer {
                writer.add(result)?;
            }
            Ok(flow)
        });
        let written = writer.map_or(Ok(()), BatchWriter::finish);
        ran.and(written)?;
        self.warn_of_files_saved_meanwhile();
        Ok(())
    }

    /// The matches that can be played and are not stored, in the order of play.
    pub(super) fn missing(&self) -> impl Iterator<Item = u64> + Send + use<> {
        let done = self.done.clone();
        let is_playable = self.playable_test();
        self.header.plan.playing_order().filter(move |&index| done.lacks(index) && is_playable(index))
    }

    /// Reads what the file holds.
    pub(super) fn count_stored(&mut self) -> Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        (self.tally, self.done) = store.tally(&self.header)?;
        if self.bots.iter().any(Option::is_none) {
            let is_playable = self.playable_test();
            let lacking = (0..self.header.plan.matches()).filter(|&index| self.done.lacks(index));
            self.unplayable = lacking.filter(|&index| !is_playable(index)).count() as u64;
        }
        Ok(())
    }

    fn playable_test(&self) -> impl Fn(u64) -> bool + Send + use<> {
        let plan = self.header.plan.clone();
        let is_present: Vec<bool> = self.bots.iter().map(Option::is_some).collect();
        let is_everyone_present = !is_present.contains(&false);
        move |index| is_everyone_present || plan.scheduled(index).seats.iter().all(|&bot| is_present[bot])
    }

    /// A recipe or manifest is read once, and a submission is copied, so the old one has played on.
    fn warn_of_files_saved_meanwhile(&self) {
        for bot in self.bots.iter().flatten() {
            if !self.resolver.find(&bot.spec).is_ok_and(|now| !bot.differs_from(&now)) {
                Notice::Warning.tell(format!(
                    "{} changed during the run. Its version from the start played throughout.",
                    bot.name
                ));
            }
        }
    }
}

/// Fails if the machine has changed since the last run, so that bots which passed their trial then fail it alike now.
fn check_still_working(members: &[Member], stored: &Header, stale: &[usize]) -> Result<()> {
    let mut failing: Vec<(&Bot, &Fault)> = Vec::new();
    for (index, member) in members.iter().enumerate().take(stored.specs.len()) {
        let (Some(bot), Some(fault)) = (&member.bot, &member.trial_fault) else { continue };
        if !stored.passed_trial[index] || stale.contains(&index) {
            continue;
        }
        if let Some(&(other, _)) = failing.iter().find(|(_, other)| suspicion::are_alike(fault, other)) {
            return Err(suspicion::both_fail(other, bot, fault));
        }
        failing.push((bot, fault));
    }
    Ok(())
}

/// Before the entrants are built and tried, which may take long.
fn check_folder_of(path: &Path) -> Result<()> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    if folder.is_dir() { Ok(()) } else { Err(Error::writing(path, "its folder does not exist")) }
}

fn header_for(request: &Request, roster: &Roster, stored: Option<&Header>) -> Result<Header> {
    let scenario = &request.scenario;
    let members = &roster.members;
    let seed = scenario.seed.or(stored.map(|stored| stored.plan.seed)).unwrap_or_else(fresh_seed);
    let plan = Plan::new(scenario, members.iter().map(|member| member.name.clone()).collect(), seed);
    let mut plan =
        plan.map_err(|error| Error::Input([&roster.warnings[..], &[error.to_string()]].concat().join("\n")))?;
    if let Some(stored) = stored {
        plan.is_chained = stored.plan.is_chained;
        plan.has_common_seeds = stored.plan.has_common_seeds;
    }
    Ok(Header {
        plan,
        specs: members.iter().map(|member| member.spec.clone()).collect(),
        fingerprints: members.iter().map(|member| member.fingerprint.clone()).collect(),
        passed_trial: members.iter().map(|member| member.bot.is_some() && member.trial_fault.is_none()).collect(),
        limits: scenario.limits(),
        shard: request.shard.unwrap_or(Shard::WHOLE),
        left_out: roster.left_out.clone(),
    })
}

/// The bots whose stored matches must go, or why this run may not use the file.
fn stale_bots(request: &Request, members: &[Member], stored: &Header) -> Result<Vec<usize>, String> {
    let mut stale = Vec::new();
    for word in &request.redo {
        let bot = stored.find_bot(word)?;
        if members[bot].bot.is_none() {
            return Err(format!("{} cannot play now, so its matches are not played again", members[bot].name));
        }
        stale.push(bot);
    }

    let programs = members.iter().enumerate().take(stored.specs.len());
    for (index, member) in programs.filter(|(_, member)| member.bot.as_ref().is_some_and(|bot| bot.program().is_some()))
    {
        if let Some(reason) = stored.difference_for(index, &member.spec, request.scenario.limits()) {
            return Err(format!("holds a different tournament: {reason}"));
        }
    }

    let mut changes = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let name = &member.name;
        if index >= stored.specs.len() {
            changes.push(format!("{name} is new"));
        } else if member.bot.is_none() && !request.is_task && !request.skip_broken {
            changes.push(format!("{name} is in it, but is not entered now"));
        } else if member.has_changed && !stale.contains(&index) {
            changes.push(format!("{name} has changed"));
            stale.push(index);
        }
    }
    if !changes.is_empty() && !request.refresh {
        let advice = "With --refresh, changed and new bots play their own matches, and those that left keep theirs";
        return Err(format!("holds a different tournament: {}. {advice}", changes.join(", ")));
    }
    Ok(stale)
}

fn too_small_a_sample(plan: &Plan) -> String {
    let enough = |sample: &u64| Plan { sample: Some(*sample), is_chained: true, ..plan.clone() }.links_all_bots();
    let sample = plan.sample.unwrap_or_default();
    let advice = match (sample + 1..=2 * plan.bots.len() as u64).find(enough) {
        Some(enough) => format!(" --sample {enough} connects them."),
        None => String::new(),
    };
    format!("--sample {sample} leaves the bots in groups that never meet, which cannot be compared.{advice}")
}
