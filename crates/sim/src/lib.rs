//! All that a Rust bot for Rectangles needs. `rectangles new-bot NAME --lang rust` writes a crate that uses it.
//!
//! A strategy is a component and a Bevy system. Register it, and call [`serve`]: your program is then a bot that any
//! `rectangles` command can play. [`testing`] plays matches in unit tests.
//!
//! ```no_run
#![doc = include_str!("../examples/boxer.rs")]
//! ```
//!
//! # What a system can ask for
//!
//! | Parameter | Gives |
//! |---|---|
//! | [`View`](prelude::View) | The [`Board`](prelude::Board), the scores, the robots in sight, the strategy's [`Param`](prelude::Param)s, and a [`Game`](prelude::Game) to search ahead on |
//! | [`Robots<T>`](prelude::Robots) | Each [`Robot`](prelude::Robot) that it is in charge of, to order about and to mark, with its component `T` |
//! | [`Dice`](prelude::Dice) | Random numbers that follow from the match's seed |
//! | [`Local<T>`](prelude::Local) | The memory of one team |
//!
//! The system runs once a round. In round 0 robots are placed, on random cells unless the system says otherwise, and
//! nobody is in sight. Take positions from the robots, not from your own plans: a response may overrule a move, and a
//! stage may begin in the middle of a match.
//!
//! A panic forfeits that match, and the tournament goes on.

#![warn(missing_docs)]

mod api;
#[doc(hidden)]
pub mod engine;
#[cfg(test)]
#[path = "../../../tests/all/fuzzer.rs"]
mod fuzzer;
#[doc(hidden)]
pub mod recipe;
#[doc(hidden)]
pub mod serve;
mod state;
mod strategies;
pub mod testing;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod version;

pub use serve::serve;

/// Where this crate was built from, which is what a new Rust bot depends on.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// The text of a whole Rust bot, called `boxer`.
#[doc(hidden)]
pub const EXAMPLE_BOT: &str = include_str!("../examples/boxer.rs");

/// Everything that a strategy needs.
pub mod prelude {
    /// The ECS itself, for the derive of [`Component`] and for any other system parameter.
    pub use bevy_ecs;
    pub use bevy_ecs::prelude::{Component, Local};
    pub use rectangles_core::{Board, Cell, Collisions, End, Game, Move, Pos, Rect, Rules, Seat};

    pub use crate::api::{Dice, Enemy, Robot, Robots, View};
    pub use crate::recipe::{Param, Registration, Registry};
}
