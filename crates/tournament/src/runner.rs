//! Plays a plan's matches on several threads, one `World` to a match, and passes on only results that are the bots'
//! own.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rectangles_base::{Error, Result};
use rectangles_bots::{Bot, Clock, Limits, MatchBuilder, cores};
use rectangles_core::{FaultKind, Keep, Seat, is_decided};
use rectangles_sim::engine::{Match, Outcome};

use super::job_slots::JobSlots;
use super::match_result::{MatchResult, Replays};
use super::plan::{Plan, ScheduledMatch};
use super::proven::Proven;

const TICK: Duration = Duration::from_millis(100);
const MAX_UNRECEIVED: usize = 256;
/// How long a stopped run waits for its threads. A Rust strategy cannot be interrupted within a round.
const WIND_DOWN: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Runner {
    pub plan: Plan,
    /// In the plan's order. A match of a bot that is absent must not be asked for.
    bots: Vec<Option<Bot>>,
    pub limits: Limits,
    pub jobs: usize,
    /// The bots that passed a trial before this run, if there was one.
    pub(super) proven: Option<Arc<Proven>>,
}

impl Runner {
    /// With no `jobs`, there are as many as leave each outside bot a core.
    pub fn new(
        plan: &Plan,
        bots: impl IntoIterator<Item: Into<Option<Bot>>>,
        limits: Limits,
        jobs: Option<usize>,
    ) -> Self {
        let bots = bots.into_iter().map(Into::into).collect();
        let mut runner = Self { plan: plan.clone(), bots, limits, jobs: 1, proven: None };
        runner.jobs = jobs.unwrap_or(runner.jobs_for_the_cores());
        runner
    }

    /// The bots that are present.
    pub fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.bots.iter().flatten()
    }

    /// How many cores one match can keep busy: one for each outside bot in it.
    pub fn cores_per_match(&self) -> usize {
        let players = self.plan.settings.iter().map(|setting| setting.players).max().unwrap_or(1);
        self.outside_bots().min(players).max(1)
    }

    /// Plays these matches. `receive` gets each result on this thread as it comes, and `None` now and then while there
    /// is none. When it breaks, matches in play are abandoned.
    pub fn run(
        &self,
        indices: impl Iterator<Item = u64> + Send + 'static,
        replays: Replays,
        receive: impl FnMut(Option<MatchResult>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let summarise =
            move |scheduled: ScheduledMatch, outcome: Outcome| MatchResult::new(&scheduled, &outcome, replays);
        self.run_with(indices, replays.keep(), summarise, receive)
    }

    /// As [`Self::run`], with whatever `summarise` makes of each match on the thread that played it.
    pub fn run_with<T: Send + 'static>(
        &self,
        indices: impl Iterator<Item = u64> + Send + 'static,
        keep: Keep,
        summarise: impl Fn(ScheduledMatch, Outcome) -> T + Send + Sync + 'static,
        receive: impl FnMut(Option<T>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut programs = self.bots().filter_map(Bot::program);
        let is_timed = self.limits.has_time_limit() && programs.any(|program| program.conditions.clock == Clock::Wall);
        let run = Arc::new(Run {
            runner: self.clone(),
            keep,
            indices: Mutex::new(Box::new(indices)),
            summarise: Box::new(summarise),
            slots: JobSlots::new(self.jobs, if is_timed { self.jobs_for_the_cores() } else { self.jobs }),
            cancelled: Arc::default(),
        });

        let (sender, results) = mpsc::sync_channel(MAX_UNRECEIVED);
        let mut ended = Ok(());
        for _ in 0..self.jobs {
            let run = run.clone();
            let sender = sender.clone();
            let work = move || {
                // A thread that just vanished would leave the run short of matches with no word.
                if catch_unwind(AssertUnwindSafe(|| run.work(&sender))).is_err() {
                    _ = sender.send(Err(Error::Failed("a match stopped on a bug in the arena".to_owned())));
                }
            };
            if let Err(error) = std::thread::Builder::new().spawn(work) {
                ended = Err(Error::Failed(format!("cannot start {} jobs: {error}", self.jobs)));
            }
        }
        drop(sender);

        ended = ended.and_then(|()| pass_on(&results, receive));
        run.cancelled.store(true, Ordering::Relaxed);
        let stopped = Instant::now();
        while stopped.elapsed() < WIND_DOWN
            && !matches!(results.recv_timeout(TICK), Err(RecvTimeoutError::Disconnected))
        {}
        ended
    }

    fn outside_bots(&self) -> usize {
        self.bots().filter(|bot| bot.program().is_some()).count()
    }

    fn jobs_for_the_cores(&self) -> usize {
        (cores() / self.cores_per_match()).max(1)
    }
}

fn pass_on<T>(
    results: &Receiver<Result<T>>,
    mut receive: impl FnMut(Option<T>) -> Result<ControlFlow<()>>,
) -> Result<()> {
    loop {
        let result = match results.recv_timeout(TICK) {
            Ok(result) => Some(result?),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        if receive(result)?.is_break() {
            return Ok(());
        }
    }
}

/// What the threads of one run share.
struct Run<T> {
    runner: Runner,
    keep: Keep,
    indices: Mutex<Box<dyn Iterator<Item = u64> + Send>>,
    summarise: Box<dyn Fn(ScheduledMatch, Outcome) -> T + Send + Sync>,
    slots: JobSlots,
    cancelled: Arc<AtomicBool>,
}

impl<T> Run<T> {
    fn work(&self, results: &SyncSender<Result<T>>) {
        let mut builder = MatchBuilder::new(self.runner.limits);
        builder.cancelled = self.cancelled.clone();
        while let Some(index) = self.next_index() {
            let scheduled = self.runner.plan.scheduled(index);
            let result = self.play_fairly(&builder, &scheduled).map(|outcome| (self.summarise)(scheduled, outcome));
            if self.is_cancelled() || results.send(result).is_err() {
                return;
            }
        }
    }

    fn next_index(&self) -> Option<u64> {
        self.indices.lock().ok()?.next()
    }

    /// Plays a match until there is a result that only its bots decided.
    fn play_fairly(&self, builder: &MatchBuilder, scheduled: &ScheduledMatch) -> Result<Outcome> {
        let bot = |&bot: &usize| self.runner.bots[bot].as_ref().expect("only bots that are present are scheduled");
        let bots: Vec<&Bot> = scheduled.seats.iter().map(bot).collect();
        let count_saves = || bots.iter().map(|bot| bot.check_unchanged()).sum::<Result<u64>>();
        let rules = self.runner.plan.settings[scheduled.setting].rules;
        loop {
            let slot = self.slots.take();
            let saves_before = count_saves()?;
            let setup = builder.setup(bots.iter().copied(), rules, scheduled.seed, self.keep)?;
            let outcome = builder.play_until(setup, |game_match| self.is_adjudicated(game_match))?;

            if slot.is_crowded && outcome.fault_causes.iter().flatten().any(|cause| cause.kind() == FaultKind::Timeout)
            {
                self.slots.lower_to_fair();
                continue;
            }
            if count_saves()? != saves_before {
                continue;
            }
            if let Some(proven) = &self.runner.proven {
                proven.check(&self.runner.bots, &scheduled.seats, &outcome)?;
            }
            return Ok(outcome);
        }
    }

    fn is_adjudicated(&self, game_match: &Match) -> bool {
        let has_faulted = |seat: Seat| game_match.record().faults[seat].is_some();
        self.runner.plan.adjudicate
            && is_decided(game_match.game().scores(), has_faulted, game_match.game().rules().claimable())
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}
