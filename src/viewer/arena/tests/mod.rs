//! The arena scene, with no window.

// They run the programs of a Unix system.
#[cfg(unix)]
mod approval;
mod audience;
mod branches;
mod person;
