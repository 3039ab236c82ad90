//! The results file: one SQLite database, whose schema is `schema.sql`.
//!
//! It uses a rollback journal and has one writer, because write-ahead logging needs shared memory, which network file
//! systems lack. Matches are written in whole transactions, so after any crash the file holds only whole matches.

mod batch;
mod check;
mod file;
mod header_rows;
mod lock;
mod match_rows;
mod merge;
mod open;
mod setting_rows;
mod update;

pub use batch::BatchWriter;
pub use file::Store;
pub use match_rows::Listing;
pub use merge::merge;
