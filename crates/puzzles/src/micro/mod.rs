//! Micro Robots, by Andreas Kuhnekath: bring the robot to its target along rows and columns, by colour or by number.
//!
//! A board is four tiles. It is *valid* if the robot can get everywhere however the tiles are laid.

mod analysis;
mod arrangement;
mod board;
mod catalogue;
mod generate;
mod links;
mod position;
mod puzzle;
mod race;
mod square;
mod svg;
mod systematic;
mod text;
mod tiles;

#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Statistics};
pub use arrangement::{ARRANGEMENTS, Arrangement};
pub use board::{Board, SIZES};
pub use catalogue::Catalogue;
pub use generate::DIFFICULTY_TOLERANCE;
pub use links::{Flaw, Links};
pub use position::MicroRobots;
pub use race::Race;
pub use square::Square;
pub use systematic::boards_after;
pub use tiles::Tiles;
