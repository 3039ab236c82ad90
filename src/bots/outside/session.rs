//! The outside bots of one match. All are asked at once, and each has its own clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::guest::{Guest, TICK};
use super::process::Process;
use super::protocol::Message;
use super::{Pipes, Program};
use crate::files::{Error, Result};
use crate::game::Seat;
use crate::sim::{FaultKind, Outsiders, Table};

/// How long a bot has to exit after `end`.
const GRACE: Duration = Duration::from_millis(500);
const MOST_POOLED: usize = 32;

/// Time limits in milliseconds. 0 is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub start_ms: u32,
    pub move_ms: u32,
    /// For all of a match's replies but the first.
    pub total_ms: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { start_ms: 10_000, move_ms: 1_000, total_ms: 0 }
    }
}

/// Processes that wait for their next match, oldest first.
pub type Pool = Arc<Mutex<Vec<(Arc<Program>, Process)>>>;

pub struct Session {
    guests: Vec<Guest>,
    limits: Limits,
    pool: Pool,
    echo_logs: bool,
    cancelled: Arc<AtomicBool>,
    line: Vec<u8>,
}

impl Session {
    pub fn new(limits: Limits, pool: Pool, echo_logs: bool, cancelled: Arc<AtomicBool>) -> Self {
        Self { guests: Vec::new(), limits, pool, echo_logs, cancelled, line: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.guests.is_empty()
    }

    /// Starts a bot, or takes its process from the pool.
    pub fn seat(&mut self, seat: Seat, seed: u64, name: &str, program: &Arc<Program>) -> Result<()> {
        let waiting = self
            .pool
            .lock()
            .ok()
            .and_then(|mut pool| pool.extract_if(.., |(owner, _)| Arc::ptr_eq(owner, program)).next());
        let guest = Guest::new(seat, seed, program, waiting.map(|(_, process)| process));
        self.guests.push(guest.map_err(|cause| Error::Input(format!("{name} cannot be started: {cause}")))?);
        Ok(())
    }

    /// Waits for news from any bot, passes their logs on, and returns when the wait ended.
    fn listen(&mut self, table: &mut Table, timeout: Duration) -> Instant {
        let mut pipes: Vec<_> =
            self.guests.iter_mut().map(|guest| (&mut guest.process.pipes, guest.asked.is_some())).collect();
        Pipes::wait(&mut pipes, timeout);
        let now = Instant::now();
        self.guests.iter_mut().for_each(|guest| guest.pass_on_log(table, self.echo_logs, false));
        now
    }
}

impl Outsiders for Session {
    fn play(&mut self, table: &mut Table) {
        let (limits, echo) = (self.limits, self.echo_logs);
        let mut now = Instant::now();
        self.guests.iter_mut().for_each(|guest| guest.ask(table, limits, &mut self.line));
        loop {
            let mut timeout = None;
            for guest in &mut self.guests {
                let Some(asked) = guest.asked else { continue };
                let waited = now.saturating_duration_since(asked);
                match guest.take_reply(table, limits, waited) {
                    Ok(Some(left)) => timeout = Some(left.min(timeout.unwrap_or(TICK))),
                    Ok(None) => guest.stop_clock(table, waited),
                    // A kept process may have exited after its last match, as bots are allowed to.
                    Err((FaultKind::Crash, _)) if table.round() == 0 && guest.restart() => {
                        guest.ask(table, limits, &mut self.line);
                        timeout = Some(Duration::ZERO);
                    }
                    Err(failure) => {
                        guest.stop_clock(table, waited);
                        guest.fault(table, failure, echo);
                    }
                }
            }
            self.guests.retain(|guest| !guest.faulted);
            match timeout.filter(|_| !self.cancelled.load(Ordering::Relaxed)) {
                Some(timeout) => now = self.listen(table, timeout),
                None => return,
            }
        }
    }

    fn leave(&mut self, table: &mut Table, ranks: &[u32]) {
        Message::End { scores: table.game().scores().into(), ranks: ranks.into() }.write(&mut self.line);
        let started = Instant::now();
        for guest in &mut self.guests {
            guest.process.pipes.send(&self.line);
            if !guest.program.keep_alive {
                guest.process.pipes.close_input();
                guest.asked = Some(started);
            }
        }
        let is_leaving = |guest: &mut Guest| guest.asked.is_some() && guest.process.exit_status().is_none();
        while self.guests.iter_mut().any(is_leaving) && started.elapsed() < GRACE {
            self.listen(table, Duration::from_millis(1));
            self.guests.iter_mut().for_each(|guest| guest.process.forget());
        }
        for mut guest in std::mem::take(&mut self.guests) {
            guest.finish_log(table, self.echo_logs);
            if guest.program.keep_alive
                && guest.process.pipes.backlog() == 0
                && let Ok(mut pool) = self.pool.lock()
            {
                if pool.len() == MOST_POOLED {
                    pool.remove(0);
                }
                pool.push((guest.program, guest.process));
            }
        }
    }
}
