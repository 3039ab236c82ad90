//! Making, opening, locking and copying a league's folder.
//!
//! It holds other people's code. Each thing in it is private by its own mode, since systemd opens up the folder itself.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rectangles_base::Error;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use super::db::Db;
use super::migrations::{APPLICATION_ID, FORMAT_VERSION, migrate};
use crate::failure::Result;

const DATABASE: &str = "league.db";
const LOCK: &str = "serving.lock";
const CACHE: &str = "cache";
/// The start of the name of a backup that is being written.
const DRAFT: &str = "unfinished-";
const BUSY_TIME: Duration = Duration::from_secs(30);
/// Only a backup reads for longer, and a checkpoint does not wait for that.
const CHECKPOINT_TIME: Duration = Duration::from_millis(500);

pub struct Store {
    folder: PathBuf,
    writer: Mutex<Connection>,
    idle_readers: Mutex<Vec<Connection>>,
}

/// Only one process serves a league.
pub struct ServingLock(File);

impl Store {
    pub fn exists(folder: &Path) -> bool {
        folder.join(DATABASE).exists()
    }

    pub fn open(folder: &Path) -> Result<Self, Error> {
        check_exists(folder)?;
        Self::open_or_create(folder)
    }

    pub fn open_or_create(folder: &Path) -> Result<Self, Error> {
        let file = folder.join(DATABASE);
        if !file.exists() {
            claim_folder(folder)?;
            // SQLite gives its other files the mode of this one.
            open_private(&file)?;
        }
        let (mut writer, version) = connect_to_league(folder)?;
        for name in [DATABASE, "league.db-wal", "league.db-shm", LOCK] {
            // Some are missing, and some file systems have no modes.
            _ = set_mode(&folder.join(name), 0o600);
        }

        // With a write-ahead log, readers never wait. It is cut back after a large upload.
        let setup = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8388608;
            PRAGMA secure_delete = FAST";
        writer.execute_batch(setup).map_err(|error| Error::writing(&file, error))?;
        if version < FORMAT_VERSION {
            let older = || Error::in_file(folder, "is being served by an older Rectangles; restart it first");
            let _lock = ServingLock::take(folder)?.ok_or_else(older)?;
            migrate(&mut writer).map_err(|error| Error::writing(&file, error))?;
        }

        let folder = folder.canonicalize().map_err(|error| Error::in_file(folder, error))?;
        let store = Self { folder, writer: Mutex::new(writer), idle_readers: Mutex::default() };
        store.checkpoint();
        Ok(store)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What the organiser offers on the rules page, such as the program for entrants' own computers.
    pub fn downloads(&self) -> PathBuf {
        self.folder.join("downloads")
    }

    /// What can be made again from the database.
    pub fn cache(&self) -> PathBuf {
        self.folder.join(CACHE)
    }

    pub fn lock_for_serving(&self) -> Result<ServingLock, Error> {
        let url = self.read(|db| db.settings())?.listening_url;
        let served = || Error::Failed(format!("{} is already being served, at {url}", self.folder.display()));
        ServingLock::take(&self.folder)?.ok_or_else(served)
    }

    /// All that `work` reads is of one moment.
    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let idle = self.idle_readers.lock().expect("no holder panics").pop();
        let mut reader = idle.map_or_else(|| connect(&self.folder), Ok)?;
        let result = work(&Db(&*reader.transaction()?));
        self.idle_readers.lock().expect("no holder panics").push(reader);
        result
    }

    /// All of `work` is on the disk when this returns, or none of it. It may be only in the write-ahead log.
    pub fn write<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let mut writer = self.writer();
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(&Db(&transaction))?;
        transaction.commit()?;
        Ok(result)
    }

    /// Gives what `work` would, and changes nothing.
    pub fn rehearse<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let mut writer = self.writer();
        work(&Db(&*writer.transaction_with_behavior(TransactionBehavior::Immediate)?))
    }

    /// For what a person is told is stored. A copy of `league.db` alone then has it too.
    pub fn write_through<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.write(work).inspect(|_| self.checkpoint())
    }

    /// Moves the write-ahead log into the database. If that fails, nothing is lost, and the next call does it.
    pub fn checkpoint(&self) {
        let writer = self.writer();
        _ = writer.busy_timeout(CHECKPOINT_TIME);
        _ = writer.execute_batch("PRAGMA wal_checkpoint(FULL)");
        _ = writer.busy_timeout(BUSY_TIME);
    }

    fn writer(&self) -> MutexGuard<'_, Connection> {
        // A panic has rolled its transaction back.
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ServingLock {
    /// `None` if another has it.
    fn take(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(LOCK);
        let file = open_private(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(Error::writing(&path, error)),
        }
    }
}

impl Drop for ServingLock {
    fn drop(&mut self) {
        // Closing the file is not enough while a child that is being started shares it.
        _ = self.0.unlock();
    }
}

/// Makes a new league folder that holds a league as it is now, in the format that it has.
pub fn back_up(folder: &Path, copy: &Path) -> Result<(), Error> {
    check_exists(folder)?;
    let (reader, _) = connect_to_league(folder)?;
    remove_unfinished_backup(copy);
    claim_folder(copy)?;

    let failed = |cause: &dyn Display| Error::writing(copy, cause);
    let draft = tempfile::NamedTempFile::with_prefix_in(DRAFT, copy).map_err(|error| failed(&error))?;
    reader.execute("VACUUM INTO ?", [draft.path().to_string_lossy()]).map_err(|error| failed(&error))?;
    draft.as_file().sync_all().map_err(|error| failed(&error))?;
    draft.persist(copy.join(DATABASE)).map(drop).map_err(|error| failed(&error))
}

/// Deletes what an interrupted backup has left, if that is all that the folder holds.
pub fn remove_unfinished_backup(copy: &Path) {
    // `tempfile` adds six letters or digits, and SQLite may add `-journal`.
    let is_draft = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let random = name.trim_end_matches("-journal").strip_prefix(DRAFT);
        random.is_some_and(|random| random.len() == 6 && random.chars().all(|sign| sign.is_ascii_alphanumeric()))
    };
    let contents = contents_of(copy);
    if contents.iter().all(is_draft) {
        for draft in &contents {
            _ = std::fs::remove_file(draft);
        }
    }
}

pub fn make_private_folder(folder: &Path) -> Result<(), Error> {
    let made = std::fs::create_dir_all(folder).and_then(|()| set_mode(folder, 0o700));
    made.map_err(|error| Error::writing(folder, error))
}

fn check_exists(folder: &Path) -> Result<(), Error> {
    let advice = "is not a league. Check its name, or make a league with `rectangles league serve`";
    if Store::exists(folder) { Ok(()) } else { Err(Error::in_file(folder, advice)) }
}

fn connect(folder: &Path) -> rusqlite::Result<Connection> {
    // Without the dot, a folder called `file:x` would be read as a URI.
    let connection = Connection::open(Path::new(".").join(folder).join(DATABASE))?;
    connection.busy_timeout(BUSY_TIME)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

/// Also gives the file's format version, which is 0 for an empty one. It changes nothing.
fn connect_to_league(folder: &Path) -> Result<(Connection, i32), Error> {
    let file = folder.join(DATABASE);
    let about_the_file = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Error::in_file(&file, error),
        _ => Error::writing(&file, error),
    };
    let connection = connect(folder).map_err(about_the_file)?;
    let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    match connection.query_row(sql, [], |row| <(i32, i32, u32)>::try_from(row)).map_err(about_the_file)? {
        (0, 0, 0) => Ok((connection, 0)),
        (APPLICATION_ID, version @ 1..=FORMAT_VERSION, _) => Ok((connection, version)),
        (APPLICATION_ID, newer, _) => {
            let cause = format!("league version {newer} is newer than this program, which reads {FORMAT_VERSION}");
            Err(Error::in_file(&file, cause))
        }
        _ => Err(Error::in_file(&file, "is a database, but not a league's")),
    }
}

fn claim_folder(folder: &Path) -> Result<(), Error> {
    if folder.is_file() || !contents_of(folder).is_empty() {
        return Err(Error::in_file(folder, "already has something else in it; name a new or empty folder"));
    }
    make_private_folder(folder)
}

fn contents_of(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    // The top folder of a disk has one of these.
    paths.filter(|path| !path.ends_with("lost+found")).collect()
}

fn open_private(file: &Path) -> Result<File, Error> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(file).map_err(|error| Error::writing(file, error))
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> std::io::Result<()> {
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) -> std::io::Result<()> {
    Ok(())
}

#[test]
fn sqlite_is_past_the_bug_that_corrupts_a_write_ahead_log() {
    assert!(rusqlite::version_number() >= 3_051_003);
}
