//! The ways in which a row of colours may be written, and which of them a board uses.

use rectangles_base::shortened;
use unicode_segmentation::UnicodeSegmentation;

use super::block::Row;
use super::fields::{Delimiters, is_colour_name, is_letter_and_digit, unquoted, whole_number};

/// Between spaces, a larger number is a run of cells, since no puzzle has more colours.
const MAX_SPACED_NUMBER: usize = 32;
const MAX_DELIMITED_NUMBER: usize = 99;

#[derive(Clone, Copy, PartialEq)]
pub enum Grammar {
    /// Each character is a cell, and spaces make no difference: `12345 67890`.
    Characters,
    /// `10 1 12`, or `1.0,2.0`.
    Numbers,
    /// `red,blue`, or `#ff0000`.
    ColourNames,
    /// `rot blau`, `R1 R2` or `1,NaN,2`. These are never read, since nothing says that such a word is a colour.
    OtherWords,
}

pub struct Words<'a> {
    /// An empty field is an empty word.
    pub rows: Vec<Vec<&'a str>>,
    pub delimiters: Delimiters,
}

impl<'a> Words<'a> {
    pub fn of(rows: &'a [Row]) -> Self {
        let delimiters = Delimiters::of(rows);
        let words_of = |row: &'a Row| {
            let mut words = Vec::new();
            for field in delimiters.fields(&row.text) {
                if field.is_empty() && delimiters != Delimiters::None {
                    words.push("");
                }
                words.extend(field.split_whitespace().map(unquoted));
            }
            words
        };
        Self { rows: rows.iter().map(words_of).collect(), delimiters }
    }

    /// The one grammar that fits. `area` is the number of cells of a board, if line breaks do not count. An error has
    /// the index of its row.
    pub fn grammar(&self, area: Option<usize>) -> Result<Grammar, (usize, String)> {
        let has_several_words = self.rows.iter().any(|row| trimmed(row).len() > 1);
        let long_word = self.colours().find(|word| length(word) > 1).filter(|_| has_several_words);
        let Some(long_word) = long_word else { return Ok(Grammar::Characters) };

        let by_words = if self.colours().all(is_colour_name) {
            return Ok(Grammar::ColourNames);
        } else if self.colours().all(|word| self.is_number(word)) {
            Grammar::Numbers
        } else {
            Grammar::OtherWords
        };
        let refusal = |word: &str, cause: &str| {
            let row = self.rows.iter().position(|row| row.contains(&word)).unwrap_or(0);
            Err((row, format!("`{}` {cause}", shortened(word, 12))))
        };
        match (by_words, self.fits(by_words, area), self.fits(Grammar::Characters, area)) {
            (_, true, true) => refusal(
                long_word,
                "may be one cell or several: write a character for each cell with nothing between them, or numbers \
                 with commas",
            ),
            (Grammar::Numbers, _, false) => Ok(Grammar::Numbers),
            (_, true, false) => {
                let stray = self.colours().find(|word| length(word) > 1 && !self.is_number(word));
                refusal(stray.unwrap_or(long_word), "is not a colour")
            }
            (_, false, _) => Ok(Grammar::Characters),
        }
    }

    fn fits(&self, grammar: Grammar, area: Option<usize>) -> bool {
        let make_boards = |cells_of: fn(&[&str]) -> usize| match area {
            Some(area) => self.rows.iter().map(|row| cells_of(row)).sum::<usize>().is_multiple_of(area),
            None => all_equal(self.rows.iter().map(|row| cells_of(row))),
        };
        let words_fit = make_boards(|row| trimmed(row).len()) || (area.is_none() && make_boards(|row| row.len()));
        let characters_fit = make_boards(|row| trimmed(row).iter().map(|word| length(word).max(1)).sum());
        let are_numbers = self.colours().all(|word| self.is_number(word));
        match grammar {
            Grammar::Characters if are_numbers => {
                let has_decimals = self.colours().any(|word| word.contains('.'));
                characters_fit && !has_decimals && (!words_fit || self.are_pairs(area))
            }
            Grammar::Characters => characters_fit,
            // Given a size, the rule that spaces make no difference holds for pairs.
            Grammar::Numbers => words_fit && !(area.is_some() && self.are_pairs(area)),
            Grammar::ColourNames => words_fit,
            Grammar::OtherWords => {
                let are_long = || self.colours().all(|word| length(word) > 2 || whole_number(word).is_some());
                let are_codes = self.colours().all(is_letter_and_digit);
                area.is_none() && words_fit && (are_codes || !characters_fit || (are_long() && !self.are_aligned()))
            }
        }
    }

    /// Whether these numbers may be digits that were typed two at a time.
    fn are_pairs(&self, area: Option<usize>) -> bool {
        self.delimiters == Delimiters::None
            && match area {
                // No number here starts with more than 3, so no cell in the other place would.
                Some(_) => self.colours().all(|word| matches!(word.as_bytes(), [_, b'0'..=b'3'])),
                // The last group of a row may be short.
                None => self.are_aligned() && trimmed(&self.rows[0]).iter().rev().skip(1).all(|word| word.len() == 2),
            }
    }

    /// Whether all rows are parted at the same places.
    fn are_aligned(&self) -> bool {
        all_equal(self.rows.iter().map(|row| Vec::from_iter(trimmed(row).iter().map(|word| length(word)))))
    }

    /// All but the empty cells.
    fn colours(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flatten().copied().filter(|word| !matches!(*word, "" | "." | "_" | "-"))
    }

    fn is_number(&self, word: &str) -> bool {
        let max = if self.delimiters == Delimiters::None { MAX_SPACED_NUMBER } else { MAX_DELIMITED_NUMBER };
        // `012` is three cells, not twelve.
        let is_run_of_digits = word.len() > 2 && word.bytes().all(|sign| sign.is_ascii_digit());
        !is_run_of_digits && whole_number(word).is_some_and(|number| number <= max)
    }
}

fn length(word: &str) -> usize {
    if word.is_ascii() { word.len() } else { word.graphemes(true).count() }
}

/// Without the empty fields at its end.
fn trimmed<'a, 'b>(row: &'a [&'b str]) -> &'a [&'b str] {
    &row[..row.iter().rposition(|word| !word.is_empty()).map_or(0, |last| last + 1)]
}

fn all_equal<T: PartialEq>(mut values: impl Iterator<Item = T>) -> bool {
    values.next().is_none_or(|first| values.all(|value| value == first))
}
