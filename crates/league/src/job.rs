//! A piece of work on a thread of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::failure::{Failure, Result};
use crate::league::League;

pub struct Job<About, T> {
    pub about: About,
    pub started: Instant,
    result: Receiver<(Duration, Result<T>)>,
}

impl<About: Clone, T: Send + 'static> Job<About, T> {
    /// The league's workers are woken when it ends.
    pub fn start(
        league: &Arc<League>,
        about: About,
        work: impl FnOnce(&League) -> Result<T> + Send + 'static,
    ) -> Result<Self> {
        let league = league.clone();
        let started = Instant::now();
        let (sender, result) = mpsc::channel();
        let run = move || {
            let result = without_panics(|| work(&league));
            _ = sender.send((started.elapsed(), result));
            league.wake_workers();
        };
        std::thread::Builder::new().spawn(run).map_err(Failure::internal)?;
        Ok(Self { about, started, result })
    }

    /// Removes the jobs that have ended, and gives each one's time and result.
    pub fn take_finished(jobs: &mut Vec<Self>) -> Vec<(About, Duration, Result<T>)> {
        let mut finished = Vec::new();
        jobs.retain(|job| {
            let Ok((spent, result)) = job.result.try_recv() else { return true };
            finished.push((job.about.clone(), spent, result));
            false
        });
        finished
    }
}

/// A bug in one job must not end the thread that others wait for.
pub fn without_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Failure::internal("a job stopped on a bug in Rectangles")))
}

/// Lets pages be served first. It holds for this thread, and for the threads and bots that it starts.
pub fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
