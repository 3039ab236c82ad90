//! Opens a results file, to read or as its one writer.

use std::path::Path;

use rectangles_base::{Error, Result};

use super::file::Store;
use super::lock::WriterLock;
use crate::header::Header;

impl Store {
    pub fn open(path: &Path) -> Result<(Self, Header)> {
        std::fs::metadata(path).map_err(|error| Error::in_file(path, format!("cannot be read: {error}")))?;
        if !Self::is_ours(path) {
            return Err(Error::in_file(path, "not a Rectangles results file"));
        }
        let store = Self::connect(path, None)?;
        let header = store.read_header()?.ok_or_else(|| Error::in_file(path, "has no tournament in it yet"))?;
        Ok((store, header))
    }

    /// There is no header if the file is new.
    pub fn open_to_write(path: &Path) -> Result<(Self, Option<Header>)> {
        if let Ok(metadata) = path.metadata() {
            let is_empty = metadata.is_file() && metadata.len() == 0;
            if !is_empty && !Self::is_ours(path) {
                let advice = "not a Rectangles results file, so it is left as it is; choose another name";
                return Err(Error::in_file(path, advice));
            }
            // The system would let root write to it.
            if metadata.permissions().readonly() {
                return Err(Error::writing(path, "it is read-only"));
            }
        }
        let store = Self::connect(path, Some(WriterLock::take(path)?))?;
        let header = store.read_header()?;
        Ok((store, header))
    }
}
