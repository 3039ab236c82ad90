//! Making, opening, locking and copying a league's folder.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rectangles_base::Error;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use super::db::{Db, json_of};
use crate::failure::{Failure, Result};
use crate::settings::Settings;

const DATABASE: &str = "league.db";
const LOCK: &str = "serving.lock";
const CACHE: &str = "cache";
/// "RcLg"
const APPLICATION_ID: i32 = 0x5263_4c67;
const FORMAT_VERSION: i32 = 1;

pub struct Store {
    folder: PathBuf,
    writer: Mutex<Connection>,
    idle_readers: Mutex<Vec<Connection>>,
}

impl Store {
    pub fn exists(folder: &Path) -> bool {
        folder.join(DATABASE).exists()
    }

    pub fn open(folder: &Path) -> Result<Self, Error> {
        if !Self::exists(folder) {
            return Err(Error::in_file(folder, "is not a league; `rectangles league serve` makes one"));
        }
        Self::open_or_create(folder)
    }

    pub fn open_or_create(folder: &Path) -> Result<Self, Error> {
        if !Self::exists(folder) {
            make_private_folder(folder)?;
        }
        let file = folder.join(DATABASE);
        let about_the_file = |error: rusqlite::Error| match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Error::in_file(&file, error),
            _ => Error::writing(&file, error),
        };
        let mut writer = connect(folder).map_err(about_the_file)?;
        match identify(&mut writer).map_err(about_the_file)? {
            (APPLICATION_ID, FORMAT_VERSION) => {}
            (APPLICATION_ID, newer) => {
                let cause = format!("league version {newer} is newer than this program, which reads {FORMAT_VERSION}");
                return Err(Error::in_file(&file, cause));
            }
            _ => return Err(Error::in_file(&file, "is a database, but not a league's")),
        }
        // With a write-ahead log, readers never wait. It is cut back after a large upload.
        let setup = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8388608";
        writer.execute_batch(setup).map_err(about_the_file)?;

        let folder = folder.canonicalize().map_err(|error| Error::in_file(folder, error))?;
        Ok(Self { folder, writer: Mutex::new(writer), idle_readers: Mutex::default() })
    }

    #[cfg(target_os = "linux")]
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What can be made again from the database.
    pub fn cache(&self) -> PathBuf {
        self.folder.join(CACHE)
    }

    /// Only one process serves a league. The lock lasts as long as the file is open.
    pub fn lock_for_serving(&self) -> Result<File, Error> {
        let path = self.folder.join(LOCK);
        let file = File::create(&path).map_err(|error| Error::writing(&path, error))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                let url = self.read(|db| db.settings())?.listening_url;
                Err(Error::Failed(format!("{} is already being served, at {url}", self.folder.display())))
            }
            Err(TryLockError::Error(error)) => Err(Error::writing(&path, error)),
        }
    }

    /// All that `work` reads is of one moment.
    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let idle = self.idle_readers.lock().expect("no holder panics").pop();
        let mut reader = idle.map_or_else(|| connect(&self.folder), Ok)?;
        let result = work(&Db(&*reader.transaction()?));
        self.idle_readers.lock().expect("no holder panics").push(reader);
        result
    }

    /// All of `work` is on the disk when this returns, or none of it.
    pub fn write<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        // A panic has rolled its transaction back.
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(&Db(&transaction))?;
        transaction.commit()?;
        Ok(result)
    }

    /// Moves the write-ahead log into the database.
    pub fn checkpoint(&self) {
        let writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        _ = writer.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
    }

    /// Makes a new league folder that holds this one as it is now.
    pub fn copy_to(&self, folder: &Path) -> Result<(), Error> {
        make_private_folder(folder)?;
        let failed = |cause: &dyn std::fmt::Display| Error::writing(folder, cause);
        let draft = tempfile::NamedTempFile::with_prefix_in("unfinished-", folder).map_err(|error| failed(&error))?;
        let reader = connect(&self.folder).map_err(Failure::from)?;
        reader.execute("VACUUM INTO ?", [draft.path().to_string_lossy()]).map_err(|error| failed(&error))?;
        draft.as_file().sync_all().map_err(|error| failed(&error))?;
        draft.persist(folder.join(DATABASE)).map(drop).map_err(|error| failed(&error))
    }
}

fn connect(folder: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(folder.join(DATABASE))?;
    connection.busy_timeout(Duration::from_secs(30))?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

/// The file's application and version. An empty one is first made a league.
fn identify(connection: &mut Connection) -> rusqlite::Result<(i32, i32)> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |sql: &str| transaction.query_row(sql, [], |row| row.get::<_, i32>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.execute("INSERT INTO league (settings) VALUES (?)", [json_of(&Settings::new())])?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", FORMAT_VERSION)?;
    }
    let identity = (number("PRAGMA application_id")?, number("PRAGMA user_version")?);
    transaction.commit()?;
    Ok(identity)
}

/// It will hold other people's code, which the machine's other users must not read.
fn make_private_folder(folder: &Path) -> Result<(), Error> {
    // The top folder of a disk has one of these.
    let is_foreign = |entry: std::fs::DirEntry| entry.file_name() != "lost+found";
    if folder.is_file() || folder.read_dir().is_ok_and(|entries| entries.flatten().any(is_foreign)) {
        return Err(Error::in_file(folder, "is in use for something else; name a new or empty folder"));
    }
    std::fs::create_dir_all(folder).map_err(|error| Error::writing(folder, error))?;
    #[cfg(unix)]
    std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .map_err(|error| Error::writing(folder, error))?;
    Ok(())
}
