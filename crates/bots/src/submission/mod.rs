//! Bots as people hand them in: a source file, a folder or an archive, with no manifest.

mod archive;
mod compile;
mod contents;
mod entry_point;
mod files;
mod gather;
mod install;
mod java;
mod kinds;
mod neighbours;
mod node_packages;
mod recognise;
mod toolchain;

pub use archive::{is_archive, unpack};
pub use entry_point::{is_a_test, starts_a_bot};
pub use files::{Room, inner_folder, is_executable, is_ignored, kept_entries, list, only_entry};
pub use gather::{MAX_NESTING, Part, gather, is_still_packed, too_deeply_nested};
pub use install::{Installed, fingerprint_of_copy, fingerprint_with_kits, install, needs_a_copy};
pub use kinds::wrong_kind;
pub use recognise::{has_usual_name, is_compiled, of_folder, of_source_file};
