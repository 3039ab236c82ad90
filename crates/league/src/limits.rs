//! What one person, or all together, may ask of a league. The guide lists these.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub const MAX_ENTRANTS: u32 = 1_000;
pub const MAX_NAME_CHARS: usize = 48;
pub const MAX_FINALISTS: usize = 32;
pub const MAX_GAMES_IN_A_TIE: u32 = 100;

pub const MAX_PEOPLE: usize = 3_000;
pub const MAX_ROSTER_BYTES: usize = 2 << 20;
pub const MAX_MILESTONES: usize = 30;
pub const MAX_MILESTONE_GAMES: u32 = 1_000;
pub const MAX_POINTS: f64 = 10_000.0;
pub const MAX_COMMENT_CHARS: usize = 4_000;
pub const MAX_FRONT_TEXT_CHARS: usize = 10_000;

/// No `--upload-mb` is higher.
pub const MAX_UPLOAD_MB: u32 = 256;
/// All of an entrant's uploads may take as much room as this many of the largest.
pub const STORED_UPLOADS: u64 = 64;
pub const MAX_UPLOADS_IN_AN_HOUR: u32 = 60;
/// For each entrant.
pub const MAX_WAITING_UPLOADS: u32 = 3;
pub const MAX_WAITING_CHALLENGES: u32 = 3;
pub const MAX_CHALLENGES_IN_AN_HOUR: u32 = 60;
pub const MAX_FORMS_IN_A_MINUTE: u32 = 60;

pub const MAX_GAMES_IN_A_RUN: u32 = 100;
/// These five are for each entrant.
pub const MAX_WAITING_RUNS: u32 = 3;
pub const MAX_RUN_MATCHES_IN_AN_HOUR: u32 = 1_000;
pub const KEPT_RUNS: u32 = 100;
pub const KEPT_RUN_REPLAYS: u32 = 100;
pub const KEPT_DRAFTS: u32 = 100;
pub const MAX_DRAFT_BYTES: usize = 256 << 10;
/// Of uploads and test runs together. It bounds the memory that compilers take.
pub const MAX_BUILDS: usize = 12;

pub const MAX_CONNECTIONS: usize = 512;
/// Uploads are held in memory while they arrive. One that would pass this waits for its turn.
pub const MAX_ARRIVING_BYTES: usize = 512 << 20;
pub const MAX_FORM_BYTES: usize = 128 << 10;
pub const HEADER_TIME: Duration = Duration::from_secs(10);
pub const FORM_TIME: Duration = Duration::from_secs(10);
pub const UPLOAD_TIME: Duration = Duration::from_secs(120);

/// Counts what each key does, from minute to minute.
pub struct PerMinute<K> {
    max: u32,
    counts: Mutex<(Instant, HashMap<K, u32>)>,
}

impl<K: Hash + Eq> PerMinute<K> {
    pub fn new(max: u32) -> Self {
        Self { max, counts: Mutex::new((Instant::now(), HashMap::new())) }
    }

    /// Counts one more, and says whether the key is still within its limit.
    pub fn add(&self, key: K) -> bool {
        let (started, counts) = &mut *self.counts.lock().expect("no holder panics");
        if started.elapsed() > Duration::from_secs(60) {
            *started = Instant::now();
            counts.clear();
        }
        let count = counts.entry(key).or_default();
        *count += 1;
        *count <= self.max
    }
}
