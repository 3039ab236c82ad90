//! Where a Rust bot finds the crates of Rectangles. Its author's manifest names a place on the author's machine.

use std::path::{Path, PathBuf};

use serde_json::Value;

const SIM: &str = "rectangles-sim";
/// What `rectangles-sim` depends on.
const OTHERS: [&str; 2] = ["rectangles-base", "rectangles-core"];
const PATCH_HEADING: &str = "[patch.crates-io]";

/// The lines of a `Cargo.toml` that depend on the `rectangles-sim` in this folder. They must end the file.
pub fn rust_dependencies(sim: &Path) -> String {
    dependency(SIM, sim) + &patches(sim)
}

/// The manifest with our crates taken from beside `sim`, or `None` if it takes none from a path or from git.
pub fn with_source_at(manifest: &str, sim: &Path) -> Option<String> {
    let mut rewritten = String::new();
    let mut has_changed = false;
    for line in manifest.lines() {
        let name = our_crate_in(line);
        has_changed |= name.is_some();
        rewritten += &name.map_or_else(|| format!("{line}\n"), |name| dependency(name, sim));
    }
    if !manifest.contains(PATCH_HEADING) {
        rewritten += &patches(sim);
    }
    has_changed.then_some(rewritten)
}

/// The least that Cargo reads in order to build `sim`.
#[cfg(target_os = "linux")]
pub fn source_files(sim: &Path) -> Vec<PathBuf> {
    match sim.ancestors().nth(2) {
        // The members inherit from the top manifest, which is refused unless its targets are there.
        Some(top) if sim.ends_with("crates/sim") => {
            let recipes = rectangles_sim::recipe::SHIPPED.iter().map(|(name, _)| top.join(format!("bots/{name}.ron")));
            ["crates", "Cargo.toml", "src/lib.rs", "benches"].iter().map(|part| top.join(part)).chain(recipes).collect()
        }
        _ => [SIM].iter().chain(&OTHERS).map(|name| folder_of(name, sim)).collect(),
    }
}

fn our_crate_in(line: &str) -> Option<&'static str> {
    let (key, value) = line.split_once('=')?;
    let is_whole_table = value.trim_start().starts_with('{') && value.contains('}');
    let names_a_place = value.contains("path") || value.contains("git");
    [SIM].into_iter().chain(OTHERS).find(|name| *name == key.trim() && is_whole_table && names_a_place)
}

fn dependency(name: &str, sim: &Path) -> String {
    format!("{name} = {{ path = {} }}\n", Value::from(folder_of(name, sim).to_string_lossy()))
}

/// Unpacked packages name one another by version alone, so Cargo must be told where the others are.
fn patches(sim: &Path) -> String {
    if !is_unpacked(sim) {
        return String::new();
    }
    format!("\n{PATCH_HEADING}\n{}", OTHERS.map(|name| dependency(name, sim)).concat())
}

fn is_unpacked(sim: &Path) -> bool {
    sim.ends_with(package_name(SIM))
}

fn folder_of(name: &str, sim: &Path) -> PathBuf {
    if name == SIM {
        sim.to_owned()
    } else if is_unpacked(sim) {
        sim.with_file_name(package_name(name))
    } else {
        sim.with_file_name(name.trim_start_matches("rectangles-"))
    }
}

fn package_name(name: &str) -> String {
    format!("{name}-{}", env!("CARGO_PKG_VERSION"))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_manifest_from_another_machine_gets_the_source_that_is_here() {
        let manifest = |line: &str| format!("[dependencies]\n{line}\nrand = \"0.10\"\n");
        let clone = Path::new("/here/crates/sim");
        for theirs in [r#"{ path = "C:\\ann\\crates\\sim" }"#, r#"{git="https://example.com/rectangles"} # mine"#] {
            let theirs = manifest(&format!("rectangles-sim = {theirs}"));
            let ours = manifest(r#"rectangles-sim = { path = "/here/crates/sim" }"#);
            assert_eq!(with_source_at(&theirs, clone), Some(ours));

            let unpacked = PathBuf::from(format!("/here/rectangles-sim-{}", env!("CARGO_PKG_VERSION")));
            let patched = with_source_at(&theirs, &unpacked).unwrap();
            assert!(patched.contains("\"0.10\"\n\n[patch.crates-io]\nrectangles-base = { path = \"/here/rect"));
        }
        assert_eq!(with_source_at(&manifest("rectangles-sim = \"0.1\""), clone), None);
    }
}
