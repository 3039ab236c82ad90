//! One outside bot in one match: asking it, reading its reply, and keeping its time.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use rectangles_base::shortened;
use rectangles_core::protocol::{BadReply, Message, Reply, Start, VERSION, quote};
use rectangles_core::{FaultCause, Seat, Silence, TimeLimit, seat_letter};
use rectangles_sim::engine::SeatAccess;

use super::clock::{BotClock, Overrun};
use super::launcher::{self, LaunchError};
use super::pipes::Pipes;
use super::process::{Line, Process, SANDBOX_WAIT};
use super::stopwatch::{Stopwatch, TICK};
use crate::limits::{Clock, Limits};
use crate::program::Program;

/// How long after the end of its output a bot's exit status is waited for. It usually follows at once.
const EXIT_WAIT: Duration = Duration::from_secs(1);
/// In a longer reply a confined bot may have passed a limit and come back under it, so it is looked at once more.
const LONG_REPLY: Duration = Duration::from_millis(15);
const MAX_BACKLOG_BYTES: usize = 4 << 20;
const MAX_ECHOED_CHARS: usize = 2_000;
/// How long a kept process has for its first reply once it has written something else, before a new one is tried.
const STALE_LINE_WAIT: Duration = Duration::from_secs(2);

pub struct BotConnection {
    seat: Seat,
    seed: u64,
    limits: Limits,
    /// Whether its log goes to standard error as it comes.
    pub echo_log: bool,
    pub program: Arc<Program>,
    pub process: Process,
    /// Whether the process is left from another match.
    is_reused: bool,
    /// Whether that process has written a line that is no first reply.
    has_stale_lines: bool,
    /// It runs while a reply is awaited.
    pub stopwatch: Option<Stopwatch>,
    /// The replies that came after the last round's.
    surplus_replies: usize,
    clock: BotClock,
    /// Whether too much of the earlier rounds' input was still unread when it was asked.
    has_backlog: bool,
    pub has_faulted: bool,
    /// Whether it has had this round's message.
    pub is_asked: bool,
}

pub enum Progress {
    Replied,
    /// Look again after this long at the latest.
    Waiting(Duration),
}

impl BotConnection {
    /// `kept` is a process of the bot that an earlier match left.
    pub fn new(
        seat: Seat,
        seed: u64,
        limits: Limits,
        program: &Arc<Program>,
        kept: Option<Process>,
    ) -> Result<Self, LaunchError> {
        let is_reused = kept.is_some();
        let mut process = match kept {
            Some(process) => process,
            None => launcher::start_bot(program)?,
        };
        process.forget();
        Ok(Self {
            seat,
            seed,
            limits,
            echo_log: false,
            program: program.clone(),
            clock: BotClock::new(limits, program.conditions.clock, process.id(), !is_reused),
            process,
            is_reused,
            has_stale_lines: false,
            stopwatch: None,
            surplus_replies: 0,
            has_backlog: false,
            has_faulted: false,
            is_asked: false,
        })
    }

    /// Replaces a kept process with a new one. Returns whether it did.
    pub fn restart(&mut self) -> bool {
        if !std::mem::take(&mut self.is_reused) {
            return false;
        }
        let Ok(process) = launcher::start_bot(&self.program) else { return false };
        self.clock = BotClock::new(self.limits, self.program.conditions.clock, process.id(), true);
        self.process = process;
        self.has_stale_lines = false;
        true
    }

    /// `line` is a buffer to write the message in.
    pub fn ask(&mut self, seats: &mut SeatAccess, line: &mut Vec<u8>) {
        if seats.round() == 0 {
            self.start_message(seats).write(line);
            seats.record_start_message(self.seat, String::from_utf8_lossy(line).trim_end());
        } else {
            Message::round(seats.game(), seats.seen_by(self.seat), self.clock.left_ms()).write(line);
        }
        self.has_backlog = self.process.pipes.backlog() > MAX_BACKLOG_BYTES;
        self.process.pipes.send(line);
        self.stopwatch = Some(Stopwatch::start());
        self.is_asked = true;
    }

    fn start_message(&self, seats: &SeatAccess) -> Message<'static> {
        Message::Start(Start {
            protocol: VERSION,
            you: self.seat,
            players: seats.game().players(),
            seed: self.seed,
            move_ms: self.limits.move_ms,
            total_ms: Some(self.limits.total_ms).filter(|&total_ms| total_ms > 0),
            rules: *seats.game().rules(),
            params: self.program.params_json(),
            marks: seats.wants_marks(self.seat),
        })
    }

    /// Plays the reply if it has come.
    pub fn take_reply(&mut self, seats: &mut SeatAccess, waited: Duration) -> Result<Progress, FaultCause> {
        let progress = self.look_for_reply(seats, waited);
        if let Ok(Progress::Waiting(_)) = progress {
            return self
                .process
                .passed_limit(false)
                .map_or(progress, |resource| Err(FaultCause::PassedLimit(resource)));
        }

        self.stopwatch = None;
        let (thinking, overrun) = self.clock.stop(seats.round(), waited);
        seats.add_thinking_time(self.seat, thinking);
        // Passing a limit explains whatever else went wrong.
        if let Some(resource) = self.process.passed_limit(progress.is_err() || waited > LONG_REPLY) {
            return Err(FaultCause::PassedLimit(resource));
        }
        match overrun {
            Some(overrun) if progress.is_ok() => Err(self.timeout(overrun, seats.round())),
            _ => progress,
        }
    }

    fn look_for_reply(&mut self, seats: &mut SeatAccess, waited: Duration) -> Result<Progress, FaultCause> {
        if self.has_backlog {
            return Err(FaultCause::InputUnread);
        }
        let round = seats.round();
        let mut line = self.process.next_line();
        let mut time_left = Ok(Duration::ZERO);
        let mut exit_status = None;
        if !matches!(line, Line::Whole(_)) {
            let is_coming_up = !self.process.has_started() && waited < SANDBOX_WAIT;
            time_left = if is_coming_up { Ok(TICK) } else { self.clock.time_left(round, waited) };
            exit_status = if waited >= TICK { self.process.exit_status() } else { None };
        }
        if self.has_stale_lines && round == 0 && waited > STALE_LINE_WAIT {
            return Err(self.timeout(Overrun::Time(TimeLimit::Start), round));
        }
        if matches!(line, Line::NotYet) && (exit_status.is_some() || time_left.is_err()) {
            // The arena may itself have been held up, so what is already in the pipe counts.
            Pipes::wait(&mut [(&mut self.process.pipes, true)], Duration::ZERO);
            line = self.process.next_line();
        }

        match line {
            // What a kept process printed after `end` may arrive only now.
            Line::Whole(line) if self.is_reused && round == 0 && !mentions(&line, "place") => {
                self.has_stale_lines = true;
                Ok(Progress::Waiting(Duration::ZERO))
            }
            Line::Whole(line) => {
                self.play_reply(seats, &line).map_err(FaultCause::BadReply)?;
                Ok(Progress::Replied)
            }
            Line::TooLong => Err(FaultCause::LineTooLong { beginning: quote(self.process.unfinished_line()) }),
            Line::NotYet if let Some(status) = exit_status => Err(FaultCause::Exited(status)),
            Line::NotYet if self.process.pipes.received.output_closed => match self.process.exit_status() {
                Some(status) => Err(FaultCause::Exited(status)),
                None if time_left.is_ok() && waited < EXIT_WAIT => Ok(Progress::Waiting(Duration::from_millis(1))),
                None => Err(FaultCause::ClosedOutput),
            },
            Line::NotYet => time_left.map(Progress::Waiting).map_err(|overrun| self.timeout(overrun, round)),
        }
    }

    pub fn fault(&mut self, seats: &mut SeatAccess, cause: FaultCause) {
        self.process.read_what_is_left(false);
        self.pass_on_log(seats, true);
        let missing = self.process.missing_package().filter(|_| matches!(cause, FaultCause::Exited(_)));
        seats.fault(self.seat, missing.map_or(cause, FaultCause::MissingPackage), &self.process.log_tail());
        self.has_faulted = true;
    }

    pub fn pass_on_log(&mut self, seats: &mut SeatAccess, is_last: bool) {
        self.process.drain_log(is_last, |line| {
            if self.echo_log {
                let line = shortened(line, MAX_ECHOED_CHARS);
                _ = writeln!(std::io::stderr(), "[{} {}] {line}", seat_letter(self.seat), seats.round());
            }
            seats.log(self.seat, line);
        });
    }

    /// Drops the output that has come since the last round, and returns how many replies there have been in it.
    pub fn drop_late_output(&mut self) -> usize {
        loop {
            match self.process.next_line() {
                Line::Whole(line) => self.surplus_replies += usize::from(mentions(&line, "moves")),
                Line::TooLong => self.process.forget(),
                Line::NotYet => return self.surplus_replies,
            }
        }
    }

    fn play_reply(&self, seats: &mut SeatAccess, line: &[u8]) -> Result<(), BadReply> {
        let reply = Reply::parse(line)?;
        let rules = *seats.game().rules();
        if seats.round() == 0 {
            seats.place(self.seat, &reply.places(&rules)?);
        } else {
            seats.order(self.seat, &reply.moves(&rules)?);
        }
        if seats.wants_marks(self.seat) {
            seats.mark(self.seat, reply.marks());
        }
        Ok(())
    }

    fn timeout(&self, overrun: Overrun, round: u32) -> FaultCause {
        let limit = match overrun {
            Overrun::Sleep(time) => return FaultCause::Asleep { seconds: time.as_secs() },
            Overrun::Time(limit) => limit,
        };
        let ms = self.clock.limit_ms(limit);
        if self.program.conditions.clock == Clock::Cpu {
            return FaultCause::OutOfProcessorTime { limit, ms };
        }
        let silence = match self.process.unfinished_line() {
            [] if self.process.pipes.backlog() > 0 => Silence::InputUnread,
            [] if round == 0 => Silence::NothingYet,
            [] => Silence::NothingNew,
            begun => Silence::UnfinishedLine(quote(begun)),
        };
        FaultCause::NoReply { limit, ms, silence }
    }
}

/// Whether a line has this JSON key, however wrong the rest of it is.
fn mentions(line: &[u8], key: &str) -> bool {
    String::from_utf8_lossy(line).contains(&format!("\"{key}\""))
}
