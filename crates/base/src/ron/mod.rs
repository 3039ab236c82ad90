//! RON values that remember their place in the file.
//!
//! The `ron` crate does the parsing, one level at a time. Derived `Deserialize` would not do: stages and their
//! parameters are only known at run time, names match in any letter case, and a value out of range needs its line.

mod node;
mod shape;

pub use node::{Fields, Node, Source, quoted};
