//! A bot arena: teams of robots paint a grid and score by closing rectangles.
//!
//! This library is for writing bots in Rust. A strategy is a component and a Bevy system. Register it, call [`run`], and
//! your program is the whole arena with your strategy in it: `play`, `tournament`, recipes that name it, and with the
//! `viewer` feature the window. `rectangles new-bot NAME --lang rust` writes such a crate.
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
#![cfg_attr(
    not(feature = "viewer"),
    allow(dead_code, unused_imports, reason = "the build with the window finds these")
)]

mod bots;
mod cli;
mod files;
#[cfg(test)]
mod fuzz;
mod game;
mod picture;
mod puzzles;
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
