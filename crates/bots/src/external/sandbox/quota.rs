//! How much a confined bot or build may use.

use crate::program::Builder;

/// Where the scratch space is mounted, and the bot's copy in it.
pub const SCRATCH: &str = "/tmp";
pub const WORKING_COPY: &str = "/tmp/bot";
/// Python's `multiprocessing` needs this for its locks.
pub const SHARED_MEMORY_BYTES: u64 = 16 << 20;
/// A larger version is mounted read-only for a match, since copying it would take too long.
const MAX_COPIED_BYTES: u64 = 32 << 20;
const MIN_HEAP_MB: u32 = 16;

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
    /// `bytes` is the size of the version.
    pub fn of_match(memory_mb: u32, bytes: u64) -> Self {
        Self {
            memory_mb,
            threads: 64,
            scratch_mb: 64,
            files: 20_000,
            output_mb: 16,
            copied_bytes: Some(bytes).filter(|&bytes| bytes <= MAX_COPIED_BYTES),
        }
    }

    /// Compilers need more than what they make does.
    pub fn of_build(memory_mb: u32, bytes: u64, builder: Builder) -> Self {
        let (least_memory_mb, scratch_mb) = if builder == Builder::Cargo { (2_048, 2_048) } else { (1_024, 256) };
        Self {
            threads: 128,
            scratch_mb,
            copied_bytes: Some(bytes),
            ..Self::of_match(memory_mb.max(least_memory_mb), bytes)
        }
    }

    /// It is a whole number of MiB.
    pub fn scratch_bytes(&self) -> u64 {
        let copy_mb = self.copied_bytes.unwrap_or(0).div_ceil(1 << 20);
        (u64::from(self.scratch_mb) + copy_mb) << 20
    }

    /// Left alone, a JVM sizes its heap and its threads for the whole machine.
    pub fn java_options(&self) -> [String; 3] {
        let heap = format!("-Xmx{}m", (self.memory_mb / 5 * 3).max(MIN_HEAP_MB));
        [heap, "-XX:ActiveProcessorCount=1".to_owned(), "-XX:-UsePerfData".to_owned()]
    }

    /// So does Node.js, which then collects its garbage too late.
    pub fn node_options(&self) -> String {
        format!("--max-old-space-size={}", (self.memory_mb / 4 * 3).saturating_sub(32).max(MIN_HEAP_MB))
    }
}
