//! Exactly which code a bot is: a hash for results files, and a quick test of whether its files have been saved since.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rectangles_sim::recipe::Recipe;
use rectangles_sim::version::changes_since_release;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::hashing::{FileHash, Stamp, THIS_PROGRAM, fingerprint, hash_of, stamp};
use super::program::Program;

/// The contents of some files at one time.
#[derive(Debug)]
pub struct Snapshot {
    files: Vec<(PathBuf, FileHash)>,
    stamps: Mutex<Stamps>,
}

#[derive(Debug)]
struct Stamps {
    by_file: Vec<Stamp>,
    /// How often a file was found saved with the contents that it had.
    saves: u64,
}

impl Snapshot {
    pub fn of(files: BTreeSet<PathBuf>) -> Self {
        // The stamps come first, so that a save in between is noticed.
        let by_file = files.iter().map(|file| stamp(file)).collect();
        let files = files.into_iter().map(|file| (file.clone(), hash_of(&file))).collect();
        Self { files, stamps: Mutex::new(Stamps { by_file, saves: 0 }) }
    }

    /// The file that has changed, or else a count of saves. While that count stays the same, the files have not been
    /// touched at all. An edit that was undone raises it.
    pub fn check(&self) -> Result<u64, &Path> {
        let mut stamps = self.stamps.lock().expect("no holder panics");
        for (index, (file, hash)) in self.files.iter().enumerate() {
            let now = stamp(file);
            if now == stamps.by_file[index] {
                continue;
            }
            if hash_of(file) != *hash {
                return Err(file);
            }
            stamps.by_file[index] = now;
            stamps.saves += 1;
        }
        Ok(stamps.saves)
    }

    /// Of a program whose code this is.
    pub fn fingerprint(&self, program: &Program) -> String {
        let commands = json!([program.words, program.build, program.params_json()]);
        let mut hash = Sha256::new().chain_update(commands.to_string());
        for (_, file_hash) in &self.files {
            hash.update(file_hash);
        }
        fingerprint(hash)
    }
}

/// Comments in the recipe, and the folder that it is in, make no difference.
pub fn recipe_fingerprint(recipe: &Recipe) -> String {
    /// The second release hashed this, so a recipe that plays as it did then keeps its stored fingerprint.
    const RELEASE: &str = "34f90c6280e203ef";

    let mut hash = Sha256::new().chain_update(recipe.to_ron("") + RELEASE + &changes_since_release(recipe));
    if recipe.parts().any(|part| !part.strategy.is_shipped) {
        hash.update(*THIS_PROGRAM);
    }
    fingerprint(hash)
}
