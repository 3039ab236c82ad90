//! The commands of the four puzzles.

mod args;
pub mod boxoff;
mod micro_args;
mod micro_generate;
pub mod micro_robots;
pub mod peg;
mod peg_args;
mod peg_count;
mod peg_graph;
mod peg_studies;
mod print;
mod reading;
pub mod virus;
mod virus_args;
mod virus_compare;
