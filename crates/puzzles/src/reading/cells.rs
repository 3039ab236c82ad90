//! Cuts rows of colours into cells of one character each. A longer colour is given a letter, since moves are letters.

use rectangles_base::{Result, shortened};
use unicode_segmentation::UnicodeSegmentation;

use super::block::Row;
use super::board_file::BoardFile;
use super::cell_grammar::{Grammar, Words};
use super::fields::{Delimiters, whole_number};

/// Stands for an empty field.
pub const BLANK: char = ' ';
const SPARE_LETTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789";

#[derive(Clone, Debug)]
pub struct CellRow {
    /// Its line in the file.
    pub line: usize,
    pub cells: Vec<char>,
}

pub struct Cells {
    pub rows: Vec<CellRow>,
    /// The letters that stand for words.
    pub names: Vec<(char, String)>,
}

/// `area` is the number of cells of a board, if that is known and line breaks do not count.
pub fn cut_into_cells(file: &BoardFile, rows: &[Row], area: Option<usize>) -> Result<Cells> {
    let words = Words::of(rows);
    let are_cells =
        words.grammar(area).map_err(|(row, cause)| file.error(rows[row].line, cause))? != Grammar::Characters;

    let mut letters = Letters::beside(&words.rows, are_cells);
    let mut cell_rows = Vec::new();
    for (row, words) in rows.iter().zip(&words.rows) {
        let mut cells = Vec::new();
        for &word in words {
            if are_cells || word.is_empty() {
                cells.push(letters.of(word).map_err(|cause| file.error(row.line, cause))?);
            } else if word.is_ascii() {
                cells.extend(word.chars());
            } else {
                for sign in word.graphemes(true) {
                    cells.push(letters.of(sign).map_err(|cause| file.error(row.line, cause))?);
                }
            }
        }
        cell_rows.push(CellRow { line: row.line, cells });
    }
    drop_blank_margins(&mut cell_rows, words.delimiters, area.is_some());
    Ok(Cells { rows: cell_rows, names: letters.names })
}

/// A spreadsheet saves empty columns to the right of a board, and tabs before it may be indentation.
fn drop_blank_margins(rows: &mut [CellRow], delimiters: Delimiters, each_row: bool) {
    let end = |row: &CellRow| row.cells.iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1);
    let start = |row: &CellRow| row.cells.iter().position(|&cell| cell != BLANK).unwrap_or(0);
    let width = rows.iter().map(end).max().unwrap_or(0);
    let indentation = if delimiters == Delimiters::Tabs { rows.iter().map(start).min().unwrap_or(0) } else { 0 };
    for row in rows {
        row.cells.truncate(if each_row { end(row) } else { width });
        row.cells.drain(..indentation.min(row.cells.len()));
    }
}

/// Gives each cell one character.
struct Letters {
    /// Those that the board has as cells of their own, in lower case.
    taken: Vec<char>,
    names: Vec<(char, String)>,
}

impl Letters {
    fn beside(rows: &[Vec<&str>], words_are_cells: bool) -> Self {
        let is_a_cell = |letter: char| {
            let mut words = rows.iter().flatten();
            if words_are_cells {
                words.any(|word| whole_number(word).and_then(digit) == Some(letter))
            } else {
                words.any(|word| word.contains([letter, letter.to_ascii_uppercase()]))
            }
        };
        let needs_spares = words_are_cells || rows.iter().flatten().any(|word| !word.is_ascii());
        let taken = SPARE_LETTERS.chars().filter(|&letter| needs_spares && is_a_cell(letter)).collect();
        Self { taken, names: Vec::new() }
    }

    /// 10 is `a` and 11 is `b`, as in a deal. A name keeps its initial if that is free.
    fn of(&mut self, word: &str) -> Result<char, String> {
        let mut signs = word.chars();
        let Some(initial) = signs.next() else { return Ok(BLANK) };
        let number = whole_number(word);
        match number.and_then(digit) {
            Some(digit) if digit.is_ascii_digit() => return Ok(digit),
            _ if signs.next().is_none() => return Ok(initial),
            _ => {}
        }

        let name = number.map_or_else(|| word.to_lowercase(), |number| number.to_string());
        if let Some(&(letter, _)) = self.names.iter().find(|(_, known)| *known == name) {
            return Ok(letter);
        }
        let preferred = Some(initial.to_ascii_lowercase()).filter(char::is_ascii_alphabetic);
        let spare = preferred.into_iter().chain(SPARE_LETTERS.chars()).find(|letter| !self.taken.contains(letter));
        let letter = number.and_then(digit).or(spare);
        let letter = letter.ok_or_else(|| format!("`{}` is past the limit of colours", shortened(word, 12)))?;
        self.taken.push(letter);
        self.names.push((letter, name));
        Ok(letter)
    }
}

fn digit(number: usize) -> Option<char> {
    char::from_digit(number.try_into().ok()?, 36)
}
