//! A bot arena: teams of robots paint a grid and score by closing rectangles.

#![warn(missing_docs)]

mod bots;
mod cli;
mod files;
mod game;
mod picture;
mod scenario;
mod sim;
mod start;
mod strategies;
mod tournament;
#[cfg(feature = "viewer")]
mod viewer;

pub use cli::run;

/// Everything that a strategy needs.
pub mod prelude {
    /// The ECS itself, for the derive of [`Component`] and for any other system parameter.
    pub use bevy_ecs;
    pub use bevy_ecs::prelude::{Component, Local};

    pub use crate::game::{Board, Cell, Collisions, End, Game, Move, Pos, Rect, Rules, Seat};
    pub use crate::sim::{Dice, Enemy, Param, Registration, Registry, Robot, Robots, View};
}
