//! Finds what has the shape of a row or a column, but is no part of the board: titles, labels, rules and separators.

use std::collections::BTreeSet;

use rectangles_base::{Result, shortened};

use super::blocks::{Block, Row};
use super::board_file::BoardFile;
use super::cells::{BLANK, CellRow};
use super::fields::{is_colour_name, is_delimiter};
use super::size_line::SizeLine;

/// As often punctuation as colours.
const DOUBTFUL_SIGNS: &str = ".-_?:=+/\\#–—·•…";
const NEVER_COLOURS: &str = "[](){}\"'`“”‘’";
/// How many rows show which signs a file's boards use.
const ROWS_SAMPLED: usize = 200;

/// Refuses a title above or below a board, and one that stands alone.
pub fn check_for_titles(file: &BoardFile, blocks: &[Block]) -> Result<()> {
    let has_many_rows = |block: &&Block| block.rows.len() > 1;
    let boards: Vec<&Block> = blocks.iter().filter(has_many_rows).take(2).collect();
    let signs_of_boards = signs_in(boards.iter().flat_map(|block| &block.rows));

    for block in blocks.iter().filter(|block| block.header.is_none()) {
        let rows = &block.rows[..];
        let last = rows.len() - 1;
        let is_title = |index: usize, others: &[Row]| match others {
            [] => is_text(&rows[index].text, &signs_of_boards),
            _ => rows[index].text.contains(char::is_alphabetic) && is_text(&rows[index].text, &signs_in(others.iter())),
        };
        let ends = [(0, &rows[1..]), (last, &rows[..last])];
        if let Some((index, _)) = ends.into_iter().find(|&(index, others)| is_title(index, others)) {
            let text = shortened(rows[index].text.trim(), 30);
            return Err(file.error(rows[index].line, format!("`{text}` looks like text, not cells: put # before it")));
        }
    }
    Ok(())
}

/// The letters and digits, in lower case, and how many there are in all.
struct Signs {
    distinct: BTreeSet<char>,
    count: usize,
}

fn signs_in<'a>(rows: impl Iterator<Item = &'a Row<'a>>) -> Signs {
    const SIGNS_SAMPLED: usize = 5_000;

    let signs = rows.take(ROWS_SAMPLED).flat_map(|row| row.text.chars()).filter(|sign| sign.is_alphanumeric());
    let signs: Vec<char> = signs.take(SIGNS_SAMPLED).map(|sign| sign.to_ascii_lowercase()).collect();
    Signs { count: signs.len(), distinct: signs.into_iter().collect() }
}

/// Text has signs that the boards lack, and is written like words or stands among digits.
fn is_text(row: &str, of_boards: &Signs) -> bool {
    const MAX_LENGTH: usize = 1_000;
    const DIGITS_OF_A_BOARD: usize = 9;

    if row.len() > MAX_LENGTH || SizeLine::parse(row).is_some() {
        return false;
    }
    let words: Vec<&str> = row.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let signs = words.iter().filter(|word| !is_colour_name(word)).flat_map(|word| word.chars());
    let signs: BTreeSet<char> = signs.map(|sign| sign.to_ascii_lowercase()).collect();
    let foreign = &signs - &of_boards.distinct;

    // With no board to compare, only a long line of words is text.
    if of_boards.count == 0 {
        return foreign.len() > 6 && words.len() > 1 && words.iter().any(|word| is_word(word));
    }
    let has_enough_cells = of_boards.count >= DIGITS_OF_A_BOARD || words.iter().any(|word| is_word(word));
    let boards_are_digits = has_enough_cells && of_boards.distinct.iter().all(char::is_ascii_digit);
    let is_beyond_hexadecimal = foreign.iter().any(|sign| !sign.is_ascii_hexdigit());
    foreign.len() > 2 && (reads_as_words(&words) || (boards_are_digits && is_beyond_hexadecimal))
}

/// Cells may be typed in groups, but those are of one length and one letter case.
fn reads_as_words(words: &[&str]) -> bool {
    let is_capitalised =
        |word: &str| word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
    let lengths_differ = words.iter().any(|word| word.len() != words[0].len());
    words.iter().any(|word| is_word(word) && (is_capitalised(word) || lengths_differ))
}

fn is_word(word: &str) -> bool {
    let is_vowel = |letter: char| "aeiouAEIOU".contains(letter) || !letter.is_ascii();
    word.len() > 2 && word.chars().all(char::is_alphabetic) && word.contains(is_vowel)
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
        let colours = rest.iter().collect::<BTreeSet<_>>().len();
        let is_a_real_board = colours > 1 && rest.len() >= 2 * colours && rest.len() >= 2 * labels.len();
        is_a_real_board && (is_of_another_sort || (unused > 1 && labels.len() > MIN_LABELS))
    };
    // Labels are set apart from each other, or from the cells.
    if !first_row.trim().contains(|sign: char| sign.is_whitespace() || is_delimiter(sign)) {
        return Ok(());
    }

    let top = &rows[0].cells;
    let left: Vec<char> = rows.iter().filter_map(|row| row.cells.first().copied()).collect();
    let is_long_count = |labels: &[char]| labels.len() >= MIN_LABELS && is_count(labels);
    let side = if is_long_count(top) && are_labels(top, rows[1..].iter().flat_map(|row| row.cells.clone()).collect()) {
        "row"
    } else if is_long_count(&left) && are_labels(&left, rows.iter().flat_map(|row| row.cells[1..].to_vec()).collect()) {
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
