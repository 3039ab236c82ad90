//! Stores matches as they are played, a batch at a time.

use std::time::{Duration, Instant};

use rectangles_base::{Notice, Result};

use super::file::Store;
use super::match_rows::insert;
use crate::match_result::MatchResult;

/// The most play that a `kill -9` can cost. Each write waits for the disk, so they are not made match by match.
const WRITE_EVERY: Duration = Duration::from_millis(500);
/// While another program reads the file, play goes on until this much waits in memory.
const MAX_WAITING_BYTES: usize = 64 << 20;
const BYTES_WITHOUT_REPLAY: usize = 300;
/// A shorter wait is not worth a word.
const QUIET_WAIT: Duration = Duration::from_secs(2);

pub struct BatchWriter<'a> {
    store: &'a Store,
    waiting: Vec<MatchResult>,
    waiting_bytes: usize,
    last_attempt: Instant,
    last_write: Instant,
    has_warned: bool,
}

impl<'a> BatchWriter<'a> {
    pub fn new(store: &'a Store) -> Self {
        let now = Instant::now();
        Self { store, waiting: Vec::new(), waiting_bytes: 0, last_attempt: now, last_write: now, has_warned: false }
    }

    /// Call it now and then with no result too.
    pub fn add(&mut self, result: Option<MatchResult>) -> Result<()> {
        if let Some(result) = result {
            self.waiting_bytes += BYTES_WITHOUT_REPLAY + result.replay.as_ref().map_or(0, Vec::len);
            self.waiting.push(result);
        }
        if self.last_attempt.elapsed() < WRITE_EVERY {
            return Ok(());
        }

        let is_written = if self.waiting_bytes > MAX_WAITING_BYTES {
            self.store.insert(&self.waiting).map(|()| true)?
        } else {
            self.waiting.is_empty() || self.store.try_change(|connection| insert(connection, &self.waiting))?
        };
        self.last_attempt = Instant::now();
        if is_written {
            *self = Self::new(self.store);
        } else if !self.has_warned && self.last_write.elapsed() > QUIET_WAIT {
            let file = self.store.path().display();
            Notice::Warning
                .tell(format!("another program is reading {file}, so results wait in memory until it is done."));
            self.has_warned = true;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        if self.waiting.is_empty() { Ok(()) } else { self.store.insert(&self.waiting) }
    }
}
