//! Time that passes while the arena is able to listen.

use std::time::{Duration, Instant};

/// How often a silent bot is looked at. Its child may hold its pipes open after it has died.
pub const TICK: Duration = Duration::from_millis(25);

/// It is read at least once a [`TICK`]. A far longer gap means that the arena was suspended or starved, perhaps with
/// the bot, and that is not counted against anyone.
pub struct Stopwatch {
    last_read: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last_read: Instant::now(), elapsed: Duration::ZERO }
    }

    pub fn read(&mut self, now: Instant) -> Duration {
        self.elapsed += now.saturating_duration_since(self.last_read).min(2 * TICK);
        self.last_read = self.last_read.max(now);
        self.elapsed
    }
}

#[test]
fn a_suspension_is_not_counted() {
    let mut stopwatch = Stopwatch::start();
    let started = stopwatch.last_read;
    assert_eq!(stopwatch.read(started + TICK), TICK);
    assert_eq!(stopwatch.read(started + Duration::from_secs(3_600)), 3 * TICK);
}
