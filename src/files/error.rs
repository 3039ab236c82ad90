//! The one error type, sorted by whose turn it is to act.

use std::io;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A bad argument or a bad file. Exit code 2.
    #[error("{0}")]
    Input(String),
    /// Anything else that stopped the job. Exit code 1.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    pub fn in_file(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    pub fn writing(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Failed(format!("cannot write {}: {cause}", path.display()))
    }
}

/// Files get errors that name them, so a bare I/O error is about standard output.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Failed(format!("cannot write the output: {error}"))
    }
}
