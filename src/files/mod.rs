//! What every reader and writer shares: errors, text as people save it, RON with places, and safe output.

mod error;
mod names;
mod ron;
mod text;

pub use error::{Error, Result};
pub use names::{plural, printable, same_name, shortened, unknown};
pub use ron::{Fields, Node, Source, quoted};
pub use text::{read_text, seen_from, write_whole};
