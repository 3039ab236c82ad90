//! One run of a tournament, from the request to the last stored match.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::shard::Done;
use super::{Field, Header, MatchResult, Plan, Replays, Report, Runner, Shard, Store, Tally};
use crate::bots::{Bot, Resolver};
use crate::scenario::Scenario;
use rectangles_base::{Error, Result};
use rectangles_core::fresh_seed;

/// The most play that a `kill -9` can cost. Each write waits for the disk, so they are not made match by match.
const WRITE_EVERY: Duration = Duration::from_millis(500);

#[derive(Clone, Default)]
pub struct Request {
    pub scenario: Scenario,
    pub jobs: Option<usize>,
    pub out: Option<PathBuf>,
    pub replays: Replays,
    pub shard: Option<Shard>,
    /// Whether changed and added bots may play their matches into an existing file.
    pub refresh: bool,
    pub skip_broken: bool,
}

pub struct Tournament {
    pub header: Header,
    pub field: Field,
    pub store: Option<Store>,
    pub tally: Tally,
    pub jobs: usize,
    pub replays: Replays,
    done: Done,
}

impl Tournament {
    /// Checks the entrants, and opens or resumes the results file.
    pub fn open(request: &Request, resolver: &Resolver) -> Result<Self> {
        let Request { scenario, out, .. } = request;
        if request.shard.is_some() && scenario.seed.is_none() && !out.as_deref().is_some_and(Store::is_ours) {
            return Err(Error::Input("--shard needs --seed, so that all shards play the same plan".to_owned()));
        }
        // A file that exists is opened first, to refuse it early; a new one last, so that a refused run leaves none.
        let early = out.as_deref().filter(|path| path.exists()).map(Store::open_to_write).transpose()?;
        let veterans =
            early.iter().flat_map(|(_, stored)| stored).flat_map(|stored| stored.plan.bots.clone()).collect::<Vec<_>>();
        let first_setting = Plan::settings_of(scenario)?[0];
        let mut field =
            Field::check(resolver, &scenario.bots, first_setting, scenario.limits(), request.skip_broken, &veterans)?;
        if scenario.gauntlet && field.bots.first().map(|bot| &bot.spec) != resolver.expand(&scenario.bots[0])?.first() {
            return Err(Error::Input(format!("the gauntlet's own bot cannot play:\n{}", field.warnings.join("\n"))));
        }
        let fixed = usize::from(scenario.gauntlet);
        field.bots[fixed..].sort_by_key(|bot| veterans.iter().position(|name| *name == bot.name).unwrap_or(usize::MAX));
        let mut plan = Plan::new(scenario, field.bots.iter().map(|bot| bot.name.clone()).collect(), 0)?;

        let (store, stored) = early
            .map_or_else(|| out.as_deref().map(Store::open_to_write).transpose(), |opened| Ok(Some(opened)))?
            .unzip();
        let stored = stored.flatten();
        plan.seed = scenario.seed.or(stored.as_ref().map(|stored| stored.plan.seed)).unwrap_or_else(fresh_seed);
        let fingerprint = |bot: &Bot| if store.is_some() { bot.fingerprint() } else { String::new() };
        let header = Header {
            plan,
            specs: field.bots.iter().map(|bot| bot.spec.clone()).collect(),
            fingerprints: field.bots.iter().map(fingerprint).collect(),
            limits: scenario.limits(),
            shard: request.shard.unwrap_or(Shard::WHOLE),
        };
        let (tally, done) = match (&store, stored) {
            (Some(store), Some(stored)) => {
                store.update(&stored, &header, request.refresh).and_then(|()| store.tally(&header))?
            }
            (Some(store), None) => store.create(&header).and_then(|()| store.tally(&header))?,
            (None, _) => (Tally::new(field.bots.len()), Done::new(header.shard)),
        };
        let jobs = request.jobs.unwrap_or_else(|| Runner::default_jobs(&header.plan, &field.bots));
        let replays = if store.is_some() { request.replays } else { Replays::None };
        Ok(Self { header, field, store, tally, jobs, replays, done })
    }

    pub fn remaining(&self) -> u64 {
        self.header.planned().saturating_sub(self.tally.matches)
    }

    pub fn report(&self) -> Report {
        Report::new(&self.header, &self.tally)
    }

    /// Plays the missing matches; call it once. `watch` sees each result, and is also called now and then without one.
    pub fn play(
        &mut self,
        mut watch: impl FnMut(&Header, &Tally, Option<&MatchResult>) -> ControlFlow<()>,
    ) -> Result<()> {
        let Self { header, field, store, tally, jobs, replays, done } = self;
        let (mut unwritten, mut written) = (Vec::new(), Instant::now());
        let write = |matches: &mut Vec<MatchResult>| match (&store, std::mem::take(matches)) {
            (Some(store), matches) if !matches.is_empty() => store.insert(&matches),
            _ => Ok(()),
        };
        let runner =
            Runner { plan: &header.plan, bots: &field.bots, limits: header.limits, jobs: *jobs, replays: *replays };
        let ran = runner.run(done.clone().missing(header.plan.matches()), |played| {
            played.iter().for_each(|played| tally.add(played));
            let flow = watch(header, tally, played.as_ref());
            unwritten.extend(played);
            if written.elapsed() >= WRITE_EVERY {
                write(&mut unwritten)?;
                written = Instant::now();
            }
            Ok(flow)
        });
        ran.and(write(&mut unwritten))
    }
}
