//! One bot's clock in one match.
//!
//! Reading a family's processor time costs more than a quick round does, so it is read only when enough has passed on
//! the wall for the answer to matter. The quick rounds in between are counted toward the match, but not toward the
//! next reply. The wall clock counts the time in which a bot runs or sleeps, and not that in which it waits for a core.

use std::time::{Duration, Instant};

use rectangles_core::TimeLimit;

use super::meter::Meter;
use super::usage;
use crate::limits::{Clock, Limits};

const MAX_READING_INTERVAL: Duration = Duration::from_millis(10);
/// On the processor clock: how much longer than its limit a bot may sleep over one reply, and how long in a match.
const SLEEP_FOR_A_REPLY: Duration = Duration::from_secs(5);
const SLEEP_FOR_A_MATCH: Duration = Duration::from_secs(120);
/// A bot that has lowered its own priority may be awake for ever on a busy machine, and never run.
const MAX_WAIT_FOR_A_CORE: Duration = Duration::from_secs(300);

pub struct BotClock {
    limits: Limits,
    clock: Clock,
    /// `None` where the system cannot tell what a process uses, so that all the time on the wall counts.
    meter: Option<Meter>,
    /// Its time for all replies but the first.
    spent: Duration,
    /// The most that it has been told of that. Quick rounds are guessed at until the next reading, which may charge less.
    told_spent: Duration,
    /// The family's processor time so far.
    processor_time: Duration,
    last_reading_at: Instant,
    /// Where the count for the present reply starts, and when that was.
    baseline: Duration,
    baseline_at: Instant,
    /// The wall time, and the thinking time, of the quick rounds since then.
    quick_rounds: Duration,
    quick_thinking: Duration,
    /// How long it has been asleep over this reply, as of this much waiting, and over earlier replies.
    asleep: Duration,
    waited_at_last_reading: Duration,
    asleep_earlier: Duration,
}

/// A limit that a bot has passed.
pub enum Overrun {
    Time(TimeLimit),
    /// It was asleep for this long.
    Sleep(Duration),
}

impl BotClock {
    pub fn new(limits: Limits, clock: Clock, process: u32, is_new_process: bool) -> Self {
        let mut meter = usage::is_available().then(|| Meter::new(process));
        if let Some(meter) = meter.as_mut().filter(|_| !is_new_process) {
            meter.read();
        }
        let now = Instant::now();
        Self {
            limits,
            clock,
            meter,
            spent: Duration::ZERO,
            told_spent: Duration::ZERO,
            processor_time: Duration::ZERO,
            last_reading_at: now,
            baseline: Duration::ZERO,
            baseline_at: now,
            quick_rounds: Duration::ZERO,
            quick_thinking: Duration::ZERO,
            asleep: Duration::ZERO,
            waited_at_last_reading: Duration::ZERO,
            asleep_earlier: Duration::ZERO,
        }
    }

    /// How much time a bot that has not replied has left.
    pub fn time_left(&mut self, round: u32, waited: Duration) -> Result<Duration, Overrun> {
        let (allowed, limit) = self.allowed(round);
        if self.last_reading_at.elapsed() >= self.reading_interval() {
            self.read(waited, false);
        }

        let has_slept_too_long = self.asleep > allowed.saturating_add(SLEEP_FOR_A_REPLY)
            || (self.asleep + self.asleep_earlier > SLEEP_FOR_A_MATCH && allowed != Duration::MAX);
        if self.clock == Clock::Cpu && has_slept_too_long {
            return Err(Overrun::Sleep(self.asleep + self.asleep_earlier));
        }
        let used = self.used(waited);
        if used >= allowed || waited > allowed.saturating_add(MAX_WAIT_FOR_A_CORE) {
            return Err(Overrun::Time(limit));
        }
        // No sooner than the next reading can tell more.
        Ok(if self.meter.is_none() { allowed - used } else { (allowed - used).max(self.reading_interval()) })
    }

    /// Ends a reply. Returns its thinking time, and the limit that it passed all the same, if any.
    pub fn stop(&mut self, round: u32, waited: Duration) -> (Duration, Option<Overrun>) {
        let is_quick = round > 0 && self.baseline_at.elapsed() < self.reading_interval();
        let mut overrun = None;
        let mut thinking = waited;
        let mut charged = Duration::ZERO;
        if self.meter.is_none() {
            charged = waited;
        } else if is_quick {
            self.quick_rounds = self.baseline_at.elapsed();
            self.quick_thinking += waited;
        } else if self.clock == Clock::Wall {
            self.read(waited, true);
            charged = (self.quick_thinking + waited).min(self.processor_time - self.baseline + self.asleep);
            thinking = waited.min(charged);
            self.start_anew();
        } else {
            self.read(self.waited_at_last_reading, true);
            // What it used between rounds can pass a limit however soon the reply comes.
            let (allowed, limit) = self.allowed(round);
            overrun = (self.used(waited) > allowed).then_some(Overrun::Time(limit));
            charged = self.processor_time - self.baseline;
            thinking = charged.saturating_sub(self.quick_thinking);
            self.start_anew();
        }

        if round > 0 {
            self.spent += charged;
            self.told_spent = self.told_spent.max(self.spent + self.quick_thinking);
        }
        self.asleep_earlier += std::mem::take(&mut self.asleep);
        self.waited_at_last_reading = Duration::ZERO;
        (thinking, overrun)
    }

    /// What is left of the total time, if that is limited.
    pub fn left_ms(&self) -> Option<u32> {
        let total = Duration::from_millis(self.limits.total_ms.into());
        (!total.is_zero()).then(|| total.saturating_sub(self.told_spent).as_millis() as u32)
    }

    pub fn limit_ms(&self, limit: TimeLimit) -> u32 {
        match limit {
            TimeLimit::Start => self.limits.start_ms,
            TimeLimit::Move => self.limits.move_ms,
            TimeLimit::Total => self.limits.total_ms,
        }
    }

    /// What the present reply has taken, as of the last reading.
    fn used(&self, waited: Duration) -> Duration {
        let processor_time = (self.processor_time - self.baseline).saturating_sub(self.quick_rounds);
        match self.clock {
            Clock::Cpu => processor_time,
            Clock::Wall if self.meter.is_none() => waited,
            Clock::Wall => waited.min(processor_time + self.asleep),
        }
    }

    /// How long this reply may take, and which limit says so.
    fn allowed(&self, round: u32) -> (Duration, TimeLimit) {
        let time = |limit| match self.limit_ms(limit) {
            0 => Duration::MAX,
            ms => Duration::from_millis(ms.into()),
        };
        if round == 0 {
            return (time(TimeLimit::Start), TimeLimit::Start);
        }
        let for_this_move = (time(TimeLimit::Move), TimeLimit::Move);
        let left_of_total = (time(TimeLimit::Total).saturating_sub(self.spent), TimeLimit::Total);
        for_this_move.min(left_of_total)
    }

    fn reading_interval(&self) -> Duration {
        match self.limits.move_ms {
            0 => MAX_READING_INTERVAL,
            ms => MAX_READING_INTERVAL.min(Duration::from_millis(ms.into()) / 10),
        }
    }

    /// A bot that is awake and has not replied may be waiting for a core, which the system tells only afterwards.
    fn read(&mut self, waited: Duration, has_replied: bool) {
        let Some(meter) = &mut self.meter else { return };
        let interval = meter.read();
        self.processor_time += interval.processor_time;
        if has_replied || !interval.is_awake {
            let is_first_on_the_wall = self.clock == Clock::Wall && self.last_reading_at == self.baseline_at;
            let earlier_rounds = if is_first_on_the_wall { self.quick_thinking } else { Duration::ZERO };
            let awaited = earlier_rounds + waited - self.waited_at_last_reading;
            // A reply may have lain in the pipe while the arena had no core.
            let unread = if has_replied { interval.arena_wait } else { Duration::ZERO };
            self.asleep += awaited.saturating_sub(interval.processor_time + interval.wait_for_a_core + unread);
        }
        self.last_reading_at = Instant::now();
        self.waited_at_last_reading = waited;
    }

    fn start_anew(&mut self) {
        self.baseline = self.processor_time;
        self.baseline_at = self.last_reading_at;
        self.quick_rounds = Duration::ZERO;
        self.quick_thinking = Duration::ZERO;
    }
}
