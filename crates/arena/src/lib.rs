//! Bots as files and processes, scenarios, tournaments with their ratings and results files, and the ladder.
//!
//! This crate is internal to Rectangles, and its items may change in any release.

pub mod bots;
pub mod ladder;
pub mod scenario;
pub mod this_program;
pub mod tournament;
