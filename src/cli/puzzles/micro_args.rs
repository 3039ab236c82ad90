//! How the Micro Robots commands are given boards and sizes.

use std::path::Path;

use rectangles_base::Result;
use rectangles_puzzles::Boards;
use rectangles_puzzles::micro::{Board, SIZES, Tiles};

use super::args::read_file;

/// The boards of a file, or the published `side1` or `side2`.
pub fn read_boards(file: &Path) -> Result<Boards<Board>> {
    let name = file.display().to_string();
    match name.to_lowercase().parse() {
        Ok(tiles @ Tiles::Published(_)) if !file.exists() => {
            Ok(Boards { boards: vec![tiles.board(0)], notes: Vec::new() })
        }
        _ => Board::read_all(&name, &read_file(file)?),
    }
}

pub fn parse_size(text: &str) -> Result<usize, String> {
    match text.trim().parse() {
        Ok(size) if SIZES.contains(&size) => Ok(size),
        _ => Err("expected 2, 4, 6 or 8".to_owned()),
    }
}
