//! The scene in which matches are set up, watched and played.

mod approval;
mod benchmark;
mod board;
mod camera;
mod chart;
mod human;
mod insight;
mod inspector;
mod match_thread;
mod match_view;
mod overlay;
mod playback;
mod request;
mod scene;
mod scoreboard;
mod steering;
mod tiles;
mod timeline;
mod transport;
mod watcher;

// They run the programs of a Unix system.
#[cfg(all(test, unix))]
mod tests;

pub use benchmark::benchmark;
pub use scene::ArenaScene;
