//! Plays a plan's matches on several threads, one `World` to a match.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};

use super::{Plan, Played};
use crate::bots::{Bot, Seating};
use crate::files::Result;
use crate::sim::Keep;

pub fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub struct Runner<'a> {
    pub plan: &'a Plan,
    pub bots: &'a [Bot],
    pub jobs: usize,
}

impl Runner<'_> {
    /// Plays these matches, and hands each result to `receive` on this thread as it comes.
    pub fn run(
        &self,
        indices: impl Iterator<Item = u64> + Send,
        mut receive: impl FnMut(Played) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (indices, stop) = (Mutex::new(indices), AtomicBool::new(false));
        let (sender, results) = mpsc::sync_channel(256);
        std::thread::scope(|scope| {
            for _ in 0..self.jobs {
                let (sender, indices, stop) = (sender.clone(), &indices, &stop);
                scope.spawn(move || {
                    let seating = Seating::default();
                    let next = || indices.lock().ok()?.next().filter(|_| !stop.load(Ordering::Relaxed));
                    std::iter::from_fn(next).try_for_each(|index| sender.send(self.play(&seating, index)).ok())
                });
            }
            drop(sender);
            let outcome =
                results.into_iter().map(|played| receive(played?)).find(|flow| *flow != Ok(ControlFlow::Continue(())));
            stop.store(true, Ordering::Relaxed);
            outcome.transpose().map(drop)
        })
    }

    fn play(&self, seating: &Seating, index: u64) -> Result<Played> {
        let fixture = self.plan.fixture(index);
        let bots = fixture.seats.iter().map(|&bot| &self.bots[bot]);
        let outcome =
            seating.start(bots, self.plan.settings[fixture.setting].rules, fixture.seed, Keep::Result)?.finish();
        Ok(Played::new(&fixture, &outcome))
    }
}
