//! Bots that are other programs, spoken to over their standard input and output.

mod build;
mod clock;
mod connection;
mod group;
pub mod launcher;
#[cfg(unix)]
mod pipes_polled;
#[cfg(any(test, not(unix)))]
mod pipes_threaded;
mod pool;
mod process;
mod received;
mod sandbox;
mod session;
mod stopwatch;
pub mod usage;

pub use build::build;
#[cfg(unix)]
use pipes_polled as pipes;
#[cfg(not(unix))]
use pipes_threaded as pipes;
pub use pool::Pool;
pub use session::{Session, SessionOptions};
