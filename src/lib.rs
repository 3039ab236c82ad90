//! A bot arena: teams of robots paint a grid and score by closing rectangles.
//!
//! This library makes a program that is the whole arena with your own strategies in it: `play`, `tournament`, recipes
//! that name them, and with the `viewer` feature the window. Register them, and call [`run`].
//!
//! ```no_run
//! use rectangles::prelude::*;
//!
//! #[derive(Component, Default)]
//! struct Eastward;
//!
//! fn walk_east(mut robots: Robots<Eastward>) {
//!     for (robot, _) in robots.iter() {
//!         robot.go(Move::East);
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     let mut registry = Registry::default();
//!     registry.stage::<Eastward>("eastward", "Walks east.").system(walk_east);
//!     rectangles::run(registry)
//! }
//! ```
//!
//! A bot alone needs only [`rectangles_sim`], which builds far sooner and has the guide to writing strategies.

#![warn(missing_docs)]
#![cfg_attr(
    not(all(feature = "league", feature = "viewer")),
    allow(dead_code, unused_imports, reason = "the build with all features finds these")
)]

mod cli;
mod outputs;
mod scaffold;
mod shipped;
mod start;
#[cfg(feature = "viewer")]
mod viewer;

pub use cli::run;
pub use rectangles_sim::{prelude, testing};
// For the Python package.
#[doc(hidden)]
pub use {cli::run_words, shipped::KITS};
// For the benchmarks, which cannot reach inside the window.
#[cfg(feature = "viewer")]
#[doc(hidden)]
pub use viewer::time_window;
