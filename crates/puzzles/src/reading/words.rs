//! Whether a word in a board of colours is one cell or several.
//!
//! A cell is usually one character, so that spaces and commas make no difference and `12345 67890` is ten cells. But
//! `10 1` and `red,blue` are two.

use rectangles_base::shortened;
use unicode_segmentation::UnicodeSegmentation;

use super::blocks::Row;
use super::fields::{Delimiters, is_colour_name, is_letter_and_digit, unquoted, whole_number};

/// Between spaces, a larger number is taken for a run of cells, since no puzzle has more colours.
const MAX_SPACED_NUMBER: usize = 32;
const MAX_DELIMITED_NUMBER: usize = 99;

pub struct Words<'a> {
    /// An empty field is an empty word.
    pub rows: Vec<Vec<&'a str>>,
    pub delimiters: Delimiters,
}

/// The index of a row, and what is wrong in it.
type Fault = (usize, String);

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

    /// Whether each word is one cell. `area` is the number of cells of a board, if line breaks do not count.
    pub fn are_cells(&self, area: Option<usize>) -> Result<bool, Fault> {
        let Some(long_word) = self.colours().find(|word| length(word) > 1) else { return Ok(false) };
        if self.rows.iter().all(|row| trimmed(row).len() < 2) {
            return Ok(false);
        }
        let are_numbers = self.colours().all(|word| self.is_number(word));
        if self.colours().all(is_colour_name) || (are_numbers && self.colours().any(|word| word.contains('.'))) {
            return Ok(true);
        }

        match area {
            Some(area) => Ok(are_numbers && self.numbers_fit_better(area)),
            None if self.may_be_either(are_numbers) => {
                let advice = "write a character for each cell with nothing between them, or numbers with commas";
                Err(self.fault(long_word, &format!("may be one cell or several: {advice}")))
            }
            None if are_numbers => Ok(self.rows_have_equal_words() || !self.rows_have_equal_signs()),
            None => self.stray_word().map_or(Ok(false), |word| Err(self.fault(word, "is not a colour"))),
        }
    }

    /// All but the empty cells.
    fn colours(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flatten().copied().filter(|word| !matches!(*word, "" | "." | "_" | "-"))
    }

    fn is_spaced(&self) -> bool {
        self.delimiters == Delimiters::None
    }

    fn is_number(&self, word: &str) -> bool {
        let max = if self.is_spaced() { MAX_SPACED_NUMBER } else { MAX_DELIMITED_NUMBER };
        // `012` is three cells, not twelve.
        let is_run_of_digits = word.len() > 2 && word.bytes().all(|sign| sign.is_ascii_digit());
        !is_run_of_digits && whole_number(word).is_some_and(|number| number <= max)
    }

    fn rows_have_equal_words(&self) -> bool {
        all_equal(self.rows.iter().map(|row| trimmed(row).len())) || all_equal(self.rows.iter().map(Vec::len))
    }

    fn rows_have_equal_signs(&self) -> bool {
        all_equal(self.rows.iter().map(|row| count_signs(row)))
    }

    fn numbers_fit_better(&self, area: usize) -> bool {
        let words: usize = self.rows.iter().map(|row| trimmed(row).len()).sum();
        let signs: usize = self.rows.iter().map(|row| count_signs(row)).sum();
        // Cells in pairs would have the same digits in both places, and no number here starts with more than 3.
        let is_pair = |word: &str| matches!(word.as_bytes(), [_, b'0'..=b'3']);
        let are_pairs = self.is_spaced() && self.colours().all(is_pair);
        !signs.is_multiple_of(area) || (words.is_multiple_of(area) && !are_pairs)
    }

    /// Whether the rows make a rectangle both ways, and nothing speaks for one.
    fn may_be_either(&self, are_numbers: bool) -> bool {
        let lengths = |row: &Vec<&str>| trimmed(row).iter().map(|word| length(word)).collect::<Vec<_>>();
        let are_grouped_alike = all_equal(self.rows.iter().map(lengths));
        if are_numbers {
            // The last group of a row may be short.
            let are_pairs = trimmed(&self.rows[0]).iter().rev().skip(1).all(|word| word.len() == 2);
            return self.is_spaced() && are_grouped_alike && are_pairs;
        }
        let may_be_names = self.colours().all(|word| length(word) > 2 || whole_number(word).is_some());
        let fit_both_ways = self.rows_have_equal_words() && self.rows_have_equal_signs();
        self.colours().all(is_letter_and_digit) || (fit_both_ways && may_be_names && !are_grouped_alike)
    }

    /// A word such as `NaN` in a table of single cells.
    fn stray_word(&self) -> Option<&'a str> {
        let strays = || self.colours().filter(|word| length(word) > 1 && !self.is_number(word));
        let is_a_table = self.rows_have_equal_words() && !self.rows_have_equal_signs();
        strays().next().filter(|_| is_a_table && 2 * strays().count() < self.colours().count())
    }

    fn fault(&self, word: &str, cause: &str) -> Fault {
        let row = self.rows.iter().position(|row| row.contains(&word)).unwrap_or(0);
        (row, format!("`{}` {cause}", shortened(word, 12)))
    }
}

fn length(word: &str) -> usize {
    if word.is_ascii() { word.len() } else { word.graphemes(true).count() }
}

fn count_signs(row: &[&str]) -> usize {
    trimmed(row).iter().map(|word| length(word).max(1)).sum()
}

/// Without the empty fields at its end.
fn trimmed<'a, 'b>(row: &'a [&'b str]) -> &'a [&'b str] {
    &row[..row.iter().rposition(|word| !word.is_empty()).map_or(0, |last| last + 1)]
}

fn all_equal<T: PartialEq>(mut values: impl Iterator<Item = T>) -> bool {
    values.next().is_none_or(|first| values.all(|value| value == first))
}
