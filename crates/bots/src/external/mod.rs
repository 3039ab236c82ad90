//! Bots that are other programs, spoken to over their standard input and output.

mod build;
mod clock;
mod connection;
mod diagnosis;
mod group;
pub mod launcher;
mod meter;
mod missing_import;
mod pipes;
mod pool;
mod process;
mod received;
mod sandbox;
mod session;
mod stopwatch;
pub mod usage;

pub use build::build;
pub use pool::Pool;
pub use sandbox::check_sandbox;
pub use session::{Session, SessionOptions};
