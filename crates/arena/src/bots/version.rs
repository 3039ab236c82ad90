//! Exactly which code a bot is: a hash for results files, and a quick test of whether its files have been saved since.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::SystemTime;

use serde_json::json;
use sha2::{Digest, Sha256};

use super::program::Program;
use super::sources::{code_in, used_files};
use rectangles_sim::recipe::Recipe;

const FINGERPRINT_BYTES: usize = 12;

/// The contents of some files at one time.
#[derive(Debug)]
pub struct Snapshot {
    files: Vec<(PathBuf, FileHash)>,
    stamps: Mutex<Stamps>,
}

#[derive(Debug)]
struct Stamps {
    by_file: Vec<Option<(u64, SystemTime)>>,
    /// How often a file was found saved with the contents that it had.
    saves: u64,
}

pub type FileHash = [u8; 32];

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

    fn hash_of(&self, file: &Path) -> FileHash {
        let known = self.files.iter().find(|(known, _)| known == file);
        known.map_or_else(|| hash_of(file), |(_, hash)| *hash)
    }
}

/// Comments in the recipe, and the folder that it is in, make no difference.
pub fn recipe_fingerprint(recipe: &Recipe) -> String {
    let mut hash = Sha256::new().chain_update(recipe.to_ron("")).chain_update(rectangles_sim::SHIPPED_CODE_HASH);
    if recipe.parts().any(|part| !part.strategy.is_shipped) {
        hash.update(*THIS_PROGRAM);
    }
    fingerprint(hash)
}

/// The files that the program uses count as they were in `snapshot`.
pub fn program_fingerprint(program: &Program, snapshot: Option<&Snapshot>) -> String {
    let mut files = used_files(program);
    if program.home.is_own {
        let is_built_jar =
            |file: &PathBuf| program.build.is_some() && file.extension().is_some_and(|ending| ending == "jar");
        files.extend(code_in(&program.folder).into_iter().filter(|file| !is_built_jar(file)));
    }

    let mut hash = Sha256::new().chain_update(json!([program.words, program.build, program.params_json()]).to_string());
    for file in files {
        hash.update(snapshot.map_or_else(|| hash_of(&file), |snapshot| snapshot.hash_of(&file)));
    }
    fingerprint(hash)
}

/// An author's own strategies are code in this very program.
pub static THIS_PROGRAM: LazyLock<FileHash> = LazyLock::new(|| {
    // On Linux this name still reaches the running code after a new build has replaced its file.
    let running = Path::new("/proc/self/exe");
    if running.exists() { hash_of(running) } else { hash_of(&std::env::current_exe().unwrap_or_default()) }
});

pub fn fingerprint(hash: Sha256) -> String {
    hash.finalize()[..FINGERPRINT_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn hash_of(file: &Path) -> FileHash {
    let mut hash = Sha256::new();
    // A file that cannot be read hashes as an empty one, and the bot's trial says what is wrong with it.
    _ = std::fs::File::open(file).and_then(|mut file| std::io::copy(&mut file, &mut hash));
    hash.finalize().into()
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
