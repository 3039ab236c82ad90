//! Runs a bot's build: by name, under a time limit, and tied to the arena as a bot is.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rectangles_base::{Activity, shell_line, shortened};

use super::launcher::{self, LaunchError};
use super::pipes::Pipes;
use crate::bots::limits::HostOptions;
use crate::bots::program::Program;

const TICK: Duration = Duration::from_millis(25);
/// A compiler's first errors explain the later ones, and its last lines sum up.
const FIRST_LINES: usize = 40;
const LAST_LINES: usize = 20;
const MAX_LINE_CHARS: usize = 300;

/// What a build printed, without the middle if it is long.
#[derive(Default)]
struct BuildLog {
    first: Vec<String>,
    last: VecDeque<String>,
    left_out: u64,
}

/// Returns what the build printed.
pub fn build(name: &str, program: &Program, words: &[String], host: HostOptions) -> Result<String, LaunchError> {
    let activity = Activity::start(format!("Building {name}"));
    let started = Instant::now();
    let mut process = launcher::start_build(program, words)?;
    process.pipes.close_input();

    let mut log = BuildLog::default();
    let status = loop {
        Pipes::wait(&mut [(&mut process.pipes, true)], TICK);
        let status = process.exit_status();
        if status.is_some() {
            process.read_what_is_left(true);
        }
        process.add_output_to_log();
        process.drain_log(status.is_some(), |line| {
            activity.set_detail(shortened(line.trim(), 60));
            log.add(line);
        });
        if status.is_some() || started.elapsed() > host.build_time() {
            break status;
        }
    };

    let ending = match status {
        Some(status) if status.success() => return Ok(log.text()),
        Some(status) => format!("failed ({status})"),
        None => format!("took over {} s; --build-seconds allows more", host.build_time().as_secs()),
    };
    let message = format!("its build, `{}`, {ending}\n{}", shell_line(words), log.text());
    Err(LaunchError::Bot(message.trim_end().replace('\n', "\n    ")))
}

impl BuildLog {
    fn add(&mut self, line: &str) {
        let line = shortened(line, MAX_LINE_CHARS);
        if self.first.len() < FIRST_LINES {
            self.first.push(line);
            return;
        }
        self.last.push_back(line);
        if self.last.len() > LAST_LINES {
            self.last.pop_front();
            self.left_out += 1;
        }
    }

    fn text(self) -> String {
        let mut lines = self.first;
        if self.left_out > 0 {
            lines.push(format!("… {} more lines …", self.left_out));
        }
        lines.extend(self.last);
        lines.join("\n")
    }
}
