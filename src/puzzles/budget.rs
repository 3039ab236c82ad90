//! What a solver may spend, and how another thread follows or stops it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub struct Budget {
    started: Instant,
    time: Duration,
    cancelled: AtomicBool,
    work: AtomicU64,
}

/// Why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Exhausted {
    #[error("past the time limit")]
    Time,
    #[error("past the memory limit of 1 GiB")]
    Memory,
}

impl Budget {
    /// No search holds more than this.
    pub const MEMORY: usize = 1 << 30;

    pub fn seconds(seconds: f64) -> Self {
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Self { started: Instant::now(), time, cancelled: AtomicBool::new(false), work: AtomicU64::new(0) }
    }

    /// Counts some positions as examined, and says whether the solver may go on.
    pub fn spend(&self, positions: u64) -> bool {
        self.work.fetch_add(positions, Ordering::Relaxed);
        !self.cancelled.load(Ordering::Relaxed) && self.started.elapsed() < self.time
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// The share of the time that is gone, and the positions examined.
    pub fn progress(&self) -> (f32, u64) {
        (self.started.elapsed().div_duration_f32(self.time).min(1.0), self.work.load(Ordering::Relaxed))
    }
}
