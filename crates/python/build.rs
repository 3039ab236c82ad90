//! Lays out the kit as a typed package for the wheel. A link would do, but a clone on Windows has none.

use std::path::PathBuf;

const KIT: &str = "../../bots/python/rectangles_kit.py";

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    println!("cargo::rerun-if-changed={KIT}");
    std::fs::copy(KIT, folder.join("__init__.py"))?;
    std::fs::write(folder.join("py.typed"), "")
}
