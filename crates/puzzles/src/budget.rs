//! What a solver may spend, and how another thread follows or stops it.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub struct Budget {
    started: Instant,
    time_limit: Duration,
    cancelled: AtomicBool,
    examined: AtomicU64,
}

/// Why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exhausted {
    Time,
    Memory,
}

impl fmt::Display for Exhausted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Time => "past the time limit",
            Self::Memory => "past the memory limit of 1 GiB",
        })
    }
}

impl Budget {
    /// No search holds more than this.
    pub const MAX_BYTES: usize = 1 << 30;

    pub fn seconds(seconds: f64) -> Self {
        Self {
            started: Instant::now(),
            time_limit: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            cancelled: AtomicBool::new(false),
            examined: AtomicU64::new(0),
        }
    }

    /// Only memory or [`Self::cancel`] stops the search.
    pub fn without_time_limit() -> Self {
        Self::seconds(f64::MAX)
    }

    /// Counts some positions as examined, and says whether the solver may go on.
    pub fn spend(&self, positions: u64) -> bool {
        self.examined.fetch_add(positions, Ordering::Relaxed);
        !self.is_spent()
    }

    pub(crate) fn check(&self) -> Result<(), Exhausted> {
        if self.is_spent() { Err(Exhausted::Time) } else { Ok(()) }
    }

    pub fn is_spent(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed) || self.started.elapsed() >= self.time_limit
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// From 0 to 1.
    pub fn share_of_time_used(&self) -> f32 {
        self.started.elapsed().div_duration_f32(self.time_limit).min(1.0)
    }

    pub fn positions_examined(&self) -> u64 {
        self.examined.load(Ordering::Relaxed)
    }
}
