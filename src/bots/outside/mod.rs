//! Bots that are other programs, spoken to over their standard input and output.

mod group;
mod guest;
pub(super) mod manifest;
#[cfg(unix)]
mod pipes_polled;
#[cfg(any(test, not(unix)))]
mod pipes_threaded;
mod process;
mod program;
pub mod protocol;
mod serve;
mod session;
mod transcript;

pub use program::{Program, is_script};
pub use serve::serve;
pub use session::{Limits, Pool, Session};
pub use transcript::write_transcript;

#[cfg(unix)]
use pipes_polled::Pipes;
#[cfg(not(unix))]
use pipes_threaded::Pipes;

/// The most that is read from a stream at a time, so that one bot's flood cannot hold up another's reply.
const CHUNK: usize = 16 << 10;

/// What has come out of a bot and is not yet dealt with.
#[derive(Default)]
struct Received {
    output: Vec<u8>,
    log: Vec<u8>,
    output_closed: bool,
    log_closed: bool,
}
