//! How to start this very program again.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rectangles_base::{Error, Result};

/// On Linux this name reaches the running code, even after an upgrade has replaced its file.
pub(crate) const RUNNING_FILE: &str = "/proc/self/exe";

/// Set in the Python package, where the running file is the interpreter.
static PYTHON_HOST: OnceLock<[PathBuf; 2]> = OnceLock::new();

pub fn set_python_host(interpreter: PathBuf, script: PathBuf) {
    _ = PYTHON_HOST.set([interpreter, script]);
}

/// The interpreter that this program is a module of, if it is one.
pub(crate) fn python_host() -> Option<&'static Path> {
    PYTHON_HOST.get().map(|[interpreter, _]| &**interpreter)
}

/// The words that come before a command's name.
pub fn command() -> Result<Vec<String>> {
    if let Some(paths) = PYTHON_HOST.get() {
        return Ok(paths.iter().map(|path| path.display().to_string()).collect());
    }
    let file = std::env::current_exe().map_err(|error| Error::Failed(format!("cannot find this program: {error}")))?;
    Ok(vec![file.display().to_string()])
}

/// The same for a confined process, which is handed the running code itself.
pub(crate) fn command_for_the_sandbox() -> Result<Vec<String>> {
    if PYTHON_HOST.get().is_some() { command() } else { Ok(vec![RUNNING_FILE.to_owned()]) }
}
