//! What every part of Rectangles shares: errors, cells, random numbers, text as people save it, RON with places, and safe output.
//!
//! This crate is internal to Rectangles, and its items may change in any release.

mod activity;
mod error;
mod geometry;
mod names;
mod numbers;
#[cfg(feature = "output")]
mod output;
mod random;
mod ron;
mod shell;
mod text;

pub use activity::{Activity, Notice, Status};
pub use error::{Error, Result};
pub use geometry::{Move, Pos, Rect};
pub use names::{printable, same_name, shortened, unknown};
pub use numbers::{check_range, decimal, plural, with_commas};
#[cfg(feature = "output")]
pub use output::{check_writable, is_same_file, seen_from, write_whole};
pub use random::{Rng, derive_seed, fresh_seed};
pub use ron::{Fields, Node, Source, quoted};
pub use shell::{shell_line, shell_word};
pub use text::{decode_text, read_text};
