//! Confines a bot or its build with bubblewrap, and holds it to its limits.

#[cfg(target_os = "linux")]
mod bubblewrap;
#[cfg(target_os = "linux")]
mod inherited;
#[cfg(target_os = "linux")]
mod monitor;
#[cfg(target_os = "linux")]
mod quota;
#[cfg(target_os = "linux")]
mod runtimes;
#[cfg(target_os = "linux")]
mod seccomp;
#[cfg(not(target_os = "linux"))]
mod unsupported;

#[cfg(not(target_os = "linux"))]
pub use unsupported::{Monitor, check_sandbox, confine};
#[cfg(target_os = "linux")]
pub use {
    bubblewrap::{check_sandbox, confine},
    monitor::Monitor,
};

/// What a confined process is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Match,
    /// It first waits for a line on its input.
    Build,
    /// It shows whether an interpreter or a compiler works, and runs outside the bot's folder.
    Probe,
}
