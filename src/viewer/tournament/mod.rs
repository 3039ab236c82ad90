//! The scene in which tournaments are run and their results read.

mod heat_map;
mod options;
mod scene;
mod standings;
#[cfg(test)]
mod tests;
mod thread;

pub use scene::TournamentScene;
pub use thread::Results;
