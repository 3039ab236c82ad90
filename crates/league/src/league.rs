//! What the threads of a running league share.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rectangles_base::Notice;

use crate::bots::Bots;
use crate::failure::Result;
use crate::settings::{Allowances, Game};
use crate::standings::{Figures, Standings};
use crate::store::{Db, Store};

/// Work that the machine could not do is tried again after this long.
pub const RETRY_TIME: Duration = Duration::from_secs(3);

/// A download with which to start a bot.
pub struct StarterKit {
    /// As people write it.
    pub language: &'static str,
    /// Each has a name and a text. The first is the one to edit.
    pub files: Vec<(&'static str, &'static str)>,
}

impl StarterKit {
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
    pub for_the_intake: Bell,
    pub for_the_scheduler: Bell,
    /// Whether the ladder has nothing left to learn.
    pub is_settled: AtomicBool,
    /// Once this is set, nothing more is stored, since the bots may have been told to stop too.
    pub is_stopping: Arc<AtomicBool>,
    standings: Mutex<Arc<Standings>>,
    trouble: Mutex<Option<(Instant, String)>>,
}

/// Wakes a thread that waits for work.
#[derive(Default)]
pub struct Bell {
    has_rung: Mutex<bool>,
    changed: Condvar,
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
            is_settled: AtomicBool::new(false),
            is_stopping: Arc::default(),
            standings: Mutex::default(),
            trouble: Mutex::default(),
        }
    }

    pub fn standings(&self) -> Arc<Standings> {
        lock(&self.standings).clone()
    }

    /// Writes to the store, and has the standings and the workers take that in.
    pub fn change<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let result = self.store.write(work)?;
        // The change is stored whatever comes of this, and the scheduler does it again.
        _ = self.update_standings(None);
        self.for_the_intake.ring();
        self.for_the_scheduler.ring();
        Ok(result)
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

    /// For what only the organiser can mend, such as a full disk.
    pub fn report_trouble(&self, cause: &str) {
        if self.trouble().is_none() {
            Notice::Warning.tell(format!("{cause}. All that was stored is safe, and the league keeps trying."));
        }
        *lock(&self.trouble) = Some((Instant::now(), cause.to_owned()));
    }

    /// What has gone wrong just now, if anything.
    pub fn trouble(&self) -> Option<String> {
        lock(&self.trouble).clone().filter(|(when, _)| when.elapsed() < 2 * RETRY_TIME).map(|(_, cause)| cause)
    }

    pub fn is_stopping(&self) -> bool {
        self.is_stopping.load(Ordering::Relaxed)
    }
}

impl Bell {
    pub fn ring(&self) {
        *lock(&self.has_rung) = true;
        self.changed.notify_all();
    }

    pub fn wait(&self, at_most: Duration) {
        let waited = self.changed.wait_timeout_while(lock(&self.has_rung), at_most, |has_rung| !*has_rung);
        *waited.expect("no holder panics").0 = false;
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder panics")
}
