//! The files that a bot is made of, and a hash that changes when it does.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::bot::{Bot, BotKind};
use super::program::{Program, extension};

/// Only code counts, since bots write logs and caches beside it.
const CODE: [&str; 27] = [
    "c", "cc", "cjs", "cpp", "cs", "go", "h", "hpp", "hs", "jar", "java", "jl", "js", "kt", "lua", "mjs", "ml", "php",
    "pl", "py", "r", "rb", "rs", "scala", "sh", "ts", "zig",
];
const BUILT_OR_FETCHED: [&str; 6] = ["target", "build", "node_modules", "__pycache__", "venv", "site-packages"];
const MAX_DEPTH: usize = 7;
const FINGERPRINT_BYTES: usize = 12;

fn is_code(path: &Path) -> bool {
    CODE.contains(&extension(path).as_str())
}

fn code_in(folder: &Path) -> Vec<PathBuf> {
    let is_own = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !BUILT_OR_FETCHED.contains(&&*name)
    };
    let root = Path::new(".").join(folder);
    let walk = WalkDir::new(&root).follow_links(true).min_depth(1).max_depth(MAX_DEPTH);
    let files = walk.into_iter().filter_entry(is_own).flatten().filter(|entry| is_code(entry.path()));
    files.filter_map(|entry| Some(folder.join(entry.path().strip_prefix(&root).ok()?))).collect()
}

impl Bot {
    /// Its recipe or manifest, and its code.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.file.clone());
        if let Some(program) = self.program() {
            files.extend(self.code_of(program));
        }
        files
    }

    /// What its command names, what `sources` lists and, if the folder is its own, all code there.
    fn code_of(&self, program: &Program) -> Vec<PathBuf> {
        let mut files = Vec::new();
        if program.build.is_none() {
            files.push(program.folder.join(&program.words[0]));
        }
        let named_code = program.words[1..].iter().filter(|word| is_code(Path::new(word)));
        files.extend(named_code.map(|word| program.folder.join(word)));

        for source in &program.sources {
            let source = program.folder.join(source);
            files.extend(code_in(&source));
            files.push(source);
        }
        let file_stem = self.file.as_deref().and_then(Path::file_stem);
        if file_stem.is_some_and(|stem| stem.eq_ignore_ascii_case("bot")) {
            files.extend(code_in(&program.folder));
        }

        files.retain(|file| file.is_file());
        files.sort();
        files.dedup();
        files
    }

    /// Comments in a recipe or a manifest, and the folder that a bot is in, make no difference to this.
    pub fn fingerprint(&self) -> String {
        let mut hash = Sha256::new();
        match &self.kind {
            BotKind::Recipe(recipe) => {
                hash.update(recipe.to_ron("") + env!("CARGO_PKG_VERSION"));
                // An author's own strategy changes with no new version, and its code is in this very program.
                if recipe.parts().any(|part| !part.strategy.is_shipped) {
                    static PROGRAM: LazyLock<Vec<u8>> =
                        LazyLock::new(|| hash_of(&std::env::current_exe().unwrap_or_default()));
                    hash.update(&*PROGRAM);
                }
            }
            BotKind::Program(program) => {
                let words: Vec<String> = program.words.iter().map(|word| Value::from(&**word).to_string()).collect();
                hash.update(format!("[{}] {}", words.join(", "), Value::from(program.params_json())));
                for file in self.code_of(program) {
                    hash.update(hash_of(&file));
                }
            }
        }
        hash.finalize()[..FINGERPRINT_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

fn hash_of(file: &Path) -> Vec<u8> {
    let mut hash = Sha256::new();
    // A file that cannot be read hashes as an empty one, and the bot's trial says what is wrong with it.
    _ = std::fs::File::open(file).and_then(|mut file| std::io::copy(&mut file, &mut hash));
    hash.finalize().to_vec()
}
