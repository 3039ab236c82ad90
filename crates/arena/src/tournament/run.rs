//! Plays a plan's matches on several threads, one `World` to a match.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{MatchResult, Plan, Replays};
use crate::bots::{Bot, Limits, MatchBuilder};
use rectangles_base::Result;
use rectangles_core::Keep;

const TICK: Duration = Duration::from_millis(100);
/// How long a match whose bot died of a signal is held back. A cluster or a shutdown signals the bots and the arena in
/// any order, and that is not the bot's fault.
const SIGNAL_DOUBT: Duration = Duration::from_millis(200);

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Does `work` for each number below `count` on several threads, and returns the results in order.
pub fn in_parallel<T: Send>(count: usize, jobs: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut results: Vec<Option<T>> = (0..count).map(|_| None).collect();
    let queue = Mutex::new(results.iter_mut().enumerate());
    std::thread::scope(|scope| {
        for _ in 0..jobs.min(count) {
            scope.spawn(|| {
                std::iter::from_fn(|| queue.lock().ok()?.next()).for_each(|(index, result)| *result = Some(work(index)))
            });
        }
    });
    results.into_iter().flatten().collect()
}

pub struct Runner<'a> {
    pub plan: &'a Plan,
    pub bots: &'a [Bot],
    pub limits: Limits,
    pub jobs: usize,
    pub replays: Replays,
}

impl Runner<'_> {
    /// How many cores one match can keep busy: one for each outside bot in it.
    pub fn cores_per_match(plan: &Plan, bots: &[Bot]) -> usize {
        let players = plan.settings.iter().map(|setting| setting.players).max().unwrap_or(1);
        bots.iter().filter(|bot| bot.program().is_some()).count().min(players).max(1)
    }

    pub fn default_jobs(plan: &Plan, bots: &[Bot]) -> usize {
        (cores() / Self::cores_per_match(plan, bots)).max(1)
    }

    /// Plays these matches. `receive` gets each result on this thread as it comes, and `None` now and then while there
    /// is none. When it breaks, matches in play are abandoned.
    pub fn run(
        &self,
        indices: impl Iterator<Item = u64> + Send,
        mut receive: impl FnMut(Option<MatchResult>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (indices, cancelled) = (Mutex::new(indices), Arc::new(AtomicBool::new(false)));
        let (sender, results) = mpsc::sync_channel(256);
        std::thread::scope(|scope| {
            for _ in 0..self.jobs {
                let (sender, indices, mut seating) = (sender.clone(), &indices, MatchBuilder::new(self.limits));
                seating.cancelled = cancelled.clone();
                scope.spawn(move || {
                    let matches = std::iter::from_fn(|| indices.lock().ok()?.next());
                    matches
                        .map_while(|index| self.play(&seating, index).transpose())
                        .try_for_each(|played| sender.send(played).ok())
                });
            }
            drop(sender);
            let news = std::iter::from_fn(move || match results.recv_timeout(TICK) {
                Ok(played) => Some(played.map(Some)),
                Err(RecvTimeoutError::Timeout) => Some(Ok(None)),
                Err(RecvTimeoutError::Disconnected) => None,
            });
            let stopped = news.map(|played| receive(played?)).find(|flow| *flow != Ok(ControlFlow::Continue(())));
            cancelled.store(true, Ordering::Relaxed);
            stopped.transpose().map(drop)
        })
    }

    /// `None` if the run was cancelled.
    fn play(&self, seating: &MatchBuilder, index: u64) -> Result<Option<MatchResult>> {
        let wanted = || !seating.cancelled.load(Ordering::Relaxed);
        let fixture = self.plan.fixture(index);
        let bots = fixture.seats.iter().map(|&bot| &self.bots[bot]);
        let keep = if self.replays == Replays::None { Keep::Result } else { Keep::Moves };
        let mut arena = seating.start(bots, self.plan.settings[fixture.setting].rules, fixture.seed, keep)?;
        while !arena.is_over() {
            if !wanted() {
                return Ok(None);
            }
            arena.step();
        }
        let outcome = arena.finish();
        if outcome.fault_causes.iter().flatten().any(|cause| cause.is_signal()) {
            std::thread::sleep(SIGNAL_DOUBT);
        }
        Ok(wanted().then(|| MatchResult::new(&fixture, &outcome, self.replays)))
    }
}
