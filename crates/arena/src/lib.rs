//! Bots as files and processes, scenarios, and tournaments with their ratings and results files.
//!
//! This crate is internal to Rectangles, and its items may change in any release.

pub mod bots;
pub mod scenario;
pub mod tournament;
