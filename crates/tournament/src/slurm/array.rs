//! Submits the tasks that have matches left, waits for them, and takes in their results.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rectangles_base::{Activity, Error, Notice, Result, plural, shell_word};

use super::commands::{self, JobId};
use super::folder::SlurmDir;
use crate::header::Header;
use crate::match_result::MatchResult;
use crate::scenario::Scenario;
use crate::session::Tournament;
use crate::shard::Shard;
use crate::store::Store;

const ATTEMPTS: u32 = 3;
const TICK: Duration = Duration::from_millis(200);
/// The scheduler is asked less and less often, since everyone on a cluster shares it.
const QUICKEST_POLL: Duration = Duration::from_secs(1);
const SLOWEST_POLL: Duration = Duration::from_secs(30);
const MAX_FAILED_POLLS: u32 = 20;

pub struct Slurm<'a> {
    pub tasks: u64,
    /// Matches that each task plays at once.
    pub jobs: usize,
    /// Further arguments for `sbatch`.
    pub options: &'a [String],
    pub scenario: &'a Scenario,
    /// Whether some bot's matches were dropped to be played again, so that no earlier task's copy of them may count.
    pub is_redo: bool,
}

impl Slurm<'_> {
    /// Refuses what cannot work, before anything is built.
    pub fn check_tasks(tasks: u64) -> Result<()> {
        let max = commands::max_array_index();
        if tasks > max {
            return Err(Error::Input(format!(
                "--slurm {tasks} is more than the {max} tasks that this cluster's MaxArraySize allows; \
                 use fewer, with more --jobs in each"
            )));
        }
        Ok(())
    }

    /// `watch` gets the number of matches done. If it breaks, the job is cancelled and what there is merged.
    pub fn run(&self, tournament: &mut Tournament, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<()> {
        let folder = SlurmDir::create(store_of(tournament)?.path(), self.tasks)?;

        // A job that an earlier run of this command left in the queue is waited for, not doubled.
        let mut flow = ControlFlow::Continue(());
        if let Some(job) = folder.job() {
            Notice::Note.tell(format!("Waiting for job {job}, which an earlier run submitted."));
            flow = self.wait(&job, &folder, tournament, &mut watch)?;
        }
        if self.is_redo {
            for task in 1..=self.tasks {
                folder.clear(task);
            }
        }
        self.collect(tournament, &folder)?;

        let mut unfinished = self.unfinished_tasks(tournament);
        for attempt in 1..=ATTEMPTS {
            if flow.is_break() || unfinished.is_empty() {
                return Ok(());
            }
            self.prepare_files(tournament, &folder, &unfinished)?;
            let job = self.submit(tournament, &folder, &unfinished)?;
            folder.note_job(&job)?;
            let verb = if attempt == 1 { "Submitted" } else { "Resubmitted" };
            let tasks = plural(unfinished.len(), "task");
            Notice::Note.tell(format!("{verb} {tasks} as job {job}. Logs are in {}", folder.0.display()));

            flow = self.wait(&job, &folder, tournament, &mut watch)?;
            self.collect(tournament, &folder)?;
            unfinished = self.unfinished_tasks(tournament);
        }

        match unfinished.first() {
            Some(task) if flow.is_continue() => Err(Error::Failed(format!(
                "{} failed {ATTEMPTS} times; see {}. Run the same command again to go on",
                plural(unfinished.len(), "task"),
                folder.file(task, "log").display()
            ))),
            _ => Ok(()),
        }
    }

    fn unfinished_tasks(&self, tournament: &Tournament) -> BTreeSet<u64> {
        let mut tasks = BTreeSet::new();
        for index in tournament.missing() {
            tasks.insert(self.task_of(index));
            if tasks.len() as u64 == self.tasks {
                break;
            }
        }
        tasks
    }

    fn task_of(&self, index: u64) -> u64 {
        index % self.tasks + 1
    }

    /// Gives each task a file with the tournament's names and versions, and with the matches that it need not play.
    fn prepare_files(&self, tournament: &Tournament, folder: &SlurmDir, tasks: &BTreeSet<u64>) -> Result<()> {
        let mut stored: BTreeMap<u64, Vec<MatchResult>> = tasks.iter().map(|&task| (task, Vec::new())).collect();
        store_of(tournament)?.each_match(&tournament.header, |result| {
            if let Some(matches) = stored.get_mut(&self.task_of(result.index)) {
                matches.push(result);
            }
            Ok(())
        })?;

        let activity = Activity::counting("tasks prepared", 0, tasks.len() as u64);
        for (task, matches) in stored {
            let header = Header { shard: Shard { number: task, count: self.tasks }, ..tournament.header.clone() };
            let (store, _) = Store::open_to_write(&folder.file(task, "db"))?;
            store.create(&header)?;
            store.insert(&matches)?;
            activity.advance(1);
        }
        Ok(())
    }

    /// Moves the tasks' matches into the whole file. Those of other versions of the bots are dropped.
    fn collect(&self, tournament: &mut Tournament, folder: &SlurmDir) -> Result<()> {
        for bot in tournament.bots.iter().flatten() {
            bot.check_unchanged()?;
        }
        let header = &tournament.header;
        for task in 1..=self.tasks {
            let file = folder.file(task, "db");
            match Store::open(&file) {
                Ok((_, own)) if own.difference_in_terms(header).or(own.difference_in_bots(header)).is_none() => {
                    store_of(tournament)?.take_matches_from(&file, header)?;
                }
                Err(error @ Error::Failed(_)) => return Err(error),
                _ => {}
            }
            folder.clear(task);
        }
        folder.forget_job();
        tournament.count_stored()
    }

    fn submit(&self, tournament: &Tournament, folder: &SlurmDir, tasks: &BTreeSet<u64>) -> Result<JobId> {
        let numbers: Vec<String> = tasks.iter().map(u64::to_string).collect();
        let logs = std::path::Path::new(&folder.0.to_string_lossy().replace('%', "%%")).join("%a.log");
        let mut options = vec![
            "--job-name=rectangles".to_owned(),
            "--open-mode=append".to_owned(),
            format!("--array={}", numbers.join(",")),
            format!("--cpus-per-task={}", self.jobs * tournament.runner.cores_per_match()),
            format!("--output={}", logs.display()),
        ];
        options.extend_from_slice(self.options);
        commands::submit(&options, &self.script(tournament, folder)?).map_err(Error::Failed)
    }

    fn script(&self, tournament: &Tournament, folder: &SlurmDir) -> Result<String> {
        // A task's file says which of them came from a list.
        let bots = tournament.bots.iter().flatten().map(|bot| bot.spec.clone().listed(false)).collect();
        let scenario = Scenario { bots, seed: Some(tournament.header.plan.seed), ..self.scenario.clone() };

        let mut words = rectangles_bots::this_program::command()?;
        words.push("tournament".to_owned());
        words.extend(scenario.words());
        words.extend(["--jobs", &self.jobs.to_string(), "--replays", tournament.replays.name()].map(str::to_owned));
        let command: Vec<String> = words.iter().map(|word| shell_word(word)).collect();
        let own = format!("{}/$SLURM_ARRAY_TASK_ID", shell_word(&folder.0.to_string_lossy()));
        Ok(format!(
            "#!/bin/sh\nexec {} --shard $SLURM_ARRAY_TASK_ID/{} --out {own}.db --task-progress {own}.progress\n",
            command.join(" "),
            self.tasks
        ))
    }

    /// Waits until a job has left the queue. It breaks if the job was cancelled from here.
    fn wait(
        &self,
        job: &JobId,
        folder: &SlurmDir,
        tournament: &Tournament,
        watch: &mut impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let started = Instant::now();
        let mut next_poll = started;
        let mut failed_polls = 0;
        let mut done = tournament.tally.matches;
        let mut flow = ControlFlow::Continue(());
        loop {
            if Instant::now() >= next_poll {
                match job.is_queued() {
                    Ok(false) => return Ok(flow),
                    Ok(true) => failed_polls = 0,
                    Err(_) if failed_polls < MAX_FAILED_POLLS => failed_polls += 1,
                    Err(cause) => {
                        return Err(Error::Failed(format!(
                            "{cause}. Job {job} goes on, and the same command picks it up"
                        )));
                    }
                }
                done = tournament.tally.matches + (1..=self.tasks).map(|task| folder.progress(task)).sum::<u64>();
                let slowest = if flow.is_break() { QUICKEST_POLL } else { SLOWEST_POLL };
                next_poll = Instant::now() + (started.elapsed() / 20).clamp(QUICKEST_POLL, slowest);
            }

            if watch(done).is_break() && flow.is_continue() {
                job.cancel().map_err(Error::Failed)?;
                flow = ControlFlow::Break(());
                next_poll = Instant::now();
            }
            std::thread::sleep(TICK);
        }
    }
}

fn store_of(tournament: &Tournament) -> Result<&Store> {
    let needs_a_file = || Error::Input("--slurm needs --out, on a file system that the nodes share".to_owned());
    tournament.store.as_ref().ok_or_else(needs_a_file)
}
