//! What commands that play many matches share: stopping on a signal or on time, and word of faults as they happen.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rectangles_base::{Error, Result};
use rectangles_core::FaultKind;
use rectangles_tournament::scenario::command_line;
use rectangles_tournament::{Header, MatchResult};

use super::output;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct RunControl {
    started: Instant,
    time_limit: Duration,
    reported: HashSet<(usize, FaultKind)>,
}

/// What a closed terminal does, unless the program was started to ignore that, as by `nohup`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnHangUp {
    StopCleanly,
    /// The program ends at once, so a cluster's job stays in the queue.
    Exit,
}

impl RunControl {
    pub fn new(hours: Option<f64>) -> Self {
        let time_limit = hours.map_or(Duration::MAX, |hours| Duration::from_secs_f64(hours * 3600.0));
        Self { started: Instant::now(), time_limit, reported: HashSet::new() }
    }

    /// From here on the first Ctrl-C asks for a clean stop, and the second ends the program.
    pub fn catch_signals(&self, on_hang_up: OnHangUp) {
        keeping_hang_up(on_hang_up, || {
            _ = ctrlc::set_handler(|| {
                if INTERRUPTED.swap(true, Ordering::Relaxed) {
                    std::process::exit(1);
                }
            });
        });
    }

    /// Does work that cannot look at the clock itself. `None` if the time is up first; the work then ends with the
    /// program, and so do its processes.
    pub fn in_time<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        /// Enough to open a tournament of shipped bots, so that even a tiny limit gives its standings.
        const MIN_TIME: Duration = Duration::from_secs(2);
        if self.time_limit == Duration::MAX {
            return Some(work());
        }
        let (sender, result) = mpsc::channel();
        std::thread::spawn(move || sender.send(work()));
        result.recv_timeout(self.time_limit.max(MIN_TIME)).ok()
    }

    pub fn flow(&self) -> ControlFlow<()> {
        if INTERRUPTED.load(Ordering::Relaxed) || self.started.elapsed() >= self.time_limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// A bot's first fault of each kind is shown, with the command that repeats it.
    pub fn report_faults(&mut self, header: &Header, result: &MatchResult) {
        for seat in &result.seats {
            if let Some(fault) = &seat.fault
                && self.reported.insert((seat.bot, fault.kind))
            {
                let fault = output::fault(&header.plan.bots[seat.bot], fault);
                let again = command_line("play", &header.scenario_of(result).words());
                output::warn(format!("{fault}\n    To repeat it: {again}"));
            }
        }
    }

    /// An error if the user stopped the command, since its job is not done.
    pub fn check_not_interrupted(&self, advice: &str) -> Result<()> {
        if INTERRUPTED.load(Ordering::Relaxed) { Err(Error::Failed(format!("interrupted{advice}"))) } else { Ok(()) }
    }
}

/// Calls `stop` on Ctrl-C, and when the system asks the program to end.
pub fn on_stop_signal(stop: impl FnMut() + Send + 'static) {
    keeping_hang_up(OnHangUp::StopCleanly, || _ = ctrlc::set_handler(stop));
}

/// Passing `ulimit -f` then fails as a full disk does, and does not end the program.
#[allow(unsafe_code)]
pub fn survive_a_limit_on_file_size() {
    // SAFETY: ignoring a signal runs no code of ours.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN)
    };
}

/// `ctrlc` takes over the hang-up signal too, so this puts back what was there if that should stay.
#[cfg(unix)]
#[allow(unsafe_code)]
fn keeping_hang_up(on_hang_up: OnHangUp, install_handler: impl FnOnce()) {
    // SAFETY: the dispositions are "ignore", and then one that the system itself has just returned.
    let before = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    install_handler();
    if before == libc::SIG_IGN || on_hang_up == OnHangUp::Exit {
        unsafe { libc::signal(libc::SIGHUP, before) };
    }
}

#[cfg(not(unix))]
fn keeping_hang_up(_: OnHangUp, install_handler: impl FnOnce()) {
    install_handler();
}
