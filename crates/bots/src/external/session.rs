//! The outside bots of one match. All are asked at once, and each has its own clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rectangles_base::Result;
use rectangles_core::protocol::Message;
use rectangles_core::{FaultCause, Seat};
use rectangles_sim::engine::{ExternalPlayer, SeatAccess};

use super::connection::{BotConnection, Progress};
use super::diagnosis::machine_trouble;
use super::launcher::trouble;
use super::pipes::Pipes;
use super::pool::Pool;
use super::process::GRACE;
use super::stopwatch::{Stopwatch, TICK};
use super::usage;
use crate::limits::Limits;
use crate::parallel::cores;
use crate::program::Program;

/// See [`MatchBuilder`](crate::MatchBuilder).
pub struct SessionOptions {
    pub limits: Limits,
    pub pool: Arc<Pool>,
    pub echo_logs: bool,
    pub forbid_surplus_replies: bool,
    pub cancelled: Arc<AtomicBool>,
}

pub struct Session {
    options: SessionOptions,
    connections: Vec<BotConnection>,
    /// Those that have faulted in this round. They are looked into once no other bot's clock is running.
    faulted: Vec<BotConnection>,
    /// How many may think at once. Where the wait for a core cannot be measured, there must be none.
    max_thinking: usize,
    /// A buffer for messages.
    line: Vec<u8>,
}

impl Session {
    pub fn new(options: SessionOptions) -> Self {
        let max_thinking = if usage::is_available() { usize::MAX } else { cores() };
        Self { options, connections: Vec::new(), faulted: Vec::new(), max_thinking, line: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.connections.is_empty()
    }

    /// Starts a bot, or takes its process from the pool.
    pub fn connect(&mut self, seat: Seat, seed: u64, name: &str, program: &Arc<Program>) -> Result<()> {
        let kept = self.options.pool.take(program);
        let connection = BotConnection::new(seat, seed, self.options.limits, program, kept);
        let mut connection = connection.map_err(|error| error.about(name))?;
        connection.echo_log = self.options.echo_logs;
        self.connections.push(connection);
        Ok(())
    }

    /// Waits for news from any bot, passes their logs on, and returns when the wait ended.
    fn listen(&mut self, seats: &mut SeatAccess, timeout: Duration) -> Instant {
        let connections = self.connections.iter_mut();
        let mut pipes: Vec<_> = connections.map(|bot| (&mut bot.process.pipes, bot.stopwatch.is_some())).collect();
        Pipes::wait(&mut pipes, timeout);
        let now = Instant::now();

        for bot in &mut self.connections {
            bot.pass_on_log(seats, false);
        }
        now
    }

    /// Deals with the replies that have come. Returns how long to wait for the others, if there are any.
    fn take_replies(&mut self, seats: &mut SeatAccess, now: Instant) -> Option<Duration> {
        let mut timeout = None;
        for bot in &mut self.connections {
            let Some(stopwatch) = &mut bot.stopwatch else { continue };
            let waited = stopwatch.read(now);
            match bot.take_reply(seats, waited) {
                Ok(Progress::Waiting(left)) => timeout = Some(left.min(timeout.unwrap_or(TICK))),
                Ok(Progress::Replied) => {}
                // A kept process may have exited or written something after its last match, as bots are allowed to.
                Err(_) if seats.round() == 0 && bot.restart() => {
                    bot.ask(seats, &mut self.line);
                    timeout = Some(Duration::ZERO);
                }
                Err(cause) => bot.fault(seats, cause),
            }
        }
        self.faulted.extend(self.connections.extract_if(.., |bot| bot.has_faulted));
        timeout
    }

    /// Asks as many of the bots that are left as may think at once. Returns whether there were any.
    fn ask_more(&mut self, seats: &mut SeatAccess) -> bool {
        let mut has_asked = false;
        for bot in self.connections.iter_mut().filter(|bot| !bot.is_asked).take(self.max_thinking) {
            bot.ask(seats, &mut self.line);
            has_asked = true;
        }
        has_asked
    }

    /// Waits until every bot has replied or faulted, or the match is cancelled.
    fn take_all_replies(&mut self, seats: &mut SeatAccess) {
        let mut now = Instant::now();
        while self.ask_more(seats) {
            while let Some(timeout) = self.take_replies(seats, now) {
                if self.options.cancelled.load(Ordering::Relaxed) {
                    return;
                }
                now = self.listen(seats, timeout);
            }
        }
    }

    /// Waits for the bots whose input is closed.
    fn wait_for_exits(&mut self, seats: &mut SeatAccess) {
        let mut stopwatch = Stopwatch::start();
        let has_yet_to_exit = |bot: &mut BotConnection| bot.stopwatch.is_some() && bot.process.exit_status().is_none();
        while self.connections.iter_mut().any(has_yet_to_exit) && stopwatch.read(Instant::now()) < GRACE {
            self.listen(seats, Duration::from_millis(1));
            for bot in &mut self.connections {
                bot.drop_late_output();
            }
        }
    }
}

impl ExternalPlayer for Session {
    fn play(&mut self, seats: &mut SeatAccess) {
        for bot in &mut self.connections {
            bot.is_asked = false;
        }
        self.take_all_replies(seats);
        for mut bot in self.faulted.drain(..) {
            if let Some(cause) = machine_trouble(&bot.program, &bot.program.words, &mut bot.process) {
                seats.abandon(trouble(cause));
            }
        }
    }

    fn end(&mut self, seats: &mut SeatAccess, ranks: &[u32]) {
        let is_strict = self.options.forbid_surplus_replies;
        let is_kept = |bot: &BotConnection| bot.program.keep_alive && !is_strict;
        Message::End { scores: seats.game().scores().into(), ranks: ranks.into() }.write(&mut self.line);
        for bot in &mut self.connections {
            bot.process.pipes.send(&self.line);
            if !is_kept(bot) {
                bot.process.pipes.close_input();
                bot.stopwatch = Some(Stopwatch::start());
            }
        }
        self.wait_for_exits(seats);

        for mut bot in std::mem::take(&mut self.connections) {
            bot.process.read_what_is_left(true);
            bot.pass_on_log(seats, true);
            // Many a bot takes `end` for one more round, which does no harm.
            let surplus = bot.drop_late_output();
            if is_strict && surplus > 1 {
                bot.fault(seats, FaultCause::SurplusReplies(surplus));
            } else if is_kept(&bot) && bot.process.pipes.backlog() == 0 {
                self.options.pool.keep(bot.program, bot.process);
            }
        }
    }
}
