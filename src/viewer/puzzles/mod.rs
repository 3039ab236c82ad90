//! The scene of the four puzzles. One kind of screen serves them all, and each puzzle supplies a view of its board.

mod boxoff;
mod cursor;
mod draw;
mod game;
mod micro;
mod new_game;
mod peg;
mod progress;
mod scene;
mod screen;
mod search;
mod solver_help;
mod transform;
mod view;
mod virus;
mod virus_levels;

#[cfg(test)]
mod tests;

pub use scene::PuzzleScene;
