//! The outside bots of one match. All are asked at once, and each has its own clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rectangles_base::{Error, Result};
use rectangles_core::protocol::Message;
use rectangles_core::{FaultKind, Seat};
use rectangles_sim::engine::{ExternalPlayer, SeatAccess};

use super::connection::{BotConnection, Progress, TICK};
use super::pipes::Pipes;
use super::process::Process;
use crate::bots::limits::Limits;
use crate::bots::program::Program;

/// How long a bot has to exit after `end`.
const GRACE: Duration = Duration::from_millis(500);
const MAX_POOLED: usize = 32;

/// Processes that wait for their next match, oldest first.
pub type Pool = Arc<Mutex<Vec<(Arc<Program>, Process)>>>;

pub struct Session {
    connections: Vec<BotConnection>,
    limits: Limits,
    pool: Pool,
    echo_logs: bool,
    cancelled: Arc<AtomicBool>,
    /// A buffer for messages.
    line: Vec<u8>,
}

impl Session {
    pub fn new(limits: Limits, pool: Pool, echo_logs: bool, cancelled: Arc<AtomicBool>) -> Self {
        Self { connections: Vec::new(), limits, pool, echo_logs, cancelled, line: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.connections.is_empty()
    }

    /// Starts a bot, or takes its process from the pool.
    pub fn connect(&mut self, seat: Seat, seed: u64, name: &str, program: &Arc<Program>) -> Result<()> {
        let mut pool = self.pool.lock().expect("no holder panics");
        let index = pool.iter().position(|(owner, _)| Arc::ptr_eq(owner, program));
        let kept = index.map(|index| pool.remove(index).1);

        let mut connection = BotConnection::new(seat, seed, self.limits, program, kept)
            .map_err(|cause| Error::Input(format!("{name} cannot be started: {cause}")))?;
        connection.echo_log = self.echo_logs;
        self.connections.push(connection);
        Ok(())
    }

    /// Waits for news from any bot, passes their logs on, and returns when the wait ended.
    fn listen(&mut self, seats: &mut SeatAccess, timeout: Duration) -> Instant {
        let connections = self.connections.iter_mut();
        let mut pipes: Vec<_> = connections.map(|bot| (&mut bot.process.pipes, bot.asked.is_some())).collect();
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
            let Some(asked) = bot.asked else { continue };
            let waited = now.saturating_duration_since(asked);
            match bot.take_reply(seats, waited) {
                Ok(Progress::Waiting(left)) => timeout = Some(left.min(timeout.unwrap_or(TICK))),
                Ok(Progress::Replied) => bot.stop_clock(seats, waited),
                // A kept process may have exited after its last match, as bots are allowed to.
                Err(cause) if cause.kind() == FaultKind::Crash && seats.round() == 0 && bot.restart() => {
                    bot.ask(seats, &mut self.line);
                    timeout = Some(Duration::ZERO);
                }
                Err(cause) => {
                    bot.stop_clock(seats, waited);
                    bot.fault(seats, cause);
                }
            }
        }
        self.connections.retain(|bot| !bot.has_faulted);
        timeout
    }

    fn keep(&self, bot: BotConnection) {
        let mut pool = self.pool.lock().expect("no holder panics");
        if pool.len() == MAX_POOLED {
            pool.remove(0);
        }
        pool.push((bot.program, bot.process));
    }
}

impl ExternalPlayer for Session {
    fn play(&mut self, seats: &mut SeatAccess) {
        let mut now = Instant::now();
        for bot in &mut self.connections {
            bot.ask(seats, &mut self.line);
        }
        while let Some(timeout) = self.take_replies(seats, now) {
            if self.cancelled.load(Ordering::Relaxed) {
                return;
            }
            now = self.listen(seats, timeout);
        }
    }

    fn end(&mut self, seats: &mut SeatAccess, ranks: &[u32]) {
        Message::End { scores: seats.game().scores().into(), ranks: ranks.into() }.write(&mut self.line);
        let started = Instant::now();
        for bot in &mut self.connections {
            bot.process.pipes.send(&self.line);
            if !bot.program.keep_alive {
                bot.process.pipes.close_input();
                bot.asked = Some(started);
            }
        }

        let has_yet_to_exit = |bot: &mut BotConnection| bot.asked.is_some() && bot.process.exit_status().is_none();
        while self.connections.iter_mut().any(has_yet_to_exit) && started.elapsed() < GRACE {
            self.listen(seats, Duration::from_millis(1));
            for bot in &mut self.connections {
                bot.process.forget();
            }
        }

        for mut bot in std::mem::take(&mut self.connections) {
            bot.finish_log(seats);
            if bot.program.keep_alive && bot.process.pipes.backlog() == 0 {
                self.keep(bot);
            }
        }
    }
}
