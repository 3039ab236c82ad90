//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, Result};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Replaces a file only once all of it is written, so that a failure leaves the old file or none.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, write).map_err(|error| Error::writing(path, error))
}

/// Fails as [`write_whole`] would at its start, and changes nothing. It opens the file, which drops any locks that this
/// process has on it.
pub fn check_writable(path: &Path) -> Result<()> {
    if is_pipe_or_device(path) {
        return Ok(());
    }
    start_draft(path).and_then(AtomicWriteFile::discard).map_err(|error| Error::writing(path, error))
}

/// Whether two paths lead to one file, or will once it is written.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(a), Ok(b)) = (a.metadata(), b.metadata()) {
        use std::os::unix::fs::MetadataExt;
        return a.dev() == b.dev() && a.ino() == b.ino();
    }
    matches!((destination(a), destination(b)), (Ok(a), Ok(b)) if a == b)
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if is_pipe_or_device(path) {
        return fill(&File::create(path)?, write);
    }
    let draft = start_draft(path)?;
    fill(draft.as_file(), write)?;
    draft.commit()
}

fn is_pipe_or_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// The draft gets the old file's permissions. On Linux it has no name until it is whole, so nothing can leave it
/// behind.
fn start_draft(path: &Path) -> io::Result<AtomicWriteFile> {
    let path = destination(path)?;
    match path.metadata() {
        Ok(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
        // The system would let root write to it.
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        // Replacing needs rights only to the folder, so the rights to the file are asked for here.
        Ok(_) => drop(File::options().write(true).open(&path)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    AtomicWriteFile::open(path)
}

/// The absolute path of the file that writing to `path` makes or replaces: a link's target, even a missing one.
fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }

    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), ends_in_separator) else {
        return Err(io::Error::other("it names a folder"));
    };
    match folder.canonicalize() {
        Ok(folder) => Ok(folder.join(name)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(io::Error::other("its folder does not exist")),
        Err(error) => Err(error),
    }
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffered = BufWriter::new(file);
    write(&mut buffered)?;
    buffered.flush()
}

/// A path as a file in `folder` should name it: relative if it is inside, and absolute if not.
pub fn seen_from(folder: &Path, path: &Path) -> Option<PathBuf> {
    let path = Path::new(".").join(path).canonicalize().ok()?;
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    Some(path.strip_prefix(folder).unwrap_or(&path).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        std::fs::write(&path, "old").unwrap();

        let result = write_whole(&path, |out| out.write_all(b"new").and(Err(io::ErrorKind::StorageFull.into())));

        assert!(matches!(result, Err(Error::Failed(_))));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
