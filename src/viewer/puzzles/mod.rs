//! The scene of the four puzzles. One kind of screen serves them all, and each puzzle supplies a view of its board.

mod boxoff;
mod cursor;
mod draw;
mod micro;
mod peg;
mod scene;
mod screen;
mod search;
mod transform;
mod view;
mod virus;

#[cfg(test)]
mod tests;

pub use scene::PuzzleScene;
