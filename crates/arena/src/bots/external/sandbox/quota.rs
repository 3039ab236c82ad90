//! How much a confined bot or build may use.

use crate::bots::program::{Builder, Confinement};

/// Where the scratch space is mounted, and the bot's copy in it.
pub const SCRATCH: &str = "/tmp";
pub const WORKING_COPY: &str = "/tmp/bot";
/// Python's `multiprocessing` needs this for its locks.
pub const SHARED_MEMORY_BYTES: u64 = 16 << 20;
/// A larger version is mounted read-only for a match, since copying it would take too long.
const MAX_COPIED_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy)]
pub struct Quota {
    pub memory_mb: u32,
    /// Processes and threads together.
    pub threads: u32,
    pub scratch_mb: u32,
    pub files: u64,
    pub output_mb: u32,
    /// The size of the version, if it is copied into the scratch space, of which it then takes no part.
    pub copied_bytes: Option<u64>,
}

impl Quota {
    pub fn of_match(confinement: &Confinement) -> Self {
        Self {
            memory_mb: confinement.memory_mb,
            threads: 64,
            scratch_mb: 64,
            files: 20_000,
            output_mb: 16,
            copied_bytes: Some(confinement.bytes).filter(|&bytes| bytes <= MAX_COPIED_BYTES),
        }
    }

    /// Compilers need more than what they make does.
    pub fn of_build(confinement: &Confinement, builder: Builder) -> Self {
        let (memory_mb, scratch_mb) = if builder == Builder::Cargo { (2_048, 2_048) } else { (1_024, 256) };
        Self {
            memory_mb: confinement.memory_mb.max(memory_mb),
            threads: 128,
            scratch_mb,
            copied_bytes: Some(confinement.bytes),
            ..Self::of_match(confinement)
        }
    }

    /// The copy is allowed twice its size, since every file is rounded up to whole pages. It is a whole number of MiB.
    pub fn scratch_bytes(&self) -> u64 {
        let copy_mb = (2 * self.copied_bytes.unwrap_or(0)).div_ceil(1 << 20);
        (u64::from(self.scratch_mb) + copy_mb) << 20
    }
}
