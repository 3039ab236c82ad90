//! What an outside bot is allowed.

use rectangles_core::protocol::DEFAULT_MOVE_MS;

/// Time limits in milliseconds. 0 is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub start_ms: u32,
    pub move_ms: u32,
    /// For all of a match's replies but the first.
    pub total_ms: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { start_ms: 10_000, move_ms: DEFAULT_MOVE_MS, total_ms: 0 }
    }
}
