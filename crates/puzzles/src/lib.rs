//! The solitaire puzzles of Rectangles: BoxOff, peg solitaire, Virus 2 and Micro Robots.
//!
//! Each has a folder with its rules and its solver, and implements [`Puzzle`]. Seeds, undo and saving are written once,
//! for all of them. Parallel loops run on the caller's rayon pool, and no result depends on the number of threads.

mod any_session;
mod bitset;
pub mod boxoff;
mod budget;
pub mod micro;
mod notation;
pub mod peg;
mod puzzle;
mod reading;
mod saved_game;
mod session;
pub mod virus;

#[cfg(test)]
mod fuzz_tests;
#[cfg(test)]
#[path = "../../../tests/all/fuzzer.rs"]
mod fuzzer;
#[cfg(test)]
mod test_support;
#[cfg(test)]
mod tests;

pub use any_session::AnySession;
pub use budget::{Budget, Exhausted};
pub use puzzle::{Kind, Puzzle, Verdict};
pub use reading::{BoardText, Boards, Examples, read_board_file};
pub use session::{Session, short_seed};
