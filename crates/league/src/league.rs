//! What the threads of a running league share.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{Semaphore, watch};

use crate::bots::Bots;
use crate::course::marker::Marking;
use crate::failure::{Failure, Result};
use crate::limits::MAX_BUILDS;
use crate::settings::{Allowances, Game};
use crate::standings::{Figures, Standings};
use crate::store::{Db, RunId, Store, VersionId};
use crate::sync::{Bell, lock};
use crate::trouble::{Trouble, Work};

/// A download with which to start a bot.
pub struct StarterKit {
    /// As people write it.
    pub language: &'static str,
    /// Each has a name and a text. The first is the one to edit, and the second is the kit itself.
    pub files: Vec<(&'static str, &'static str)>,
}

impl StarterKit {
    /// Of its example's file, such as `py`.
    pub(crate) fn extension(&self) -> &'static str {
        self.files[0].0.rsplit('.').next().unwrap_or_default()
    }

    pub(crate) fn filename(&self) -> String {
        format!("{}-kit.zip", self.language.to_lowercase().replace('+', "p"))
    }
}

pub struct League {
    pub store: Store,
    pub bots: Bots,
    pub game: Game,
    pub allowances: Allowances,
    pub kits: Vec<StarterKit>,
    pub trouble: Trouble,
    pub marking: Mutex<Marking>,
    pub for_the_intake: Bell,
    pub for_the_scheduler: Bell,
    pub for_the_runs: Bell,
    /// A permit for each build that may run at once.
    pub builds: Semaphore,
    /// The test runs that wait for their next match, each with how many are being played or come before it.
    pub line_of_runs: Mutex<Vec<(RunId, usize)>>,
    /// How many matches of test runs are being played, for which the ladder makes room.
    pub test_matches: AtomicUsize,
    pub runs_changed: watch::Sender<()>,
    /// Whether the ladder has nothing left to learn.
    pub is_settled: AtomicBool,
    /// How often a match ends while the ladder is busy.
    pub match_interval: Mutex<Option<Duration>>,
    /// Once this is set, nothing more is stored, since the bots may have been told to stop too.
    pub is_stopping: Arc<AtomicBool>,
    standings: Mutex<Arc<Standings>>,
}

impl League {
    pub fn new(store: Store, bots: Bots, game: Game, allowances: Allowances, kits: Vec<StarterKit>) -> Self {
        Self {
            store,
            bots,
            game,
            allowances,
            kits,
            for_the_intake: Bell::default(),
            for_the_scheduler: Bell::default(),
            for_the_runs: Bell::default(),
            builds: Semaphore::new(MAX_BUILDS),
            line_of_runs: Mutex::default(),
            test_matches: AtomicUsize::new(0),
            runs_changed: watch::Sender::default(),
            is_settled: AtomicBool::new(false),
            match_interval: Mutex::default(),
            is_stopping: Arc::default(),
            standings: Mutex::default(),
            trouble: Trouble::default(),
            marking: Mutex::default(),
        }
    }

    pub fn standings(&self) -> Arc<Standings> {
        lock(&self.standings).clone()
    }

    /// Writes to the store, and has the standings and the workers take that in.
    pub fn change<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let result = self.store.write_through(work)?;
        // The change is stored whatever comes of this, and the scheduler does it again.
        _ = self.update_standings(None);
        self.wake_workers();
        Ok(result)
    }

    pub fn wake_workers(&self) {
        self.for_the_intake.ring();
        self.for_the_scheduler.ring();
        self.for_the_runs.ring();
    }

    /// Takes in the stored entrants, and new figures if there are any.
    pub fn update_standings(&self, figures: Option<Figures>) -> Result<()> {
        let mut standings = lock(&self.standings);
        let entrants = self.store.read(|db| db.entrants())?;
        if figures.is_some() || entrants != standings.entrants {
            let figures = figures.map_or_else(|| standings.figures.clone(), Arc::new);
            *standings = Arc::new(Standings::new(entrants, figures));
        }
        Ok(())
    }

    /// For what only the organiser can mend, such as a full disk. `spent` is how long the attempt took.
    pub fn hold(&self, work: Work, failure: &Failure, spent: Duration) {
        if !self.is_stopping() {
            self.trouble.hold(work, &failure.message, spent);
        }
    }

    /// Whether a match of this version can start now.
    pub fn can_play(&self, version: VersionId) -> bool {
        self.bots.is_ready(version) && self.trouble.allows(Work::Play(version))
    }

    /// Why the ladder goes on without an accepted version, if it does.
    pub fn why_left_out(&self, version: VersionId) -> Option<String> {
        self.trouble.cause(Work::Build(version)).filter(|_| !self.bots.is_ready(version))
    }

    /// Whether the machine's trouble keeps a version from playing.
    pub fn is_held(&self, version: VersionId) -> bool {
        self.why_left_out(version).or_else(|| self.trouble.cause(Work::Play(version))).is_some()
    }

    pub fn is_stopping(&self) -> bool {
        self.is_stopping.load(Ordering::Relaxed)
    }
}
