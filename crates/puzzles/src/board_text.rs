//! Boards as people write them: a character for each cell, with any spaces, commas, comments and blank lines.

use std::fmt::Display;

use rectangles_base::{Error, Result, plural};
use rectangles_core::Size;

use crate::board_file::{check_counts, line_error, no_board_error, without_comments};

/// One board of a file: a rectangle of characters, not yet checked against any puzzle's rules.
#[derive(Clone, Debug)]
pub struct BoardText {
    source: String,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Row {
    /// Its line in the file.
    line: usize,
    cells: Vec<char>,
}

/// A board's cells, with its colours numbered in the order of the alphabet.
pub(crate) struct Colours {
    /// Row by row. An empty cell is `None`.
    pub cells: Vec<Option<u8>>,
    /// Each colour as it was first written.
    pub letters: Vec<char>,
}

impl BoardText {
    /// Blank lines part the boards. With a `size`, cells are taken in order whatever the line breaks. Never empty.
    pub fn parse_all(source: &str, text: &str, size: Option<Size>) -> Result<Vec<Self>> {
        let mut boards = Vec::new();
        let mut current = Self::empty(source);
        for (line, content) in without_comments(text.lines()) {
            check_counts(source, line, boards.len() + 1, current.height())?;
            let cells: Vec<char> = content.chars().filter(|cell| !cell.is_whitespace() && *cell != ',').collect();

            if let Some(size) = size {
                for cell in cells {
                    check_counts(source, line, boards.len() + 1, 0)?;
                    if current.is_complete(size) {
                        boards.push(std::mem::replace(&mut current, Self::empty(source)));
                    }
                    current.push_cell(line, cell, size.width as usize);
                }
            } else if !cells.is_empty() {
                current.rows.push(Row { line, cells });
            } else if !current.rows.is_empty() {
                boards.push(std::mem::replace(&mut current, Self::empty(source)));
            }
        }
        if !current.rows.is_empty() {
            boards.push(current);
        }

        let Some(last) = boards.last() else { return Err(no_board_error(source)) };
        if let Some(size) = size
            && !last.is_complete(size)
        {
            let found = plural(last.cells().count(), "cell");
            let needed = size.width * size.height;
            return Err(last.error(0, format!("the last board has {found}, but {size} needs {needed}")));
        }
        for board in &boards {
            board.check_rows_are_equal()?;
        }
        Ok(boards)
    }

    pub(crate) fn parse_first(source: &str, text: &str) -> Result<Self> {
        Ok(Self::parse_all(source, text, None)?.swap_remove(0))
    }

    pub(crate) fn width(&self) -> usize {
        self.rows[0].cells.len()
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    /// `is_colour` says whether a character is a colour, an empty cell, or wrong. Letter case makes no difference.
    pub(crate) fn colours(
        &self,
        max_colours: usize,
        is_colour: impl Fn(char) -> Result<bool, String>,
    ) -> Result<Colours> {
        // First the colours are numbered in the order in which they appear.
        let mut appeared: Vec<char> = Vec::new();
        let mut cells = Vec::new();
        for (index, cell) in self.cells().enumerate() {
            let row = index / self.width();
            if !is_colour(cell).map_err(|cause| self.error(row, cause))? {
                cells.push(None);
                continue;
            }
            let known = appeared.iter().position(|letter| letter.to_lowercase().eq(cell.to_lowercase()));
            let colour = known.unwrap_or(appeared.len());
            if colour == max_colours {
                return Err(self.error(row, format!("{cell:?} is one colour more than the limit of {max_colours}")));
            }
            if known.is_none() {
                appeared.push(cell);
            }
            cells.push(Some(colour as u8));
        }

        let mut letters = appeared.clone();
        letters.sort_by_key(char::to_ascii_lowercase);
        for colour in cells.iter_mut().flatten() {
            let letter = appeared[usize::from(*colour)];
            *colour = letters.iter().take_while(|&&earlier| earlier != letter).count() as u8;
        }
        Ok(Colours { cells, letters })
    }

    /// An error that names the line of one of the board's rows.
    pub(crate) fn error(&self, row: usize, cause: impl Display) -> Error {
        line_error(&self.source, self.rows[row].line, cause)
    }

    fn empty(source: &str) -> Self {
        Self { source: source.to_owned(), rows: Vec::new() }
    }

    /// Row by row.
    fn cells(&self) -> impl Iterator<Item = char> {
        self.rows.iter().flat_map(|row| row.cells.iter().copied())
    }

    fn is_complete(&self, size: Size) -> bool {
        let last_row_is_full = self.rows.last().is_some_and(|row| row.cells.len() == size.width as usize);
        self.height() == size.height as usize && last_row_is_full
    }

    fn push_cell(&mut self, line: usize, cell: char, width: usize) {
        match self.rows.last_mut() {
            Some(row) if row.cells.len() < width => row.cells.push(cell),
            _ => self.rows.push(Row { line, cells: vec![cell] }),
        }
    }

    fn check_rows_are_equal(&self) -> Result<()> {
        let width = self.width();
        for (index, row) in self.rows.iter().enumerate() {
            if row.cells.len() != width {
                let found = plural(row.cells.len(), "cell");
                return Err(self.error(index, format!("this row has {found}, but the board's first has {width}")));
            }
        }
        Ok(())
    }
}
