//! The results file: one SQLite database, whose schema is `schema.sql`.
//!
//! It uses a rollback journal and has one writer, because write-ahead logging needs shared memory, which network file
//! systems lack. Matches are written in whole transactions, so after any crash the file holds only whole matches.

mod header;
mod lock;
mod merge;
mod rows;
mod update;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

pub use self::header::Header;
use self::lock::WriterLock;
pub use self::merge::merge;
pub use self::rows::Filter;
use rectangles_base::{Error, Result};

/// "RECT"
const APPLICATION_ID: u32 = 0x5245_4354;
const VERSION: u32 = 1;
const SCHEMA: &str = include_str!("schema.sql");
/// How long the writer and a reader wait for each other.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// After the connection, so that it is released last.
    _lock: Option<WriterLock>,
}

impl Store {
    /// Whether a file starts as a results file does. Nothing else is ever handed to SQLite.
    pub fn is_ours(path: &Path) -> bool {
        let mut head = [0; 72];
        path.is_file()
            && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
            && head.starts_with(b"SQLite format 3\0")
            && head[68..] == APPLICATION_ID.to_be_bytes()
    }

    pub fn open(path: &Path) -> Result<(Self, Header)> {
        std::fs::metadata(path).map_err(|error| Error::in_file(path, format!("cannot be read: {error}")))?;
        if !Self::is_ours(path) {
            return Err(Error::in_file(path, "not a Rectangles results file"));
        }
        let store = Self::connect(path, None)?;
        let header = store.header()?.ok_or_else(|| Error::in_file(path, "has no tournament in it yet"))?;
        Ok((store, header))
    }

    /// Opens a file as its only writer. There is no header if the file is new; it is not created until one is written.
    pub fn open_to_write(path: &Path) -> Result<(Self, Option<Header>)> {
        let is_new = || path.metadata().map_or(true, |metadata| metadata.is_file() && metadata.len() == 0);
        if !is_new() && !Self::is_ours(path) {
            return Err(Error::in_file(
                path,
                "not a Rectangles results file, so it is left as it is; choose another name",
            ));
        }
        let store = Self::connect(path, Some(WriterLock::take(path)?))?;
        let header = store.header()?;
        Ok((store, header))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn connect(path: &Path, lock: Option<WriterLock>) -> Result<Self> {
        // Even a reader may have to roll back what a killed writer left. SQLite falls back on reading only.
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, lock.is_some());
        // The dot keeps names such as `:memory:` plain file names.
        let connection =
            Connection::open_with_flags(Path::new(".").join(path), flags).map_err(|error| explain(path, error))?;
        connection.busy_timeout(PATIENCE).map_err(|error| explain(path, error))?;
        Ok(Self { connection, path: path.to_owned(), _lock: lock })
    }

    /// Runs queries, and names the file in their errors.
    fn query<T>(&self, queries: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        queries(&self.connection).map_err(|error| explain(&self.path, error))
    }

    /// Makes all of the changes or none.
    fn change(&self, changes: impl FnOnce(&Connection) -> rusqlite::Result<()>) -> Result<()> {
        self.query(|connection| {
            let transaction = connection.unchecked_transaction()?;
            changes(&transaction)?;
            transaction.commit()
        })
    }

    fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        Error::in_file(&self.path, format!("is damaged: {cause}"))
    }
}

fn explain(path: &Path, error: rusqlite::Error) -> Error {
    use ErrorCode::{CannotOpen, DatabaseBusy, DiskFull, PermissionDenied, ReadOnly, SystemIoFailure};
    match error.sqlite_error_code() {
        Some(DiskFull | SystemIoFailure) => {
            Error::writing(path, format!("{error}. What it holds is safe: make room, and the same command goes on"))
        }
        Some(CannotOpen | ReadOnly | PermissionDenied | DatabaseBusy) => {
            Error::Failed(format!("{}: {error}", path.display()))
        }
        _ => Error::in_file(path, format!("is damaged: {error}")),
    }
}
