//! How to start this very program again.

use rectangles_base::{Error, Result};

/// The words that come before a command's name.
pub fn command() -> Result<Vec<String>> {
    let file = std::env::current_exe().map_err(|error| Error::Failed(format!("cannot find this program: {error}")))?;
    Ok(vec![file.display().to_string()])
}
