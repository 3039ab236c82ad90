//! Hashes of files, and the cheaper stamps that show whether a file has been saved.

use std::path::Path;
use std::sync::LazyLock;
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::this_program;

const FINGERPRINT_BYTES: usize = 12;

pub type FileHash = [u8; 32];
/// A file's size and date, or `None` if it is missing.
pub type Stamp = Option<(u64, SystemTime)>;

/// An author's own strategies are code in this very program.
pub static THIS_PROGRAM: LazyLock<FileHash> = LazyLock::new(|| {
    let running = Path::new(this_program::RUNNING_FILE);
    if running.exists() { hash_of(running) } else { hash_of(&std::env::current_exe().unwrap_or_default()) }
});

pub fn fingerprint(hash: Sha256) -> String {
    hex(&hash.finalize()[..FINGERPRINT_BYTES])
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn hash_of(file: &Path) -> FileHash {
    let mut hash = Sha256::new();
    // A file that cannot be read hashes as an empty one, and the bot's trial says what is wrong with it.
    _ = std::fs::File::open(file).and_then(|mut file| std::io::copy(&mut file, &mut hash));
    hash.finalize().into()
}

pub fn stamp(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
