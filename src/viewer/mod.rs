//! The window. It draws records and sends requests; it decides nothing about a match.
//!
//! Bevy owns the window, the GPU and the frame loop. Everything in it is egui, so every scene also runs in a test.

mod app;
mod approval;
mod arena;
mod dialog;
mod forms;
mod graphics;
mod help;
mod interlude;
mod keyboard;
mod preflight;
mod puzzles;
mod settings;
mod shared;
mod task;
mod theme;
mod tournament;
mod window;

#[cfg(test)]
mod tests;

pub use arena::time_window;
pub use window::open;
