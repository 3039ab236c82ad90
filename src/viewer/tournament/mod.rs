//! The scene in which tournaments are run and their results read.

mod scene;
mod standings;
mod thread;

pub use scene::TournamentScene;
