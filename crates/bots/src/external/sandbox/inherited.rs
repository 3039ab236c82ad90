//! Files that bubblewrap is given as open descriptors.

use std::io::{self, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::io::FdFlags;

/// Returns the number that the descriptor has in the new process.
#[allow(unsafe_code)]
pub fn pass_file(command: &mut Command, file: OwnedFd) -> String {
    let number = file.as_raw_fd().to_string();
    // SAFETY: the closure makes one system call, which is allowed between fork and exec.
    unsafe { command.pre_exec(move || Ok(rustix::io::fcntl_setfd(&file, FdFlags::empty())?)) };
    number
}

/// The bytes must fit in a pipe.
pub fn pass_bytes(command: &mut Command, bytes: &[u8]) -> io::Result<String> {
    let (reader, mut writer) = io::pipe()?;
    writer.write_all(bytes)?;
    Ok(pass_file(command, reader.into()))
}
