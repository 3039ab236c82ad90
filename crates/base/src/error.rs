//! The one error type, sorted by who has to act.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. Its text is a whole message for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// A bad argument or a bad file. Exit code 2.
    Input(String),
    /// This machine cannot run a bot as it should, which is no bot's fault. It is never stored as a result, and the
    /// same work can be tried again. Exit code 1.
    Machine(String),
    /// Anything else that stopped the job. Exit code 1.
    Failed(String),
    /// Whatever read standard output has stopped, as `head` does. Exit code 1, and nothing to report.
    OutputClosed,
}

impl Error {
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    pub fn writing(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot write {}: {cause}", path.display()))
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Input(_) => 2,
            Self::Machine(_) | Self::Failed(_) | Self::OutputClosed => 1,
        }
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input(message) | Self::Machine(message) | Self::Failed(message) => formatter.write_str(message),
            Self::OutputClosed => formatter.write_str("the output was closed"),
        }
    }
}

impl std::error::Error for Error {}

/// Files get errors that name them, so a bare I/O error is about standard output.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Failed(format!("cannot write the output: {error}")),
        }
    }
}
