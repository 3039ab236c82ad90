//! The connection to a results file, and its errors.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rectangles_base::{Activity, Error, Notice, Result};
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, ErrorCode, OpenFlags, Row};

use super::lock::WriterLock;

/// "RECT"
pub const APPLICATION_ID: u32 = 0x5245_4354;
/// How long one attempt waits for another program. A waiting writer keeps new readers out, so this is short.
const ATTEMPT: Duration = Duration::from_millis(250);
/// When the user is told of a wait, and when it is given up.
const QUIET_WAIT: Duration = Duration::from_secs(1);
const MAX_WAIT: Duration = Duration::from_secs(600);

pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// After the connection, so that it is released last.
    _lock: Option<WriterLock>,
}

impl Store {
    /// Whether a file is marked as a results file. No other file is ever opened in a way that could change it.
    ///
    /// SQLite does the looking: closing the file by any other means would drop the locks that this process has on it.
    pub fn is_ours(path: &Path) -> bool {
        let Ok(path) = std::path::absolute(path) else { return false };
        if !path.is_file() {
            return false;
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let application_id = Connection::open_with_flags(immutable_uri(&path), flags).and_then(|connection| {
            // This lets the header be read although a killed writer has left the file shorter than it says.
            connection.pragma_update(None, "writable_schema", true)?;
            connection.pragma_query_value(None, "application_id", |row| row.get::<_, u32>(0))
        });
        application_id == Ok(APPLICATION_ID)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn connect(path: &Path, lock: Option<WriterLock>) -> Result<Self> {
        // Even a reader may have to roll back what a killed writer left. SQLite falls back on reading only.
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, lock.is_some());
        // The dot keeps names such as `:memory:` plain file names.
        let connection = Connection::open_with_flags(Path::new(".").join(path), flags);
        let connection = connection.map_err(|error| explain(path, error))?;
        connection.busy_timeout(ATTEMPT).map_err(|error| explain(path, error))?;
        Ok(Self { connection, path: path.to_owned(), _lock: lock })
    }

    /// Runs queries on one state of the file, and names the file in their errors.
    pub(super) fn query<T>(&self, queries: impl Fn(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.patiently(|| self.attempt("BEGIN", &queries))
    }

    /// Makes all of the changes or none.
    pub(super) fn change(&self, changes: impl Fn(&Connection) -> rusqlite::Result<()>) -> Result<()> {
        self.patiently(|| self.attempt("BEGIN EXCLUSIVE", &changes))
    }

    /// As [`Self::change`], unless another program is reading. Returns whether the changes were made.
    pub(super) fn try_change(&self, changes: impl Fn(&Connection) -> rusqlite::Result<()>) -> Result<bool> {
        Ok(self.attempt("BEGIN EXCLUSIVE", &changes)?.is_some())
    }

    pub(super) fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        Error::in_file(&self.path, format!("is damaged: {cause}"))
    }

    /// One transaction. `None` if another program holds the file.
    fn attempt<T>(&self, begin: &str, work: impl Fn(&Connection) -> rusqlite::Result<T>) -> Result<Option<T>> {
        let connection = &self.connection;
        let transaction = || {
            connection.execute_batch(begin)?;
            let value = work(connection)?;
            connection.execute_batch("COMMIT")?;
            Ok(value)
        };
        let result: rusqlite::Result<T> = transaction();
        if !connection.is_autocommit() {
            _ = connection.execute_batch("ROLLBACK");
        }
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => Ok(None),
            Err(error) => Err(explain(&self.path, error)),
        }
    }

    fn patiently<T>(&self, attempt: impl Fn() -> Result<Option<T>>) -> Result<T> {
        let started = Instant::now();
        let mut activity = None;
        while started.elapsed() < MAX_WAIT {
            if let Some(value) = attempt()? {
                return Ok(value);
            }
            if started.elapsed() > QUIET_WAIT && activity.is_none() {
                let waiting = format!("Waiting for another program to unlock {}", self.path.display());
                Notice::Note.tell(format!("{waiting}. An open SQL query or its pager can hold it."));
                activity = Some(Activity::start(waiting));
            }
        }
        Err(Error::Failed(format!("{}: another program has kept it locked for ten minutes", self.path.display())))
    }
}

/// A column that holds the name of one of `choices`.
pub fn named<T: Copy>(row: &Row, column: usize, choices: &[T], name: fn(T) -> &'static str) -> rusqlite::Result<T> {
    let text = row.get_ref(column)?.as_str()?;
    let choice = choices.iter().copied().find(|&choice| name(choice) == text);
    Ok(choice.ok_or(FromSqlError::InvalidType)?)
}

/// With this, SQLite takes no lock and makes no file beside the database.
fn immutable_uri(absolute: &Path) -> String {
    let mut uri = String::from(if cfg!(windows) { "file:///" } else { "file://" });
    for &byte in absolute.as_os_str().as_encoded_bytes() {
        match byte {
            b'/' | b':' | b'.' => uri.push(byte.into()),
            _ if byte.is_ascii_alphanumeric() => uri.push(byte.into()),
            _ => uri += &format!("%{byte:02x}"),
        }
    }
    uri + "?immutable=1"
}

fn explain(path: &Path, error: rusqlite::Error) -> Error {
    use ErrorCode::{CannotOpen, DiskFull, PermissionDenied, ReadOnly, SystemIoFailure};
    match error.sqlite_error_code() {
        Some(DiskFull | SystemIoFailure) => {
            Error::writing(path, format!("{error}. What it holds is safe: make room, and the same command goes on"))
        }
        Some(CannotOpen | ReadOnly | PermissionDenied) => Error::Failed(format!("{}: {error}", path.display())),
        _ => Error::in_file(path, format!("is damaged: {error}")),
    }
}
