//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, Result};

/// Replaces a file only once all of it is written, so that a failure leaves the old file or none.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, write).map_err(|error| Error::writing(path, error))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A link's target is what gets replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_pipe_or_device = path.metadata().is_ok_and(|metadata| !metadata.is_file());
    if is_pipe_or_device {
        return fill(&File::create(path)?, write);
    }

    let draft = AtomicWriteFile::open(path)?;
    fill(draft.as_file(), write)?;
    draft.commit()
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
