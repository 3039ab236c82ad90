//! Versions that are built and ready to play. Their copies are in the league's cache, and can be made again.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, RwLock, RwLockReadGuard};

use rectangles_base::{Error, Notice};
use rectangles_bots::{Bot, BotSpec, Cache, HostOptions, Packed, Resolver};

use crate::failure::{Failure, Result};
use crate::store::{Store, VersionId};

pub struct Bots {
    pub resolver: Resolver,
    host: HostOptions,
    scratch: PathBuf,
    ready: Mutex<HashMap<VersionId, Arc<Bot>>>,
    /// Accepted versions that no longer build on this machine, and why. The next start tries them again.
    broken: Mutex<HashMap<VersionId, String>>,
    /// Held for reading while a copy is in use that is not yet among the ready.
    cache: RwLock<()>,
}

impl Bots {
    pub fn new(resolver: Resolver, host: HostOptions, cache: &Path) -> Result<Self, Error> {
        let resolver = Resolver { cache: Cache::at(cache), ..resolver };
        let scratch = cache.join("scratch");
        _ = std::fs::remove_dir_all(&scratch);
        std::fs::create_dir_all(&scratch).map_err(|error| Error::writing(&scratch, error))?;
        Ok(Self {
            resolver,
            host,
            scratch,
            ready: Mutex::default(),
            broken: Mutex::default(),
            cache: RwLock::default(),
        })
    }

    /// For files that are needed for a moment.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Hold this from building a bot until it is added or dropped.
    pub fn keep_copies(&self) -> RwLockReadGuard<'_, ()> {
        self.cache.read().expect("no holder panics")
    }

    /// A fault of the upload's own is [`Error::Input`], whose text names nothing of this machine.
    pub fn build_upload(&self, upload: &Packed) -> Result<Bot, Error> {
        let folder = tempfile::tempdir_in(&self.scratch).map_err(|error| Error::writing(&self.scratch, error))?;
        let file = folder.path().join(&upload.filename);
        std::fs::write(&file, &upload.bytes).map_err(|error| Error::writing(&file, error))?;

        let built = self.resolver.find_upload(&file).and_then(|mut bot| {
            bot.name.clone_from(&upload.filename);
            self.resolver.prepare(&mut bot, self.host).map(|()| bot)
        });
        built.map_err(|error| match error {
            Error::Input(message) => Error::Input(self.without_our_paths(&message, folder.path(), &upload.filename)),
            other => other,
        })
    }

    pub fn build_house_bot(&self, spec: &BotSpec) -> Result<Bot, Error> {
        let mut bot = self.resolver.find(spec)?;
        self.resolver.prepare(&mut bot, self.host)?;
        Ok(bot)
    }

    pub fn add(&self, version: VersionId, bot: Bot) -> Arc<Bot> {
        self.broken().remove(&version);
        self.ready().entry(version).or_insert(Arc::new(bot)).clone()
    }

    /// Builds it if need be.
    pub fn get(&self, store: &Store, version: VersionId) -> Result<Arc<Bot>> {
        if let Some(bot) = self.ready().get(&version) {
            return Ok(bot.clone());
        }
        let _copies = self.keep_copies();
        let file = store.read(|db| db.version(version)?.upload.map(|upload| db.file_of(upload)).transpose())?;
        let missing = || Error::Input("the house bot could not be loaded".to_owned());
        match file.ok_or_else(missing).and_then(|file| self.build_upload(&file)) {
            Ok(bot) => Ok(self.add(version, bot)),
            Err(Error::Input(cause)) => {
                let name = store.read(|db| db.entrant(db.version(version)?.entrant))?.name;
                Notice::Warning.tell(format!("{name} is left out of matches, since it no longer builds: {cause}"));
                self.broken().insert(version, cause.clone());
                Err(Failure::invalid(cause))
            }
            Err(other) => Err(other.into()),
        }
    }

    pub fn why_broken(&self, version: VersionId) -> Option<String> {
        self.broken().get(&version).cloned()
    }

    /// Deletes the copies of all but these versions and those in a match. If it is not a good moment, it does nothing.
    pub fn tidy(&self, playing: &[VersionId]) {
        let Ok(_nothing_builds) = self.cache.try_write() else { return };
        let mut ready = self.ready();
        // The copy of a version that has not been asked for since the start is not known.
        if playing.iter().any(|version| !ready.contains_key(version) && self.why_broken(*version).is_none()) {
            return;
        }
        ready.retain(|version, bot| playing.contains(version) || Arc::strong_count(bot) > 1 || bot.program().is_none());
        let kept: Vec<Arc<Bot>> = ready.values().cloned().collect();
        drop(ready);
        self.resolver.keep_only_copies_of(&Vec::from_iter(kept.iter().map(Arc::as_ref)));
    }

    fn without_our_paths(&self, message: &str, folder: &Path, filename: &str) -> String {
        let folder = folder.display().to_string();
        let cache = self.scratch.parent().unwrap_or(&self.scratch).display().to_string();
        message.replace(&format!("{folder}/"), "").replace(&folder, filename).replace(&cache, "")
    }

    fn ready(&self) -> MutexGuard<'_, HashMap<VersionId, Arc<Bot>>> {
        self.ready.lock().expect("no holder panics")
    }

    fn broken(&self) -> MutexGuard<'_, HashMap<VersionId, String>> {
        self.broken.lock().expect("no holder panics")
    }
}
