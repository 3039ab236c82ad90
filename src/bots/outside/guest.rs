//! One outside bot in one match: asking it, reading its reply, and putting what went wrong in its author's terms.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::process::{Line, Process};
use super::protocol::{Message, Reply, Start, VERSION, quote};
use super::{Limits, Pipes, Program};
use crate::files::shortened;
use crate::game::{Seat, seat_letter};
use crate::sim::{FaultKind, Table};

/// How often a silent bot is looked at. Its child may hold its pipes open after it has died.
pub const TICK: Duration = Duration::from_millis(25);
const MOST_BACKLOG_BYTES: usize = 4 << 20;
/// Enough reads to empty a pipe, and few enough that a bot that keeps writing cannot hold the match.
const READS_TO_EMPTY_A_PIPE: usize = 8;

type Failure = (FaultKind, String);

pub struct Guest {
    seat: Seat,
    seed: u64,
    pub program: Arc<Program>,
    pub process: Process,
    /// Whether the process is left from another match.
    reused: bool,
    /// When it was asked, while its reply is awaited.
    pub asked: Option<Instant>,
    /// Its time for all replies but the first.
    spent: Duration,
    /// Whether too much of the earlier rounds' input was still unread when it was asked.
    deaf: bool,
    pub faulted: bool,
}

fn spawn(program: &Program) -> Result<Process, String> {
    Process::spawn(program.command()?).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => {
            "the interpreter in its #! line was not found (or that line ends in CRLF)".to_owned()
        }
        _ => error.to_string(),
    })
}

impl Guest {
    pub fn new(seat: Seat, seed: u64, program: &Arc<Program>, kept: Option<Process>) -> Result<Self, String> {
        let reused = kept.is_some();
        let mut process = kept.map_or_else(|| spawn(program), Ok)?;
        process.forget();
        Ok(Self {
            seat,
            seed,
            program: program.clone(),
            process,
            reused,
            asked: None,
            spent: Duration::ZERO,
            deaf: false,
            faulted: false,
        })
    }

    /// Replaces a kept process with a new one. Returns whether it did.
    pub fn restart(&mut self) -> bool {
        std::mem::take(&mut self.reused) && spawn(&self.program).map(|process| self.process = process).is_ok()
    }

    pub fn ask(&mut self, table: &mut Table, limits: Limits, line: &mut Vec<u8>) {
        if table.round() == 0 {
            let (rules, players) = (*table.game().rules(), table.game().players());
            let (params, marks) = (self.program.params_json(), table.wants_marks(self.seat));
            Message::Start(Start {
                protocol: VERSION,
                you: self.seat,
                players,
                seed: self.seed,
                move_ms: limits.move_ms,
                rules,
                params,
                marks,
            })
            .write(line);
            table.note_greeting(self.seat, String::from_utf8_lossy(line).trim_end());
        } else {
            Message::round(table.game(), table.seen_by(self.seat)).write(line);
        }
        self.deaf = self.process.pipes.backlog() > MOST_BACKLOG_BYTES;
        self.process.pipes.send(line);
        self.asked = Some(Instant::now());
    }

    /// Plays the reply if it has come. If it has not, returns how much longer to wait.
    pub fn take_reply(
        &mut self,
        table: &mut Table,
        limits: Limits,
        waited: Duration,
    ) -> Result<Option<Duration>, Failure> {
        if self.deaf {
            return Err((FaultKind::Timeout, "it does not read its input: read one line before each reply".to_owned()));
        }
        let (limit, overdue) = self.time_limit(limits, table.round());
        let exited = waited >= TICK && self.process.exit_status().is_some();
        let mut line = self.process.next_line();
        if matches!(line, Line::NotYet) && (exited || waited >= limit) {
            // The arena may itself have been held up, so what is already in the pipe counts.
            Pipes::wait(&mut [(&mut self.process.pipes, true)], Duration::ZERO);
            line = self.process.next_line();
        }
        match line {
            Line::Whole(line) => self.obey(table, &line).map(|()| None).map_err(|cause| (FaultKind::BadReply, cause)),
            Line::TooLong => Err((
                FaultKind::BadReply,
                format!("a line of over 1 MiB. It began: {}", quote(self.process.unfinished_line())),
            )),
            Line::NotYet if exited => Err(self.crash()),
            // Its exit status usually follows the end of its output at once.
            Line::NotYet if self.process.pipes.received.output_closed => match self.process.exit_status() {
                None if waited < limit.min(40 * TICK) => Ok(Some(Duration::from_millis(1))),
                _ => Err(self.crash()),
            },
            Line::NotYet if waited < limit => Ok(Some(limit - waited)),
            Line::NotYet => Err((FaultKind::Timeout, self.explain_timeout(limits, overdue))),
        }
    }

    pub fn stop_clock(&mut self, table: &mut Table, waited: Duration) {
        self.asked = None;
        self.spent += if table.round() == 0 { Duration::ZERO } else { waited };
        table.charge(self.seat, waited);
    }

    pub fn fault(&mut self, table: &mut Table, (kind, message): Failure, echo: bool) {
        self.finish_log(table, echo);
        table.fault(self.seat, kind, message + &self.process.quote_log());
        self.faulted = true;
    }

    pub fn pass_on_log(&mut self, table: &mut Table, echo: bool, last: bool) {
        self.process.drain_log(last, |line| {
            if echo {
                _ = writeln!(
                    std::io::stderr(),
                    "[{} {}] {}",
                    seat_letter(self.seat),
                    table.round(),
                    shortened(line, 2_000)
                );
            }
            table.log(self.seat, line);
        });
    }

    pub fn finish_log(&mut self, table: &mut Table, echo: bool) {
        for _ in 0..READS_TO_EMPTY_A_PIPE {
            Pipes::wait(&mut [(&mut self.process.pipes, false)], Duration::ZERO);
        }
        self.pass_on_log(table, echo, true);
    }

    fn obey(&self, table: &mut Table, line: &[u8]) -> Result<(), String> {
        let (reply, rules) = (Reply::parse(line)?, *table.game().rules());
        if table.round() == 0 {
            table.place(self.seat, &reply.places(&rules)?);
        } else {
            table.order(self.seat, &reply.moves(&rules)?);
        }
        if table.wants_marks(self.seat) {
            table.mark(self.seat, reply.marks());
        }
        Ok(())
    }

    /// How long this reply may take, and which limit says so.
    fn time_limit(&self, limits: Limits, round: u32) -> (Duration, Limit) {
        let time = |ms: u32| if ms == 0 { Duration::MAX } else { Duration::from_millis(ms.into()) };
        if round == 0 {
            return (time(limits.start_ms), Limit::Start);
        }
        (time(limits.move_ms), Limit::Move).min((time(limits.total_ms).saturating_sub(self.spent), Limit::Total))
    }

    fn crash(&mut self) -> Failure {
        let message = match self.process.exit_status() {
            Some(status) if status.success() => {
                "it exited before the match was over: keep reading until the input ends".to_owned()
            }
            Some(status) => format!("it exited ({status})"),
            None => "it closed its standard output".to_owned(),
        };
        (FaultKind::Crash, message)
    }

    fn explain_timeout(&self, limits: Limits, overdue: Limit) -> String {
        let (ms, flag) = match overdue {
            Limit::Total => return format!("it used up its {} ms for the whole match (--total-ms)", limits.total_ms),
            Limit::Start => (limits.start_ms, "--start-ms"),
            Limit::Move => (limits.move_ms, "--move-ms"),
        };
        match self.process.unfinished_line() {
            [] if self.process.pipes.backlog() > 0 => format!("no reply in {ms} ms, and it is not reading its input"),
            [] => format!("no reply in {ms} ms: did you flush? If it only needs longer, raise {flag}"),
            begun => {
                format!("no whole line in {ms} ms: end each reply with a newline. So far it wrote: {}", quote(begun))
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Limit {
    Start,
    Move,
    Total,
}
