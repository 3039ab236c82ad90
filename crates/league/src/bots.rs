//! Versions that are built and ready to play. Their copies are in the league's cache, and can be made again.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, RwLock, RwLockReadGuard};

use rectangles_base::Error;
use rectangles_bots::{Bot, BotSpec, Cache, HostOptions, Packed, Resolver};
use tempfile::TempDir;

use crate::store::{EntrantId, OpponentId, RunId, VersionId, make_private_folder};
use crate::sync::lock;

const SCRATCH: &str = "scratch";

type Pair = [Arc<Bot>; 2];

pub struct Bots {
    pub resolver: Resolver,
    host: HostOptions,
    cache: PathBuf,
    ready: Mutex<HashMap<VersionId, Arc<Bot>>>,
    opponents: Mutex<HashMap<OpponentId, Arc<Bot>>>,
    /// Each entrant's latest test run, with its bot and its rival.
    on_test: Mutex<HashMap<EntrantId, (RunId, Pair)>>,
    /// Whether the cache may hold copies that are no longer needed.
    is_untidy: AtomicBool,
    /// Accepted versions that failed when their trial was last repeated.
    failing: Mutex<HashSet<VersionId>>,
    /// Held for reading while a copy is in use that is not yet among the ready.
    copies: RwLock<()>,
}

/// An upload that has been read, and is not yet built.
pub struct Unpacked {
    pub bot: Bot,
    folder: TempDir,
}

impl Bots {
    pub fn new(resolver: Resolver, host: HostOptions, cache: PathBuf) -> Result<Self, Error> {
        _ = std::fs::remove_dir_all(cache.join(SCRATCH));
        make_private_folder(&cache)?;
        Ok(Self {
            resolver: Resolver { cache: Cache::at(&cache), ..resolver },
            host,
            cache,
            ready: Mutex::default(),
            opponents: Mutex::default(),
            on_test: Mutex::default(),
            is_untidy: AtomicBool::new(false),
            failing: Mutex::default(),
            copies: RwLock::default(),
        })
    }

    /// A folder for files that are needed for a moment. The cache may have been deleted since the last call.
    pub fn scratch(&self) -> Result<PathBuf, Error> {
        let scratch = self.cache.join(SCRATCH);
        make_private_folder(&self.cache)?;
        make_private_folder(&scratch)?;
        Ok(scratch)
    }

    /// Hold this from unpacking a bot until it is added or dropped.
    pub fn keep_copies(&self) -> RwLockReadGuard<'_, ()> {
        self.copies.read().expect("no holder panics")
    }

    /// A fault of the upload's own is [`Error::Input`], whose text names nothing of this machine.
    pub fn unpack(&self, upload: &Packed) -> Result<Unpacked, Error> {
        let scratch = self.scratch()?;
        self.is_untidy.store(true, Ordering::Relaxed);
        let folder = tempfile::tempdir_in(&scratch).map_err(|error| Error::writing(&scratch, error))?;
        let file = folder.path().join(&upload.filename);
        std::fs::write(&file, &upload.bytes).map_err(|error| Error::writing(&file, error))?;

        let found = self.resolver.find_upload(&file);
        let mut bot = found.map_err(|error| self.for_the_entrant(error, &folder, &upload.filename))?;
        bot.name.clone_from(&upload.filename);
        Ok(Unpacked { bot, folder })
    }

    /// Its errors are as for [`Self::unpack`].
    pub fn build(&self, Unpacked { mut bot, folder }: Unpacked) -> Result<Bot, Error> {
        let built = self.resolver.prepare(&mut bot, self.host);
        built.map_err(|error| self.for_the_entrant(error, &folder, &bot.name))?;
        Ok(bot)
    }

    pub fn build_house_bot(&self, spec: &BotSpec) -> Result<Bot, Error> {
        let mut bot = self.resolver.find(spec)?;
        self.resolver.prepare(&mut bot, self.host)?;
        Ok(bot)
    }

    pub fn add(&self, version: VersionId, bot: Bot) {
        lock(&self.ready).insert(version, Arc::new(bot));
    }

    pub fn is_ready(&self, version: VersionId) -> bool {
        lock(&self.ready).contains_key(&version)
    }

    /// The bot, if it is ready and its copy is whole. If not, the intake builds it again.
    pub fn intact(&self, version: VersionId) -> Option<Arc<Bot>> {
        let bot = lock(&self.ready).get(&version).cloned()?;
        if bot.is_intact() {
            return Some(bot);
        }
        lock(&self.ready).remove(&version);
        None
    }

    /// A milestone's opponent, which is built if there is no whole copy of it.
    pub fn opponent<E>(&self, id: OpponentId, build: impl FnOnce() -> Result<Bot, E>) -> Result<Arc<Bot>, E> {
        let known = lock(&self.opponents).get(&id).cloned();
        if let Some(bot) = known.filter(|bot| bot.is_intact()) {
            return Ok(bot);
        }
        let _copies = self.keep_copies();
        let bot = Arc::new(build()?);
        lock(&self.opponents).insert(id, bot.clone());
        Ok(bot)
    }

    pub fn put_on_test(&self, entrant: EntrantId, run: RunId, bots: Pair) {
        lock(&self.on_test).insert(entrant, (run, bots));
    }

    /// If they have been built for this run, and their copies are whole.
    pub fn on_test(&self, entrant: EntrantId, run: RunId) -> Option<Pair> {
        let (latest, bots) = lock(&self.on_test).get(&entrant).cloned()?;
        (latest == run && bots.iter().all(|bot| bot.is_intact())).then_some(bots)
    }

    pub fn note_trial(&self, version: VersionId, has_failed: bool) {
        let mut failing = lock(&self.failing);
        if has_failed {
            failing.insert(version);
        } else {
            failing.remove(&version);
        }
    }

    pub fn fails_its_trial(&self, version: VersionId) -> bool {
        lock(&self.failing).contains(&version)
    }

    /// Deletes the copies of all but these versions and those in a match. If it is not a good moment, it does nothing.
    pub fn tidy(&self, wanted: &[VersionId]) {
        let Ok(_nothing_builds) = self.copies.try_write() else { return };
        if !self.is_untidy.swap(false, Ordering::Relaxed) {
            return;
        }
        let mut ready = lock(&self.ready);
        ready.retain(|version, bot| wanted.contains(version) || Arc::strong_count(bot) > 1 || bot.program().is_none());
        let mut kept: Vec<Arc<Bot>> = ready.values().chain(lock(&self.opponents).values()).cloned().collect();
        drop(ready);
        kept.extend(lock(&self.on_test).values().flat_map(|(_, bots)| bots.clone()));
        self.resolver.keep_only_copies_of(&Vec::from_iter(kept.iter().map(Arc::as_ref)));
    }

    fn for_the_entrant(&self, error: Error, folder: &TempDir, filename: &str) -> Error {
        let Error::Input(message) = error else { return error };
        if !folder.path().join(filename).exists() {
            return Error::Machine("the league's cache was emptied while an upload was being built".to_owned());
        }
        let folder = folder.path().display().to_string();
        let cache = self.cache.display().to_string();
        Error::Input(message.replace(&format!("{folder}/"), "").replace(&folder, filename).replace(&cache, ""))
    }
}
