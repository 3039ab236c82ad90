//! BoxOff, by Steven Meyers: empty the board by taking pairs of one colour from opposite corners of empty rectangles.

mod advice;
mod constraints;
mod deal;
mod learning;
mod options;
mod position;
mod puzzle;
mod solver;
mod trail;

#[cfg(test)]
mod tests;

pub use advice::Advice;
pub use options::{MAX_COLOURS, MAX_SIDE, Options};
pub use position::{BoxOff, Pair};
