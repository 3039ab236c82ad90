//! Board files as people type, publish and save them.
//!
//! | Step | File | Its grammars |
//! |---|---|---|
//! | A file becomes blocks, the rows of one board each | `splitter` | Plain lines, `lists` in brackets, `game_ids` |
//! | A block of BoxOff or Virus becomes a rectangle | `grids` | Under a size, with labels, a board on each line, plain rows |
//! | Its rows become cells | `cell_grammar` | Characters, numbers, colour names |
//!
//! A reading that is not the plain one is told to the user, and text that could be either of two boards is refused.

mod block;
mod board_file;
mod board_text;
mod cell_grammar;
mod cells;
mod fields;
mod game_ids;
mod grids;
mod lists;
mod size_line;
mod splitter;
mod stray_text;

#[cfg(test)]
mod tests;

pub use block::Row;
pub use board_file::{BoardFile, Boards, Examples, read_board_file};
pub use board_text::{BoardText, Colours};
pub use cells::BLANK;
pub use fields::{Delimiters, is_delimiter, whole_number, words_of};
pub use size_line::SizeLine;
pub use splitter::{is_as_wide_as_any, split_into_blocks};
