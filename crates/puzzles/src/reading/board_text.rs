//! A board of colours as a file has it.

use std::fmt::Display;

use rectangles_base::{Error, Result};

use super::board_file::line_error;
use super::cells::CellRow;
use super::stray_text::fault_of_sign;
use crate::virus::Layout;

/// One board of a file: a rectangle of characters, not yet checked against any puzzle's rules.
#[derive(Clone, Debug)]
pub struct BoardText {
    pub(super) source: String,
    pub(super) rows: Vec<CellRow>,
    pub(super) names: Vec<(char, String)>,
    pub(super) layout: Option<Layout>,
    pub(crate) move_limit: Option<usize>,
}

/// A board's cells, with its colours numbered in the order of the alphabet.
pub struct Colours {
    /// Row by row. An empty cell is `None`.
    pub cells: Vec<Option<u8>>,
    /// Each colour as it was first written.
    pub letters: Vec<char>,
}

impl BoardText {
    /// The grid that the file gives or implies, if it does.
    pub fn layout(&self) -> Option<Layout> {
        self.layout
    }

    /// The letters that stand for colours which the file writes with more than one character, such as `a` for `10`.
    pub fn names(&self) -> &[(char, String)] {
        &self.names
    }

    pub(crate) fn width(&self) -> usize {
        self.rows[0].cells.len()
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    /// Why a sign that could be punctuation is no cell here, if it is none. `is_strict` refuses it among digits.
    pub(crate) fn fault_of_sign(&self, sign: char, is_strict: bool) -> Option<String> {
        fault_of_sign(sign, &self.rows, is_strict)
    }

    /// `is_colour` says whether a character is a colour, an empty cell, or wrong. Letter case makes no difference.
    pub(crate) fn colours(
        &self,
        max_colours: usize,
        is_colour: impl Fn(char) -> Result<bool, String>,
    ) -> Result<Colours> {
        // First the colours are numbered in the order in which they appear.
        let mut appeared: Vec<char> = Vec::new();
        let mut empty_signs: Vec<char> = Vec::new();
        let mut cells = Vec::new();
        for (index, cell) in self.rows.iter().flat_map(|row| row.cells.iter().copied()).enumerate() {
            let row = index / self.width();
            let mut colour = appeared.iter().position(|&letter| is_same_colour(letter, cell));
            if colour.is_none() && !empty_signs.contains(&cell) {
                if !is_colour(cell).map_err(|cause| self.error(row, cause))? {
                    empty_signs.push(cell);
                } else if appeared.len() == max_colours {
                    return Err(self.error(row, format!("{cell:?} is one colour more than the limit of {max_colours}")));
                } else {
                    colour = Some(appeared.len());
                    appeared.push(cell);
                }
            }
            cells.push(colour.map(|colour| colour as u8));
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
}

/// Neither letter case nor the full-width forms of East Asian keyboards make a difference.
fn is_same_colour(a: char, b: char) -> bool {
    let narrow = |sign: char| match sign {
        '！'..='～' => char::from_u32(u32::from(sign) - u32::from('！') + u32::from('!')).unwrap_or(sign),
        _ => sign,
    };
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(&b)
    } else {
        narrow(a).to_lowercase().eq(narrow(b).to_lowercase())
    }
}
