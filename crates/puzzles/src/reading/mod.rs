//! Board files as people type, publish and save them.
//!
//! Every puzzle's file is first split into *blocks*, the rows of one board each, which deals with comments, frames,
//! lists and game IDs. BoxOff and Virus then share [`BoardText`], a rectangle of colours. A reading that is not the
//! plain one is told to the user, and text that could be either of two boards is refused.

mod blocks;
mod board_file;
mod board_text;
mod cells;
mod fields;
mod game_ids;
mod grids;
mod lists;
mod size_line;
mod stray_text;
mod words;

#[cfg(test)]
mod tests;

pub use blocks::{Row, split_into_blocks};
pub use board_file::{BoardFile, Boards, Examples, read_board_file};
pub use board_text::{BoardText, Colours};
pub use cells::BLANK;
pub use fields::{Delimiters, is_delimiter, whole_number};
pub use size_line::SizeLine;
