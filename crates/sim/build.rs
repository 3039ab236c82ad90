//! Hashes the code that decides how shipped bots play, so that stored results notice when it changes.

use std::path::{Path, PathBuf};

/// FNV-1a, which is the same on every platform and in every release of Rust.
const HASH_START: u64 = 0xcbf2_9ce4_8422_2325;
const HASH_FACTOR: u64 = 0x100_0000_01b3;

fn main() {
    println!("cargo::rerun-if-changed=recipes");
    let mut files = Vec::new();
    for folder in ["src/api", "src/engine", "src/strategies"] {
        println!("cargo::rerun-if-changed={folder}");
        collect_sources(Path::new(folder), &mut files);
    }
    files.sort();

    let mut hash = HASH_START;
    for file in files {
        let text = std::fs::read_to_string(&file).expect("the crate's own source can be read");
        // Comments, layout and line ends do not change how a bot plays.
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for byte in code.flat_map(str::bytes).filter(|byte| !byte.is_ascii_whitespace()) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(HASH_FACTOR);
        }
    }
    println!("cargo::rustc-env=SHIPPED_CODE_HASH={hash:016x}");
}

fn collect_sources(folder: &Path, files: &mut Vec<PathBuf>) {
    for entry in folder.read_dir().expect("the crate's own source can be listed").flatten() {
        let path = entry.path();
        if path.is_dir() {
            collect_sources(&path, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") && !path.ends_with("tests.rs") {
            files.push(path);
        }
    }
}
