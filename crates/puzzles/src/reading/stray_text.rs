//! Finds what has the shape of a row or a column, but is no part of the board: titles, labels, rules and separators.

use std::collections::BTreeSet;

use rectangles_base::{Result, shortened};

use super::block::{Block, Row};
use super::board_file::BoardFile;
use super::cells::{BLANK, CellRow};
use super::fields::{is_colour_name, is_delimiter};
use super::size_line::SizeLine;

/// As often punctuation as colours.
const DOUBTFUL_SIGNS: &str = ".-_?:=+/\\#–—·•…";
const NEVER_COLOURS: &str = "[](){}\"'`“”‘’";
/// Longer lines are boards, not titles.
const MAX_TITLE_BYTES: usize = 1_000;

/// Refuses a title above or below a board, and one that stands alone.
pub fn check_for_titles(file: &BoardFile, blocks: &[Block]) -> Result<()> {
    let signs_of_boards = signs_in(blocks.iter().filter(|block| block.rows.len() > 1).flat_map(|block| &block.rows));
    for Block { rows, .. } in blocks.iter().filter(|block| block.header.is_none()) {
        let last = rows.len() - 1;
        for (row, others) in [(&rows[0], &rows[1..]), (&rows[last], &rows[..last])] {
            let signs = if others.is_empty() { &signs_of_boards } else { &signs_in(others) };
            if is_title(&row.text, signs) {
                let text = shortened(row.text.trim(), 30);
                return Err(file.error(row.line, format!("`{text}` looks like text, not cells: put # before it")));
            }
        }
    }
    Ok(())
}

/// The letters and digits, in lower case.
fn signs_in<'a>(rows: impl IntoIterator<Item = &'a Row<'a>>) -> BTreeSet<char> {
    let mut signs = BTreeSet::new();
    let all = rows.into_iter().flat_map(|row| row.text.chars());
    signs.extend(all.filter(|sign| sign.is_alphanumeric()).map(|sign| sign.to_ascii_lowercase()));
    signs
}

/// A title has three letters that the board lacks, and is not written as a row is: it has a capitalised word, or words
/// of different lengths, or it stands beside digits.
fn is_title(row: &str, of_board: &BTreeSet<char>) -> bool {
    if row.len() > MAX_TITLE_BYTES || SizeLine::parse(row).is_some() {
        return false;
    }
    let words =
        row.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty() && !is_colour_name(word));
    let words: Vec<&str> = words.collect();
    let letters = words.iter().flat_map(|word| word.chars()).filter(|sign| sign.is_alphabetic());
    let letters: BTreeSet<char> = letters.map(|letter| letter.to_ascii_lowercase()).collect();
    if letters.difference(of_board).count() < 3 {
        return false;
    }

    let is_capitalised = |word: &&str| {
        word.len() > 2 && word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
    };
    let are_uneven = words.iter().any(|word| word.len() != words[0].len());
    let is_beside_digits = of_board.iter().all(char::is_ascii_digit) && !letters.iter().all(char::is_ascii_hexdigit);
    are_uneven || (!of_board.is_empty() && (is_beside_digits || words.iter().any(is_capitalised)))
}

/// Takes off labels that count along both the top and the left, and says whether there were any.
pub fn strip_labels(rows: &mut Vec<CellRow>) -> bool {
    let [top, body @ ..] = &rows[..] else { return false };
    let across = top.cells.strip_prefix(&[BLANK]).unwrap_or(&top.cells);
    let down: Vec<char> = body.iter().filter_map(|row| row.cells.first().copied()).collect();
    let is_one_shorter = body.iter().all(|row| row.cells.len() == across.len() + 1);
    if !(is_one_shorter && is_count(across) && is_count(&down)) {
        return false;
    }
    rows.remove(0);
    for row in rows {
        row.cells.remove(0);
    }
    true
}

/// Such as `0123`, `abc` or `321`.
fn is_count(labels: &[char]) -> bool {
    let values: Option<Vec<u32>> = labels.iter().map(|label| label.to_digit(36)).collect();
    let Some(mut values) = values.filter(|values| values.len() > 1) else { return false };
    if values[0] > values[1] {
        values.reverse();
    }
    matches!(values[0], 0 | 1 | 10) && values.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// Refuses labels along one side, which could also be colours that the rest of the board lacks. The rows are equal.
pub fn check_for_labels(file: &BoardFile, rows: &[CellRow], first_row: &str) -> Result<()> {
    const MIN_LABELS: usize = 3;

    let are_labels = |labels: &[char], rest: Vec<char>| {
        let unused = labels.iter().filter(|label| !rest.iter().any(|cell| cell.eq_ignore_ascii_case(label))).count();
        let is_of_another_sort = rest.iter().all(|cell| cell.is_ascii_digit() != labels[0].is_ascii_digit());
        let repeats_a_colour = rest.iter().collect::<BTreeSet<_>>().len() < rest.len();
        repeats_a_colour && (is_of_another_sort || (unused > 1 && labels.len() > MIN_LABELS))
    };
    // Labels are set apart from each other, or from the cells.
    if rows.len() < MIN_LABELS
        || rows[0].cells.len() < MIN_LABELS
        || !first_row.trim().contains(|sign: char| sign.is_whitespace() || is_delimiter(sign))
    {
        return Ok(());
    }

    let top = &rows[0].cells;
    let left: Vec<char> = rows.iter().filter_map(|row| row.cells.first().copied()).collect();
    let side = if is_count(top) && are_labels(top, rows[1..].iter().flat_map(|row| row.cells.clone()).collect()) {
        "row"
    } else if is_count(&left) && are_labels(&left, rows.iter().flat_map(|row| row.cells[1..].to_vec()).collect()) {
        "column"
    } else {
        return Ok(());
    };
    let advice = "delete it, or if it is cells, write the rows with nothing between their cells";
    Err(file.error(rows[0].line, format!("the first {side} counts, as labels do: {advice}")))
}

/// Why a sign of a board of colours is no colour, if it is none. Brackets never are, and a sign such as `-` is not if
/// it stands among digits, or only in whole rows or columns.
pub fn fault_of_sign(sign: char, rows: &[CellRow], is_strict: bool) -> Option<String> {
    if sign == BLANK {
        return Some("a cell is empty".to_owned());
    }
    if sign.is_control() || NEVER_COLOURS.contains(sign) {
        return Some(format!("{sign:?} is not a colour"));
    }
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let is_doubtful = DOUBTFUL_SIGNS.contains(sign);
    let has_digits = || cells().any(char::is_ascii_digit);
    let may_be_a_bullet = sign.is_ascii_punctuation() && has_digits();
    if !is_doubtful && !may_be_a_bullet {
        return None;
    }
    if is_doubtful && is_strict && has_digits() {
        return Some(format!("{sign:?} is not a colour on a board of digits"));
    }
    let fills_row = |row: &CellRow| row.cells.iter().all(|&cell| cell == sign);
    let fills_column = |x: usize| rows.iter().filter(|row| !fills_row(row)).all(|row| row.cells[x] == sign);
    let is_in_lines_only =
        |row: &CellRow| fills_row(row) || (0..row.cells.len()).all(|x| row.cells[x] != sign || fills_column(x));
    let colours = cells().filter(|cell| cell.is_alphanumeric()).collect::<BTreeSet<_>>().len();
    (colours > 1 && rows.iter().all(is_in_lines_only))
        .then(|| format!("{sign:?} only fills whole rows or columns, so it may be a line and not cells"))
}
