//! A bot's input, output and log, none of which may block the match.

#[cfg(unix)]
mod polled;
#[cfg(any(test, not(unix)))]
mod threaded;

#[cfg(unix)]
pub use polled::Pipes;
#[cfg(not(unix))]
pub use threaded::Pipes;
