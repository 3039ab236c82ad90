//! Confines a bot or its build with bubblewrap, and holds it to its limits.

#[cfg(target_os = "linux")]
mod bubblewrap;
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
