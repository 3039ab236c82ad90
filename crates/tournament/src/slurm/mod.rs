//! Runs a tournament's shards as a Slurm job array, and merges them.
//!
//! Each task is the sole writer of its own file, which nobody else opens while the task is in the queue. Progress
//! travels in small text files. So nothing depends on how well a network file system locks.

mod array;
mod commands;
mod folder;

pub use array::Slurm;
