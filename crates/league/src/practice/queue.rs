//! Decides whose test match is played next.
//!
//! The turn goes to whoever has used the least time lately, one match at a time. So a single Run does not wait for the
//! forty matches of someone else's comparison. A job that turns out to be slow stops counting against the limit.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::run;
use crate::admission::Progress;
use crate::failure::Result;
use crate::job::Job;
use crate::league::League;
use crate::store::{EntrantId, Run, RunId};
use crate::sync::lock;
use crate::trouble::Work;

const SLOW_JOB: Duration = Duration::from_secs(3);
/// Slow jobs may bring the number that run at once up to this many times the usual.
const MAX_JOBS_FACTOR: usize = 6;
/// The time that someone has used counts half after this long.
const HALF_LIFE: Duration = Duration::from_secs(30);
const LOOK_INTERVAL: Duration = Duration::from_millis(500);

pub struct RunQueue {
    league: Arc<League>,
    jobs: usize,
    running: Vec<Job<(RunId, EntrantId), Progress>>,
    /// Runs that have a build, and found no room for it.
    deferred: Vec<RunId>,
    /// In seconds, as it was at that moment.
    time_used: HashMap<EntrantId, (f64, Instant)>,
}

impl RunQueue {
    pub fn new(league: Arc<League>, jobs: usize) -> Self {
        Self { league, jobs, running: Vec::new(), deferred: Vec::new(), time_used: HashMap::new() }
    }

    /// Its priority is not lowered, so test matches get the cores before the ladder's do.
    pub fn run(mut self) {
        while !self.league.is_stopping() {
            self.collect_results();
            if let Err(failure) = self.start_jobs() {
                self.league.hold(Work::Requests, &failure, Duration::ZERO);
            }
            self.league.for_the_runs.wait(LOOK_INTERVAL);
        }
    }

    fn collect_results(&mut self) {
        for ((id, entrant), spent, result) in Job::take_finished(&mut self.running) {
            self.time_used.insert(entrant, (self.time_used_by(entrant) + spent.as_secs_f64(), Instant::now()));
            match result {
                Ok(Progress::Done) => self.league.trouble.release(Work::Run(id)),
                Ok(Progress::NoRoomToBuild) => self.deferred.push(id),
                Err(failure) => self.league.hold(Work::Run(id), &failure, spent),
            }
        }
    }

    fn start_jobs(&mut self) -> Result<()> {
        if self.league.builds.available_permits() > 0 {
            self.deferred.clear();
        }
        let mut waiting: Vec<Run> = self.league.store.read(|db| db.waiting_runs())?;
        waiting.retain(|run| self.league.trouble.allows(Work::Run(run.id)) && !self.deferred.contains(&run.id));
        waiting.sort_by_cached_key(|run| Duration::from_secs_f64(self.time_used_by(run.entrant)).as_millis());

        let mut line = Vec::new();
        for run in waiting {
            if self.running.iter().any(|job| job.about.0 == run.id) {
                continue;
            }
            if self.has_room() && !self.is_playing_for(run.entrant) {
                let about = (run.id, run.entrant);
                self.running.push(Job::start(&self.league, about, move |league| run::play_next(league, run.id))?);
            } else {
                line.push((run.id, self.quick_jobs() + line.len()));
            }
        }
        *lock(&self.league.line_of_runs) = line;
        self.league.test_matches.store(self.quick_jobs(), Ordering::Relaxed);
        Ok(())
    }

    /// A match of a run that was cancelled goes on, but keeps nobody waiting for long.
    fn is_playing_for(&self, entrant: EntrantId) -> bool {
        let own = || self.running.iter().filter(|job| job.about.1 == entrant);
        own().any(|job| job.started.elapsed() < SLOW_JOB) || own().count() >= 2
    }

    fn has_room(&self) -> bool {
        self.quick_jobs() < self.jobs && self.running.len() < MAX_JOBS_FACTOR * self.jobs
    }

    fn quick_jobs(&self) -> usize {
        self.running.iter().filter(|job| job.started.elapsed() < SLOW_JOB).count()
    }

    fn time_used_by(&self, entrant: EntrantId) -> f64 {
        let faded =
            |&(seconds, when): &(f64, Instant)| seconds * 0.5_f64.powf(when.elapsed().div_duration_f64(HALF_LIFE));
        self.time_used.get(&entrant).map_or(0.0, faded)
    }
}
