//! Bots as people hand them in: a source file, a folder or a zip, with no manifest.

mod archive;
mod compile;
mod entry_point;
mod files;
mod install;
mod neighbours;
mod recognise;
mod toolchain;

pub use archive::{is_zip, unpack};
pub use entry_point::starts_a_bot;
pub use files::{inner_folder, is_executable, is_ignored, list};
pub use install::{Installed, fingerprint_of_copy, fingerprint_with_kits, install, needs_a_copy};
pub use recognise::{is_compiled, of_folder, of_source_file};
