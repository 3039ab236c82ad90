//! Asks an interpreter or a compiler about itself.

use std::path::Path;
use std::process::{Command, Stdio};

/// What it prints. It is asked from the root folder, so that no file of a submission can choose what runs.
pub fn ask(program: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).current_dir("/").stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
