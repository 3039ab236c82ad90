//! What has come out of a bot and is not yet dealt with.

/// The most that is read from a stream at a time, so that one bot's flood cannot hold up another's reply.
pub const CHUNK_BYTES: usize = 16 << 10;

#[derive(Default)]
pub struct Received {
    pub output: Vec<u8>,
    pub log: Vec<u8>,
    pub output_closed: bool,
    pub log_closed: bool,
}
