//! The bot protocol, version 1: one JSON object a line.

mod message;
pub(crate) mod reply;
mod transcript;

pub use message::{DEFAULT_MOVE_MS, Message, Start, VERSION};
pub use reply::{BadReply, Reply, quote};
pub use transcript::write_transcript;
