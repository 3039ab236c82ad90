//! Runs a bot's build: by name, under a time limit, and tied to the arena as a bot is.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rectangles_base::{Activity, shell_line, shortened};
use rectangles_core::FaultCause;

use super::diagnosis::machine_trouble;
use super::launcher::{self, LaunchError};
use super::missing_import;
use super::pipes::Pipes;
use super::process::{Process, SANDBOX_WAIT};
use super::stopwatch::{Stopwatch, TICK};
use crate::limits::HostOptions;
use crate::program::Program;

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

/// A build that has succeeded.
pub struct Built(Process);

impl Built {
    /// Where a confined build has left its files. They last as long as this does.
    pub fn folder(&self) -> Option<PathBuf> {
        self.0.monitor.as_ref()?.working_folder()
    }
}

pub fn build(name: &str, program: &Program, words: &[String], host: HostOptions) -> Result<Built, LaunchError> {
    let activity = Activity::start(format!("Building {name}"));
    let mut process = launcher::start_build(program, words)?;
    if process.monitor.is_some() {
        wait_for_the_sandbox(&mut process)?;
        process.pipes.send(b"go\n");
    }
    process.pipes.close_input();

    let mut stopwatch = Stopwatch::start();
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
        if status.is_some() || stopwatch.read(Instant::now()) > host.build_time() {
            break status;
        }
    };

    let ending = match (process.passed_limit(true), status) {
        (Some(resource), _) => format!("was ended: {resource}"),
        (None, Some(status)) if status.success() => return wait_for_stragglers(process),
        (None, Some(status)) => format!("failed ({status})"),
        (None, None) => format!("took over {} s; --build-seconds allows more", host.build_time().as_secs()),
    };
    if let Some(cause) = machine_trouble(program, words, &mut process) {
        return Err(LaunchError::Machine(cause));
    }
    let log = log.text();
    let missing = log.lines().find_map(missing_import::package_in).map(FaultCause::MissingPackage);
    let advice = missing.map_or_else(String::new, |cause| format!("{cause}.\n"));
    let message = format!("{advice}its build, `{}`, {ending}\n{log}", shortened(&shell_line(words), MAX_LINE_CHARS));
    Err(LaunchError::Bot(message.trim_end().replace('\n', "\n    ")))
}

/// The build's folder must be open before the build can end, or it would vanish with the sandbox.
fn wait_for_the_sandbox(process: &mut Process) -> Result<(), LaunchError> {
    let mut stopwatch = Stopwatch::start();
    while process.exit_status().is_none() && stopwatch.read(Instant::now()) < SANDBOX_WAIT {
        process.passed_limit(true);
        if process.monitor.as_ref().is_some_and(|monitor| monitor.working_folder().is_some()) {
            return Ok(());
        }
        Pipes::wait(&mut [(&mut process.pipes, false)], Duration::from_millis(2));
    }
    process.read_what_is_left(false);
    process.drain_log(true, |_| {});
    Err(LaunchError::Machine(format!("the sandbox did not start. {}", process.log_tail().join(" "))))
}

/// A process that was still alive could change the files while they are being taken.
fn wait_for_stragglers(process: Process) -> Result<Built, LaunchError> {
    let mut stopwatch = Stopwatch::start();
    while process.monitor.as_ref().is_some_and(|monitor| !monitor.is_empty()) {
        if stopwatch.read(Instant::now()) > SANDBOX_WAIT {
            return Err(LaunchError::Machine("a build's processes did not end".to_owned()));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(Built(process))
}

impl BuildLog {
    fn add(&mut self, line: &str) {
        if line.is_empty() && self.first.is_empty() {
            return;
        }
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
