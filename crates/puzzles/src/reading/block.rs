//! The rows of one board, as the file has them.

use std::borrow::Cow;

use crate::virus::Layout;

pub struct Row<'a> {
    /// Its line in the file.
    pub line: usize,
    pub text: Cow<'a, str>,
}

/// It has at least one row.
#[derive(Default)]
pub struct Block<'a> {
    pub rows: Vec<Row<'a>>,
    pub header: Option<Header>,
    /// The line of the spreadsheet's empty row that parts it from the block before, if one does.
    pub after_empty_row: Option<usize>,
}

/// What a game ID or a JSON object says about a board besides its cells.
#[derive(Clone, Copy)]
pub struct Header {
    pub line: usize,
    pub width: usize,
    pub height: usize,
    pub layout: Option<Layout>,
    pub move_limit: Option<usize>,
}

impl Header {
    pub fn sized(line: usize, width: usize, height: usize) -> Self {
        Self { line, width, height, layout: None, move_limit: None }
    }
}
