//! The files that a bot is made of, and a hash that changes when it does.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};

use super::{Bot, Brain, Program, recipe};
use crate::sim::Registry;

/// Only code counts, since bots write logs and caches beside it.
const CODE: [&str; 27] = [
    "c", "cc", "cjs", "cpp", "cs", "go", "h", "hpp", "hs", "jar", "java", "jl", "js", "kt", "lua", "mjs", "ml", "php",
    "pl", "py", "r", "rb", "rs", "scala", "sh", "ts", "zig",
];
const BUILT_OR_FETCHED: [&str; 6] = ["target", "build", "node_modules", "__pycache__", "venv", "site-packages"];
const DEEPEST: usize = 6;

fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|ending| CODE.iter().any(|code| ending.eq_ignore_ascii_case(code)))
}

fn collect_code(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for entry in Path::new(".").join(folder).read_dir().into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), folder.join(entry.file_name()));
        if name.starts_with('.') || BUILT_OR_FETCHED.contains(&name.as_str()) {
            continue;
        }
        if path.is_dir() && depth < DEEPEST {
            collect_code(&path, depth + 1, files);
        } else if is_code(&path) {
            files.push(path);
        }
    }
}

impl Bot {
    /// Its recipe or manifest, and its code.
    pub fn own_files(&self) -> Vec<PathBuf> {
        self.file.iter().cloned().chain(self.program().into_iter().flat_map(|program| self.code_of(program))).collect()
    }

    /// What its command names, what `sources` lists and, if the folder is its own, all code there.
    fn code_of(&self, program: &Program) -> Vec<PathBuf> {
        let is_built = program.build.is_some();
        let named = program
            .words
            .iter()
            .enumerate()
            .filter(|&(place, word)| if place == 0 { !is_built } else { is_code(Path::new(word)) });
        let mut files: Vec<PathBuf> = named.map(|(_, word)| program.folder.join(word)).collect();
        let has_own_folder =
            self.file.as_ref().and_then(|file| file.file_stem()).is_some_and(|stem| stem.eq_ignore_ascii_case("bot"));
        for source in program
            .sources
            .iter()
            .map(|source| program.folder.join(source))
            .chain(has_own_folder.then(|| program.folder.clone()))
        {
            collect_code(&source, 0, &mut files);
            files.push(source);
        }
        files.retain(|file| file.is_file());
        files.sort();
        files.dedup();
        files
    }

    /// Comments in a recipe or a manifest, and the folder that a bot is in, make no difference to this.
    pub fn fingerprint(&self, registry: &Registry) -> String {
        let mut hash = Sha256::new();
        match &self.brain {
            Brain::Recipe(plan) => {
                hash.update(recipe::write(plan, "") + env!("CARGO_PKG_VERSION"));
                let mut parts = plan.roles.iter().flat_map(|role| {
                    role.stages.iter().map(|stage| &stage.part).chain(&role.detector).chain(&role.response)
                });
                // An author's own strategy changes with no new version, and its code is in this very program.
                if parts.any(|part| registry.added().iter().any(|added| Arc::ptr_eq(added, &part.strategy))) {
                    static PROGRAM: OnceLock<Vec<u8>> = OnceLock::new();
                    hash.update(PROGRAM.get_or_init(|| hash_of(&std::env::current_exe().unwrap_or_default())));
                }
            }
            Brain::Program(program) => {
                hash.update(format!("{:?} {}", program.words, serde_json::Value::from(program.params_json())));
                self.code_of(program).iter().for_each(|file| hash.update(hash_of(file)));
            }
        }
        hash.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

fn hash_of(file: &Path) -> Vec<u8> {
    let mut hash = Sha256::new();
    // A file that cannot be read hashes as an empty one, and the bot's trial says what is wrong with it.
    _ = std::fs::File::open(file).and_then(|mut file| std::io::copy(&mut file, &mut hash));
    hash.finalize().to_vec()
}
