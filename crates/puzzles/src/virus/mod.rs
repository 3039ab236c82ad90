//! Virus 2, and Flood-It: recolour a growing region until it has absorbed the whole board.

mod clusters;
mod dominance;
mod options;
mod players;
mod position;
mod puzzle;
mod search;
mod solver;

#[cfg(test)]
mod tests;

pub use options::{Layout, MAX_COLOURS, MAX_SIDE, Options};
pub use players::{Heuristic, METRICS, anneal, mean_moves};
pub use position::Virus;
pub use solver::{DEFAULT_BEAM_WIDTH, Solution};
