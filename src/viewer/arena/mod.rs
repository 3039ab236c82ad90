//! The scene in which matches are set up, watched and played.

mod assistant;
mod benchmark;
mod board;
mod camera;
mod chart;
mod human;
mod insight;
mod inspector;
mod match_thread;
mod match_view;
mod orders;
mod overlay;
mod placement;
mod playback;
mod request;
mod scene;
mod scoreboard;
mod seat_panel;
mod share;
mod steering;
mod story;
mod tiles;
mod timeline;
mod transport;
mod watcher;

#[cfg(test)]
mod tests;

pub use benchmark::time_window;
pub use scene::ArenaScene;
