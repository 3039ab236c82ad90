//! Keeps a results file to one writer. The system drops the lock when its holder dies, so none is ever stale.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result};

/// A lock on a file beside the database. One on the database itself would clash with SQLite's own on NFS and Windows.
pub struct WriterLock {
    path: PathBuf,
    _file: File,
}

impl WriterLock {
    pub fn take(database: &Path) -> Result<Self> {
        let mut path = database.canonicalize().unwrap_or_else(|_| database.to_owned());
        path.as_mut_os_string().push("-writer");
        loop {
            let file = File::options().append(true).create(true).open(&path);
            let file = file.map_err(|error| Error::writing(database, error))?;
            match file.try_lock() {
                Ok(()) if was_removed(&file) => {}
                Ok(()) => return Ok(Self { path, _file: file }),
                Err(TryLockError::WouldBlock) => {
                    let advice = "another run is writing to it; wait for that one, or choose another file";
                    return Err(Error::in_file(database, advice));
                }
                Err(TryLockError::Error(error)) => {
                    return Err(Error::writing(database, format!("its file system has no locks ({error})")));
                }
            }
        }
    }
}

/// Whether the last holder removed the file between our opening it and locking it.
#[cfg(unix)]
fn was_removed(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) == 0)
}

#[cfg(not(unix))]
fn was_removed(_: &File) -> bool {
    false
}

impl Drop for WriterLock {
    fn drop(&mut self) {
        if cfg!(unix) {
            _ = std::fs::remove_file(&self.path);
        }
    }
}
