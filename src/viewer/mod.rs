//! The window. It draws records and sends requests; it decides nothing about a match.
//!
//! Bevy owns the window, the GPU and the frame loop. Everything in it is egui, so every scene also runs in a test.

mod arena;
mod preflight;
mod studio;
mod theme;
mod window;

pub use window::open;
