//! Lists the shipped recipes, for `src/recipe/built_in.rs` to embed.

use std::path::{Path, PathBuf};

fn main() -> std::io::Result<()> {
    // `recipes` links to the repository's `bots`, so that a package holds them. Git for Windows makes no links.
    let folder = if Path::new("recipes").is_dir() { "recipes" } else { "../../bots" };
    println!("cargo::rerun-if-changed={folder}");

    let mut entries = Vec::new();
    for file in std::path::absolute(folder)?.read_dir()? {
        let path = file?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".ron")) {
            entries.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    entries.sort();
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    std::fs::write(out.join("recipes.rs"), format!("&[{}]", entries.join(",\n")))
}
