//! A running bot, whose streams are read as lines.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rectangles_base::shortened;
use rectangles_core::Resource;

use super::group::Group;
use super::missing_import;
use super::pipes::Pipes;
use super::sandbox::Monitor;

/// How long a bot has to exit after its last `end`.
pub const GRACE: Duration = Duration::from_millis(500);
/// How long the sandbox may take to come up, and to go.
pub const SANDBOX_WAIT: Duration = Duration::from_secs(60);
/// Enough reads to empty a pipe, and few enough that a bot that keeps writing cannot hold the match.
const READS_TO_EMPTY_A_PIPE: usize = 8;
const MAX_REPLY_BYTES: usize = 1 << 20;
/// A longer line of the log is broken up.
const MAX_LOG_LINE_BYTES: usize = 4 << 10;
/// How much of the log's end a fault's message quotes.
const TAIL_LINES: usize = 10;
const TAIL_LINE_CHARS: usize = 200;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Process {
    pub pipes: Pipes,
    /// A confined process has one.
    pub monitor: Option<Monitor>,
    child: Child,
    /// How much of the unread output is known to have no line end.
    searched: usize,
    has_written: bool,
    log_tail: Vec<String>,
    /// The last line of its log that began with the name of an error.
    last_error: String,
    _group: Group,
}

pub enum Line {
    Whole(Vec<u8>),
    TooLong,
    NotYet,
}

impl Process {
    pub fn spawn(mut command: Command, monitor: Option<Monitor>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = Group::spawn(&mut command)?;
        let input = child.stdin.take().expect("the input is piped");
        let output = child.stdout.take().expect("the output is piped");
        let log = child.stderr.take().expect("the log is piped");
        let pipes = Pipes::new(input, output, log)?;
        if let Some(monitor) = &monitor {
            monitor.start(child.id(), group.id());
        }
        Ok(Self {
            pipes,
            monitor,
            child,
            searched: 0,
            has_written: false,
            log_tail: Vec::new(),
            last_error: String::new(),
            _group: group,
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Whether the bot's own command has begun. The sandbox writes a blank line as its last step.
    pub fn has_started(&mut self) -> bool {
        self.note_output();
        self.has_written || self.monitor.is_none()
    }

    fn note_output(&mut self) {
        self.has_written |= !self.pipes.received.output.is_empty();
    }

    /// The limit of the sandbox for which it was ended. With `look_now` the answer is not even a moment old.
    pub fn passed_limit(&self, look_now: bool) -> Option<Resource> {
        let monitor = self.monitor.as_ref()?;
        if look_now {
            monitor.check_now();
        }
        monitor.passed_limit()
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// The next line of output that is not blank.
    pub fn next_line(&mut self) -> Line {
        self.note_output();
        let is_closed = self.pipes.received.output_closed;
        let output = &mut self.pipes.received.output;
        if self.searched == 0 {
            let blank = output.len() - without_leading_blanks(output).len();
            output.drain(..blank);
        }

        let line_end = output[self.searched..].iter().position(|&byte| byte == b'\n');
        let length = line_end.map_or(output.len(), |end| self.searched + end);
        if length > MAX_REPLY_BYTES {
            return Line::TooLong;
        }
        if line_end.is_some() || (is_closed && length > 0) {
            self.searched = 0;
            return Line::Whole(output.drain(..length).collect());
        }
        // What little has come may yet turn out to be a byte-order mark.
        self.searched = if length < BYTE_ORDER_MARK.len() { 0 } else { length };
        Line::NotYet
    }

    /// Output that no line end has followed.
    pub fn unfinished_line(&self) -> &[u8] {
        &self.pipes.received.output
    }

    /// Takes in what is in the pipes now.
    pub fn read_what_is_left(&mut self, read_output: bool) {
        for _ in 0..READS_TO_EMPTY_A_PIPE {
            Pipes::wait(&mut [(&mut self.pipes, read_output)], Duration::ZERO);
        }
    }

    /// Treats its output as more of its log, as befits a build.
    pub fn add_output_to_log(&mut self) {
        self.note_output();
        let received = &mut self.pipes.received;
        received.log.append(&mut received.output);
    }

    /// Drops what an earlier match left.
    pub fn forget(&mut self) {
        self.pipes.received.output.clear();
        self.searched = 0;
        self.log_tail.clear();
        self.last_error.clear();
    }

    /// Passes on the log's new lines. An unfinished one waits, unless these are the last.
    pub fn drain_log(&mut self, is_last: bool, mut pass_on: impl FnMut(&str)) {
        let log = &mut self.pipes.received.log;
        let whole_lines = log.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let is_overlong = log.len() - whole_lines > MAX_LOG_LINE_BYTES;
        let end = if is_last || is_overlong { log.len() } else { whole_lines };
        if end == 0 {
            return;
        }

        if let Some(monitor) = &self.monitor {
            monitor.count_output(end);
        }
        let text = String::from_utf8_lossy(&log[..end]);
        for line in text.lines() {
            pass_on(line);
            if line.split([':', ' ']).next().is_some_and(|word| word.ends_with("Error") || word.ends_with("Exception"))
            {
                self.last_error = shortened(line, TAIL_LINE_CHARS);
            }
        }
        let newest: Vec<&str> = text.lines().rev().filter(|line| !line.trim().is_empty()).take(TAIL_LINES).collect();
        self.log_tail.extend(newest.into_iter().rev().map(|line| shortened(line, TAIL_LINE_CHARS)));
        self.log_tail.drain(..self.log_tail.len().saturating_sub(TAIL_LINES));
        log.drain(..end);
    }

    /// The log's last lines that are not blank. Node.js follows an error with a long stack, so the error is kept too.
    pub fn log_tail(&self) -> Vec<String> {
        let is_lost = !self.last_error.is_empty() && !self.log_tail.contains(&self.last_error);
        let lost = is_lost.then(|| [self.last_error.clone(), "…".to_owned()]);
        lost.into_iter().flatten().chain(self.log_tail.iter().cloned()).collect()
    }

    /// The package that it could not import, if that was its last error.
    pub fn missing_package(&self) -> Option<String> {
        missing_import::package_in(&self.last_error)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(monitor) = &self.monitor {
            monitor.stop();
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Closes the processes' input, and ends those that have not exited within the [`GRACE`].
pub fn let_exit(mut processes: Vec<Process>) {
    let started = Instant::now();
    for process in &mut processes {
        process.pipes.close_input();
    }
    while !processes.is_empty() && started.elapsed() < GRACE {
        let mut pipes: Vec<_> = processes.iter_mut().map(|process| (&mut process.pipes, true)).collect();
        Pipes::wait(&mut pipes, Duration::from_millis(1));
        for process in &mut processes {
            process.forget();
            process.pipes.received.log.clear();
        }
        processes.retain_mut(|process| process.exit_status().is_none());
    }
}

fn without_leading_blanks(mut bytes: &[u8]) -> &[u8] {
    while let Some(rest) = bytes.trim_ascii_start().strip_prefix(BYTE_ORDER_MARK) {
        bytes = rest;
    }
    bytes.trim_ascii_start()
}
