//! What long commands share: a progress bar, Ctrl-C, and word of faults as they happen.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::output;
use rectangles_arena::scenario::command_line;
use rectangles_arena::tournament::{Header, MatchResult};
use rectangles_base::{Error, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Progress {
    pub bar: ProgressBar,
    started: Instant,
    time_limit: Duration,
    reported: HashSet<(usize, &'static str)>,
}

/// It shows only in a terminal.
pub fn bar_of(things: &str, done: u64, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&["{bar:32} {human_pos}/{human_len} ", things, ", {eta} left {msg}"].concat())
            .expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_position(done).with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}

impl Progress {
    /// From here on the first Ctrl-C asks for a clean stop, and the second ends the program.
    pub fn start(done: u64, total: u64, hours: Option<f64>) -> Self {
        _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
        let time_limit = hours.map_or(Duration::MAX, |hours| Duration::from_secs_f64(hours * 3600.0));
        Self { bar: bar_of("matches", done, total), started: Instant::now(), time_limit, reported: HashSet::new() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn flow(&self) -> ControlFlow<()> {
        if INTERRUPTED.load(Ordering::Relaxed) || self.elapsed() >= self.time_limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Counts a match. A bot's first fault of each kind is shown, with the command that repeats it.
    pub fn count(&mut self, header: &Header, played: &MatchResult) {
        self.bar.inc(1);
        for (bot, fault) in played.seats.iter().filter_map(|seat| Some((seat.bot, seat.fault.as_ref()?))) {
            if self.reported.insert((bot, fault.kind.name())) {
                let again = command_line("play", &header.scenario_of(played).words());
                self.bar.suspend(|| {
                    output::warn(format!("{}\n    To repeat it: {again}", output::fault(&header.plan.bots[bot], fault)))
                });
            }
        }
    }

    /// An error if the user stopped the command, since its job is not done.
    pub fn verdict(&self, advice: &str) -> Result<()> {
        if INTERRUPTED.load(Ordering::Relaxed) { Err(Error::Failed(format!("interrupted{advice}"))) } else { Ok(()) }
    }
}
