//! Decides which upload is tried next, and which accepted version is built again. Each gets a thread of its own.
//!
//! An entrant has one upload tried at a time, and whoever has used the least time goes first. A job that turns out to be slow
//! stops counting against the limit, so builds that hang keep nobody waiting.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use crate::admission::{self, Progress};
use crate::failure::Result;
use crate::job::{Job, lower_priority};
use crate::league::League;
use crate::play::Seated;
use crate::store::EntrantId;
use crate::sync::lock;
use crate::trouble::Work;

const MAX_QUICK_JOBS: usize = 3;
const SLOW_JOB: Duration = Duration::from_secs(3);
/// It bounds the memory that slow jobs take together.
const MAX_JOBS: usize = 48;
const LOOK_INTERVAL: Duration = Duration::from_millis(500);

pub struct Intake {
    league: Arc<League>,
    running: Vec<Job<Task, Progress>>,
    /// Tasks that have a build, and found no room for it.
    deferred: HashSet<Work>,
    time_used: HashMap<EntrantId, Duration>,
}

#[derive(Clone, Copy)]
struct Task {
    entrant: EntrantId,
    work: Work,
}

impl Task {
    /// An upload whose build hangs must not keep the same entrant's accepted version from playing.
    fn waits_for(self, other: Self) -> bool {
        self.entrant == other.entrant && discriminant(&self.work) == discriminant(&other.work)
    }
}

impl Intake {
    pub fn new(league: Arc<League>) -> Self {
        Self { league, running: Vec::new(), deferred: HashSet::new(), time_used: HashMap::new() }
    }

    pub fn run(mut self) {
        lower_priority();
        while !self.league.is_stopping() {
            self.collect_results();
            if let Err(failure) = self.start_jobs() {
                self.league.hold(Work::Requests, &failure, Duration::ZERO);
            }
            self.league.for_the_intake.wait(LOOK_INTERVAL);
        }
    }

    fn collect_results(&mut self) {
        for (task, spent, result) in Job::take_finished(&mut self.running) {
            *self.time_used.entry(task.entrant).or_default() += spent;
            match result {
                Ok(Progress::Done) => self.league.trouble.release(task.work),
                Ok(Progress::NoRoomToBuild) => _ = self.deferred.insert(task.work),
                Err(failure) => self.league.hold(task.work, &failure, spent),
            }
            self.league.for_the_scheduler.ring();
        }
    }

    fn start_jobs(&mut self) -> Result<()> {
        let wanted = self.wanted_versions()?;
        let mut tasks = self.tasks(&wanted)?;
        if self.running.is_empty() && tasks.is_empty() {
            self.league.bots.tidy(&Vec::from_iter(wanted.iter().map(|seated| seated.version)));
        }

        if self.league.builds.available_permits() > 0 {
            self.deferred.clear();
        }
        tasks.retain(|task| !self.deferred.contains(&task.work));
        for task in tasks {
            let quick_jobs = self.running.iter().filter(|job| job.started.elapsed() < SLOW_JOB).count();
            if quick_jobs >= MAX_QUICK_JOBS || self.running.len() >= MAX_JOBS {
                break;
            }
            if !self.running.iter().any(|job| task.waits_for(job.about)) {
                let work = move |league: &League| match task.work {
                    Work::Upload(id) => admission::decide(league, id),
                    Work::Build(version) => admission::build_again(league, version),
                    _ => unreachable!("the intake has no other work"),
                };
                self.running.push(Job::start(&self.league, task, work)?);
            }
        }
        Ok(())
    }

    /// Those that play on the ladder, for a milestone, or in a final that is not over.
    fn wanted_versions(&self) -> Result<Vec<Seated>> {
        let standings = self.league.standings();
        let rows = standings.rows.iter();
        let mut wanted: Vec<_> = rows.map(|row| Seated { entrant: row.entrant.id, version: row.version }).collect();
        wanted.extend(&lock(&self.league.marking).versions);
        self.league.store.read(|db| {
            for version in
                db.current_final()?.filter(|header| !header.is_over).into_iter().flat_map(|header| header.versions)
            {
                wanted.push(Seated { entrant: db.version(version)?.entrant, version });
            }
            Ok(wanted)
        })
    }

    /// In the order of their turns. An entrant's uploads keep the order in which they were sent.
    fn tasks(&self, wanted: &[Seated]) -> Result<Vec<Task>> {
        let uploads = self.league.store.read(|db| db.waiting_uploads())?;
        let trials = uploads.iter().map(|upload| Task { entrant: upload.entrant, work: Work::Upload(upload.id) });
        let unready = wanted.iter().filter(|seated| !self.league.bots.is_ready(seated.version));
        let builds = unready.map(|seated| Task { entrant: seated.entrant, work: Work::Build(seated.version) });

        let mut tasks: Vec<Task> = trials.chain(builds).filter(|task| self.league.trouble.allows(task.work)).collect();
        tasks.sort_by_key(|task| self.time_used.get(&task.entrant).copied());
        Ok(tasks)
    }
}
