//! Work that the machine could not do. It is held and tried again, and the organiser is told why.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rectangles_base::printable;

use crate::store::{OpponentId, RunId, UploadId, VersionId};

pub const RETRY_TIME: Duration = Duration::from_secs(3);
/// Work that failed waits this many times as long as it took, so that it leaves most of the machine to the rest.
const REST_AFTER_A_FAILURE: u32 = 3;
/// When much is held, it is not all tried again at once.
const DELAY_FOR_EACH_HELD: Duration = Duration::from_millis(50);
/// Trouble that has not come back this long after its work was due is taken to be over.
const MEMORY: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Work {
    Upload(UploadId),
    /// Making an accepted version ready again.
    Build(VersionId),
    /// The matches of a version.
    Play(VersionId),
    /// The matches against a milestone's opponent.
    Opponent(OpponentId),
    Run(RunId),
    Scheduling,
    Requests,
}

#[derive(Default)]
pub struct Trouble(Mutex<HashMap<Work, Held>>);

struct Held {
    cause: String,
    due: Instant,
}

impl Trouble {
    /// `spent` is how long the attempt took.
    pub fn hold(&self, work: Work, cause: &str, spent: Duration) {
        let mut held = self.held();
        if held.values().all(|other| other.cause != cause) {
            tracing::warn!("{}. The league keeps trying.", printable(cause));
        }
        let delay = RETRY_TIME + REST_AFTER_A_FAILURE * spent + DELAY_FOR_EACH_HELD * held.len() as u32;
        held.insert(work, Held { cause: cause.to_owned(), due: Instant::now() + delay });
    }

    /// The work has been done.
    pub fn release(&self, work: Work) {
        let mut held = self.held();
        if held.remove(&work).is_some() && held.is_empty() {
            tracing::info!("The trouble is over, and the league goes on.");
        }
    }

    /// Whether the work may be tried now.
    pub fn allows(&self, work: Work) -> bool {
        self.held().get(&work).is_none_or(|held| held.due <= Instant::now())
    }

    pub fn cause(&self, work: Work) -> Option<String> {
        self.held().get(&work).map(|held| held.cause.clone())
    }

    /// Each cause once, with the work that it holds.
    pub fn causes(&self) -> BTreeMap<String, Vec<Work>> {
        let mut causes = BTreeMap::<_, Vec<_>>::new();
        for (&work, held) in self.held().iter() {
            causes.entry(held.cause.clone()).or_default().push(work);
        }
        causes
    }

    fn held(&self) -> MutexGuard<'_, HashMap<Work, Held>> {
        let mut held = self.0.lock().expect("no holder panics");
        let now = Instant::now();
        held.retain(|_, held| now < held.due + MEMORY);
        held
    }
}
