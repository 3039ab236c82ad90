//! The thread that plays a match, or reads through a replay, for the window. The window never waits for it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use bevy_egui::egui;
use rectangles_base::{Result, shortened};
use rectangles_core::{Record, Story};
use rectangles_sim::engine::{Match, Setup};

use super::timeline::{Timeline, TimelineBuilder};
use crate::viewer::task::lock;

/// How many robot moves a match may run ahead of what is shown, so that a huge one does not fill the memory unwatched.
const MAX_MOVES_AHEAD: usize = 4_000_000;
const MAX_NAME_CHARS: usize = 32;
const PUBLISH_EVERY: Duration = Duration::from_millis(15);

#[derive(Default)]
struct Shared {
    /// `None` until round 0 is played.
    timeline: Mutex<Option<Timeline>>,
    failure: Mutex<Option<String>>,
    shown_round: AtomicU32,
    cancelled: Arc<AtomicBool>,
}

pub struct MatchThread {
    shared: Arc<Shared>,
    worker: Thread,
    live: bool,
}

impl MatchThread {
    /// `set_up` runs on the match's thread, and gets the flag that says when the match is no longer wanted.
    pub fn play(
        context: &egui::Context,
        set_up: impl FnOnce(Arc<AtomicBool>) -> Result<Setup> + Send + 'static,
    ) -> Self {
        Self::spawn(context, true, |worker| {
            if let Err(error) = set_up(worker.shared.cancelled.clone()).and_then(|setup| worker.play(setup)) {
                *lock(&worker.shared.failure) = Some(error.to_string());
            }
        })
    }

    pub fn read_replay(context: &egui::Context, record: Record) -> Self {
        Self::spawn(context, false, move |worker| worker.read(&record))
    }

    /// Whether it is a match that is being played, and no replay.
    pub fn is_live(&self) -> bool {
        self.live
    }

    pub fn timeline(&self) -> MutexGuard<'_, Option<Timeline>> {
        lock(&self.shared.timeline)
    }

    /// Why the match could not start, or go on.
    pub fn take_failure(&self) -> Option<String> {
        lock(&self.shared.failure).take()
    }

    pub fn keep_ahead_of(&self, round: u32) {
        let furthest_before = self.shared.shown_round.fetch_max(round, Ordering::Relaxed);
        if round > furthest_before {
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

impl Drop for MatchThread {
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
    fn play(&mut self, setup: Setup) -> Result<()> {
        // An outside player's next round may be long in coming, so each is shown as soon as it is played.
        let may_be_slow = !setup.external_players.is_empty();
        let max_rounds_ahead = (MAX_MOVES_AHEAD / (setup.seats.len() * setup.rules.robots)) as u32;

        let mut live = Match::new(setup);
        live.step();
        live.check_not_abandoned()?;
        let mut builder = TimelineBuilder::new(live.record());
        while !live.is_over() {
            if self.is_cancelled() {
                return Ok(());
            }
            let shown_round = self.shared.shown_round.load(Ordering::Relaxed);
            let is_far_ahead = builder.round() > shown_round.saturating_add(max_rounds_ahead);
            if may_be_slow || is_far_ahead || self.is_time_to_publish() {
                self.publish(&mut builder, live.record(), false);
            }

            if is_far_ahead {
                thread::park();
            } else {
                live.step();
                live.check_not_abandoned()?;
                builder.add_round(live.record());
            }
        }
        self.publish(&mut builder, &live.finish().record, true);
        Ok(())
    }

    fn read(&mut self, record: &Record) {
        let mut builder = TimelineBuilder::new(record);
        while builder.round() < record.rounds() && !self.is_cancelled() {
            builder.add_round(record);
            if self.is_time_to_publish() {
                self.publish(&mut builder, record, false);
            }
        }
        self.publish(&mut builder, record, true);
    }

    fn publish(&mut self, builder: &mut TimelineBuilder, record: &Record, complete: bool) {
        builder.publish(&mut lock(&self.shared.timeline), record, complete);
        self.published = Instant::now();
        self.context.request_repaint();
        if complete && !self.is_cancelled() {
            let names: Vec<String> = record.names.iter().map(|name| shortened(name, MAX_NAME_CHARS)).collect();
            let story = Story::new(record, &record.events(), &names);
            lock(&self.shared.timeline).as_mut().expect("it has just been published").story = story;
        }
    }

    fn is_time_to_publish(&self) -> bool {
        self.published.elapsed() > PUBLISH_EVERY
    }

    fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Ordering::Relaxed)
    }
}
