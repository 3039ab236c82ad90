//! Peg solitaire on any shape: jump pegs over each other until one is left.
//!
//! A *layer* is a list of positions with the same number of pegs. A *class* is a set of positions that symmetries map
//! onto each other, and its lowest member stands for it.

mod count;
mod deal;
mod dense;
mod dense_winning;
mod drawing;
mod export;
mod graph;
mod lattice;
mod layers;
mod move_generator;
mod options;
mod position;
mod position_set;
mod prefetch;
mod puzzle;
mod shape;
mod signs;
mod solutions;
mod solver;
pub mod studies;
mod text;
mod winning;

#[cfg(test)]
mod tests;

pub use count::LayerCount;
pub use drawing::{Drawing, Hole};
pub use export::{Format, MAX_DRAWN_NODES};
pub use graph::{Graph, Highlight, MAX_NODES, Scope};
pub use options::{Opening, Options, Outline};
pub use position::{Jump, Peg};
pub use shape::{Shape, point_of};
pub use solutions::Solutions;
pub use winning::WinningPositions;
