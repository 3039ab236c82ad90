//! Runs a tournament's shards as a Slurm job array, and merges them.
//!
//! Each task is the sole writer of its own file, which nobody else opens until the task has left the queue. Progress
//! travels in small text files. So nothing depends on how well a network file system locks.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{Runner, Shard, Store, Tournament};
use crate::scenario::Scenario;
use rectangles_base::shell_word;
use rectangles_base::{Error, Result, plural};

const ATTEMPTS: u32 = 3;
const TICK: Duration = Duration::from_millis(200);
/// The scheduler is asked less and less often, down to this, since everyone on a cluster shares it.
const SLOWEST_POLL: Duration = Duration::from_secs(30);

pub struct Slurm<'a> {
    pub tasks: u64,
    /// Matches that each task plays at once.
    pub jobs: usize,
    /// Further arguments for `sbatch`.
    pub options: &'a [String],
    pub scenario: &'a Scenario,
    pub refresh: bool,
}

/// The folder beside the results file that holds each task's file, progress and log.
struct Workshop(PathBuf);

impl Workshop {
    fn file(&self, task: impl std::fmt::Display, ending: &str) -> PathBuf {
        self.0.join(format!("{task}.{ending}"))
    }

    fn progress(&self, task: u64) -> u64 {
        std::fs::read_to_string(self.file(task, "progress")).ok().and_then(|text| text.trim().parse().ok()).unwrap_or(0)
    }
}

impl Slurm<'_> {
    /// `watch` gets the number of matches done, and any news. If it breaks, the job is cancelled and what there is merged.
    pub fn run(
        &self,
        tournament: &mut Tournament,
        mut watch: impl FnMut(u64, Option<String>) -> ControlFlow<()>,
    ) -> Result<()> {
        let Some(store) = &tournament.store else {
            return Err(Error::Input("--slurm needs --out, on a file system that the nodes share".to_owned()));
        };
        let mut folder = std::path::absolute(store.path()).map_err(|error| Error::writing(store.path(), error))?;
        folder.as_mut_os_string().push(format!("-shards-{}", self.tasks));
        std::fs::create_dir_all(&folder).map_err(|error| Error::writing(&folder, error))?;
        let (workshop, header) = (Workshop(folder), &tournament.header);
        let is_unfinished = |&task: &u64| {
            let share = Shard { number: task, count: self.tasks }.share_of(header.plan.matches());
            let opened =
                Store::open(&workshop.file(task, "db")).ok().filter(|(_, own)| own.fingerprints == header.fingerprints);
            opened.and_then(|(shard, _)| shard.count().ok()).unwrap_or(0) < share
        };

        // A job that an earlier run of this command left in the queue is waited for, not doubled.
        let job_file = workshop.file("job", "id");
        let mut stopped =
            std::fs::read_to_string(&job_file).map_or(Ok(false), |job| self.wait(job.trim(), &workshop, &mut watch))?;
        let mut unfinished: Vec<u64> = (1..=self.tasks).filter(is_unfinished).collect();
        for attempt in 1..=ATTEMPTS {
            if stopped || unfinished.is_empty() {
                break;
            }
            let job = self.submit(tournament, &workshop, &unfinished)?;
            std::fs::write(&job_file, &job).map_err(|error| Error::writing(&job_file, error))?;
            let verb = if attempt == 1 { "Submitted" } else { "Resubmitted" };
            _ = watch(
                tournament.tally.matches,
                Some(format!(
                    "{verb} {} as job {job}. Logs are in {}",
                    plural(unfinished.len(), "task"),
                    workshop.0.display()
                )),
            );
            stopped = self.wait(&job, &workshop, &mut watch)?;
            unfinished.retain(is_unfinished);
        }
        _ = std::fs::remove_file(&job_file);

        for task in 1..=self.tasks {
            // A task that failed may have left no file, or a stale one.
            store.take_matches_from(&workshop.file(task, "db"), header).or_else(|error| {
                if is_unfinished(&task) || workshop.progress(task) == 0 { Ok(()) } else { Err(error) }
            })?;
        }
        tournament.tally = store.tally(header)?.0;
        match unfinished.first().filter(|_| !stopped) {
            Some(task) => Err(Error::Failed(format!(
                "{} failed {ATTEMPTS} times; see {}. The same command goes on from here",
                plural(unfinished.len(), "task"),
                workshop.file(task, "log").display()
            ))),
            None => Ok(()),
        }
    }

    fn submit(&self, tournament: &Tournament, workshop: &Workshop, tasks: &[u64]) -> Result<String> {
        let Tournament { header, field, replays, .. } = tournament;
        let program =
            std::env::current_exe().map_err(|error| Error::Failed(format!("cannot find this program: {error}")))?;
        let mut words = vec![program.display().to_string(), "tournament".to_owned()];
        words.extend(
            Scenario { bots: header.specs.clone(), seed: Some(header.plan.seed), ..self.scenario.clone() }.words(),
        );
        words.extend(["--jobs", &self.jobs.to_string(), "--replays", replays.name()].map(str::to_owned));
        words.extend(self.refresh.then(|| "--refresh".to_owned()));
        let command: Vec<String> = words.iter().map(|word| shell_word(word)).collect();
        let own = format!("{}/$SLURM_ARRAY_TASK_ID", shell_word(&workshop.0.to_string_lossy()));
        let script = format!(
            "#!/bin/sh\nexec {} --shard $SLURM_ARRAY_TASK_ID/{} --out {own}.db --progress-file {own}.progress\n",
            command.join(" "),
            self.tasks
        );

        let mut sbatch = Command::new("sbatch");
        sbatch.args(["--parsable", "--job-name=rectangles", "--open-mode=append"]);
        sbatch.arg(format!("--array={}", tasks.iter().map(u64::to_string).collect::<Vec<_>>().join(",")));
        sbatch.arg(format!("--cpus-per-task={}", self.jobs * Runner::cores_per_match(&header.plan, &field.bots)));
        sbatch.arg(format!(
            "--output={}",
            Path::new(&workshop.0.to_string_lossy().replace('%', "%%")).join("%a.log").display()
        ));
        let answer = call(sbatch.args(self.options), &script).map_err(Error::Failed)?;
        Ok(answer.trim().split(';').next().unwrap_or_default().to_owned())
    }

    /// Waits until a job has left the queue. Returns whether it was cancelled from here.
    fn wait(
        &self,
        job: &str,
        workshop: &Workshop,
        watch: &mut impl FnMut(u64, Option<String>) -> ControlFlow<()>,
    ) -> Result<bool> {
        let (started, mut next_poll, mut done, mut cancelled, mut failures) =
            (Instant::now(), Duration::ZERO, 0, false, 0);
        loop {
            if started.elapsed() >= next_poll {
                match call(Command::new("squeue").args(["--noheader", "--format=%i", "--jobs", job]), "") {
                    Ok(queued) if queued.trim().is_empty() => return Ok(cancelled),
                    Err(cause) if cause.contains("Invalid job id") => return Ok(cancelled),
                    Err(cause) if failures == 20 => {
                        return Err(Error::Failed(format!(
                            "{cause}. Job {job} goes on, and the same command picks it up"
                        )));
                    }
                    Err(_) => failures += 1,
                    Ok(_) => failures = 0,
                }
                done = (1..=self.tasks).map(|task| workshop.progress(task)).sum();
                next_poll = started.elapsed()
                    + if cancelled { 5 * TICK } else { (started.elapsed() / 20).clamp(5 * TICK, SLOWEST_POLL) };
            }
            if watch(done, None).is_break() && !cancelled {
                call(Command::new("scancel").arg(job), "").map_err(Error::Failed)?;
                (cancelled, next_poll) = (true, Duration::ZERO);
            }
            std::thread::sleep(TICK);
        }
    }
}

fn call(command: &mut Command, input: &str) -> Result<String, String> {
    let name = command.get_program().display().to_string();
    let output =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().and_then(|mut child| {
            // If it exits without reading, what it printed says why.
            _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
            child.wait_with_output()
        });
    match output {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        Ok(output) => Err(format!("`{name}` failed: {}", String::from_utf8_lossy(&output.stderr).trim())),
        Err(error) => Err(format!("Slurm's `{name}` cannot be run: {error}")),
    }
}
