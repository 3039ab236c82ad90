//! A running bot, whose streams are read as lines.

use std::collections::VecDeque;
use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

use super::Pipes;
use super::group::Group;
use crate::files::shortened;

pub const MOST_REPLY_BYTES: usize = 1 << 20;
/// A longer line of the log is broken up.
const MOST_LOG_LINE_BYTES: usize = 4 << 10;
const QUOTED_LOG_LINES: usize = 10;

pub struct Process {
    pub pipes: Pipes,
    child: Child,
    /// How much of the unread output is known to have no line end.
    searched: usize,
    log_tail: VecDeque<String>,
    _group: Group,
}

pub enum Line {
    Whole(Vec<u8>),
    TooLong,
    NotYet,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let (group, mut child) =
            Group::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let ((input, output), log) =
            child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take()).expect("all three are piped");
        Ok(Self {
            pipes: Pipes::new(input, output, log)?,
            child,
            searched: 0,
            log_tail: VecDeque::new(),
            _group: group,
        })
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// The next line of output that is not blank.
    pub fn next_line(&mut self) -> Line {
        let (output, closed) = (&mut self.pipes.received.output, self.pipes.received.output_closed);
        if self.searched == 0 {
            while let Some(rest) = output.trim_ascii_start().strip_prefix("\u{feff}".as_bytes()) {
                output.drain(..output.len() - rest.len());
            }
            output.drain(..output.len() - output.trim_ascii_start().len());
        }
        let end = output[self.searched..].iter().position(|&byte| byte == b'\n').map(|end| self.searched + end);
        match end.or(Some(output.len()).filter(|&length| closed && length > 0)) {
            end if end.unwrap_or(output.len()) > MOST_REPLY_BYTES => Line::TooLong,
            Some(end) => {
                self.searched = 0;
                Line::Whole(output.drain(..end).collect())
            }
            None => {
                // What little has come may yet turn out to be a byte-order mark.
                self.searched = if output.len() < 3 { 0 } else { output.len() };
                Line::NotYet
            }
        }
    }

    /// Output that no line end has followed.
    pub fn unfinished_line(&self) -> &[u8] {
        &self.pipes.received.output
    }

    /// Drops what an earlier match left.
    pub fn forget(&mut self) {
        self.pipes.received.output.clear();
        self.searched = 0;
        self.log_tail.clear();
    }

    /// Passes on the log's new lines. An unfinished one waits, unless these are the `last`.
    pub fn drain_log(&mut self, last: bool, mut note: impl FnMut(&str)) {
        let log = &mut self.pipes.received.log;
        let whole = log.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let end = if last || log.len() - whole > MOST_LOG_LINE_BYTES { log.len() } else { whole };
        if end == 0 {
            return;
        }
        let text = String::from_utf8_lossy(&log[..end]);
        text.lines().for_each(&mut note);
        let newest: Vec<&str> =
            text.lines().rev().filter(|line| !line.trim().is_empty()).take(QUOTED_LOG_LINES).collect();
        self.log_tail.extend(newest.into_iter().rev().map(|line| shortened(line, 200)));
        self.log_tail.drain(..self.log_tail.len().saturating_sub(QUOTED_LOG_LINES));
        log.drain(..end);
    }

    /// The end of the log, to follow a fault's message.
    pub fn quote_log(&self) -> String {
        if self.log_tail.is_empty() {
            return String::new();
        }
        self.log_tail.iter().fold("\nIts log ends:".to_owned(), |quote, line| quote + "\n" + line)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
