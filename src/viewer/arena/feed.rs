//! The thread that plays a match, or reads through a replay, for the window. The window never waits for it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use bevy_egui::egui;

use super::reel::{Developer, Reel};
use crate::viewer::task::lock;
use rectangles_base::Result;
use rectangles_core::Record;
use rectangles_sim::engine::{Match, Setup};

/// How many robot moves a match may run ahead of what is shown, so that a huge one does not fill the memory unwatched.
const LEAD_MOVES: usize = 4_000_000;
const PUBLISH_EVERY: Duration = Duration::from_millis(15);

#[derive(Default)]
struct Shared {
    /// `None` until round 0 is played.
    reel: Mutex<Option<Reel>>,
    failure: Mutex<Option<String>>,
    shown_round: AtomicU32,
    cancelled: Arc<AtomicBool>,
}

pub struct Feed {
    shared: Arc<Shared>,
    worker: Thread,
    live: bool,
}

impl Feed {
    /// `set_up` runs on the match's thread, and gets the flag that says when the match is no longer wanted.
    pub fn of_match(
        context: &egui::Context,
        set_up: impl FnOnce(Arc<AtomicBool>) -> Result<Setup> + Send + 'static,
    ) -> Self {
        Self::spawn(context, true, |worker| match set_up(worker.shared.cancelled.clone()) {
            Ok(setup) => worker.play(setup),
            Err(error) => *lock(&worker.shared.failure) = Some(error.to_string()),
        })
    }

    pub fn of_replay(context: &egui::Context, record: Record) -> Self {
        Self::spawn(context, false, move |worker| worker.read(&record))
    }

    /// Whether it is a match that is being played, and no replay.
    pub fn is_live(&self) -> bool {
        self.live
    }

    pub fn reel(&self) -> MutexGuard<'_, Option<Reel>> {
        lock(&self.shared.reel)
    }

    /// Why the match could not start.
    pub fn take_failure(&self) -> Option<String> {
        lock(&self.shared.failure).take()
    }

    pub fn keep_ahead_of(&self, round: u32) {
        if self.shared.shown_round.fetch_max(round, Ordering::Relaxed) < round {
            self.worker.unpark();
        }
    }

    fn spawn(context: &egui::Context, live: bool, work: impl FnOnce(&mut Worker) + Send + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let mut worker = Worker { shared: shared.clone(), context: context.clone(), published: Instant::now() };
        let thread = thread::spawn(move || {
            work(&mut worker);
            worker.context.request_repaint();
        });
        Self { shared, worker: thread.thread().clone(), live }
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
        self.worker.unpark();
    }
}

struct Worker {
    shared: Arc<Shared>,
    context: egui::Context,
    published: Instant,
}

impl Worker {
    fn play(&mut self, setup: Setup) {
        // The next round may be long in coming, so each is shown as soon as it is played.
        let unhurried = !setup.external_players.is_empty();
        let lead = (LEAD_MOVES / (setup.seats.len() * setup.rules.robots)) as u32;
        let mut arena = Match::new(setup);
        arena.step();
        let mut developer = Developer::new(arena.record());
        while !arena.is_over() {
            let far_ahead = developer.round() > self.shared.shown_round.load(Ordering::Relaxed).saturating_add(lead);
            if self.is_cancelled() {
                return;
            }
            self.publish(&mut developer, arena.record(), unhurried || far_ahead, false);
            if far_ahead {
                thread::park();
            } else {
                arena.step();
                developer.develop(arena.record());
            }
        }
        self.publish(&mut developer, &arena.finish().record, true, true);
    }

    fn read(&mut self, record: &Record) {
        let mut developer = Developer::new(record);
        while developer.round() < record.rounds() && !self.is_cancelled() {
            developer.develop(record);
            self.publish(&mut developer, record, false, false);
        }
        self.publish(&mut developer, record, true, true);
    }

    fn publish(&mut self, developer: &mut Developer, record: &Record, urgent: bool, complete: bool) {
        if urgent || self.published.elapsed() > PUBLISH_EVERY {
            developer.publish(&mut lock(&self.shared.reel), record, complete);
            self.published = Instant::now();
            self.context.request_repaint();
        }
    }

    fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Ordering::Relaxed)
    }
}
