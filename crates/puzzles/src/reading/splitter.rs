//! Splits a file into the rows of each board.

use std::borrow::Cow;
use std::ops::Range;

use rectangles_base::{Result, with_commas};

use super::block::{Block, Header, Row};
use super::board_file::BoardFile;
use super::fields::{is_bar, is_colour_name, is_delimiter, is_hex_colour, unquoted, words_of};
use super::game_ids;
use super::lists::{self, Listed};

/// More than the largest file has, unless its rows are too short for any use.
const MAX_ROWS: usize = 2_000_000;

/// Where `#` is a sign of the board, a row may start with it. Of a block's lines that start so, this keeps those that
/// are rows. It is also given the block's other rows.
pub type RowsAmongComments = fn(&mut Vec<Row>, &[Row]);

pub fn split_into_blocks<'a>(
    file: &mut BoardFile,
    text: &'a str,
    keep_rows: RowsAmongComments,
) -> Result<Vec<Block<'a>>> {
    let mut splitter = Splitter {
        has_frames: text.contains(is_bar),
        keep_rows,
        blocks: Vec::new(),
        current: Block::default(),
        comments: Vec::new(),
        has_listed_rows: false,
        lines_kept: 0,
    };
    let mut rest = text;
    let mut line = 1;
    while !rest.is_empty() {
        let (content, after) = rest.split_once('\n').unwrap_or((rest, ""));
        if let Some(start) = lists::start_of_list(content) {
            let (listed, after_list) = lists::read(file, &rest[start..], line, splitter.has_listed_rows)?;
            splitter.add_list(file, listed)?;
            line += rest[..rest.len() - after_list.len()].matches('\n').count();
            rest = after_list;
        } else {
            splitter.add_line(file, line, content)?;
            line += 1;
            rest = after;
        }
    }
    splitter.end_block(file)?;
    Ok(splitter.blocks)
}

struct Splitter<'a> {
    blocks: Vec<Block<'a>>,
    current: Block<'a>,
    /// The lines of the current block that start with `#`, which may turn out to be rows.
    comments: Vec<Row<'a>>,
    keep_rows: RowsAmongComments,
    has_listed_rows: bool,
    /// Only where bars are drawn is a line such as `+--+` sure to be no row.
    has_frames: bool,
    lines_kept: usize,
}

impl<'a> Splitter<'a> {
    fn add_line(&mut self, file: &mut BoardFile, line: usize, content: &'a str) -> Result<()> {
        let trimmed = content.trim_matches(|sign: char| sign.is_whitespace() || is_invisible(sign));
        let bare = trimmed.trim_matches(|sign: char| sign.is_whitespace() || is_delimiter(sign) || sign == '"');
        if trimmed.is_empty() || trimmed.starts_with("```") {
            return self.end_block(file);
        }
        if bare.is_empty() {
            let follows_rows = !self.current.rows.is_empty();
            self.end_block(file)?;
            if follows_rows {
                self.current.after_empty_row = Some(line);
            }
            return Ok(());
        }

        let is_hint_for_excel = line == 1 && bare.starts_with("sep=");
        if is_hint_for_excel || bare.starts_with("//") || (self.has_frames && is_rule(trimmed)) {
            return Ok(());
        }
        if let Some(comment) = bare.strip_prefix('#')
            && !starts_with_cells(bare)
        {
            return match game_ids::read_header(file, line, comment)? {
                Some(header) => self.start_block(file, Some(header)),
                None => {
                    self.count_line(file, line)?;
                    self.comments.push(Row { line, text: content.into() });
                    Ok(())
                }
            };
        }
        if let Some(block) = game_ids::read_foreign_id(file, line, bare)? {
            self.start_block(file, block.header)?;
            for row in block.rows {
                self.add_row(file, row)?;
            }
            return self.end_block(file);
        }
        self.add_row(file, Row { line, text: row_text(content) })
    }

    fn add_list(&mut self, file: &mut BoardFile, listed: Listed) -> Result<()> {
        match listed {
            Listed::Row(row) => self.add_row(file, row)?,
            Listed::Boards(boards) => {
                // Only a line for a setting or a size belongs with the list under it.
                let has_plain_board = self.current.rows.len() > 1 && !self.current.rows.iter().all(is_setting);
                let mut starts_anew = self.has_listed_rows || has_plain_board;
                for board in boards {
                    if starts_anew || board.header.is_some() {
                        self.start_block(file, board.header)?;
                    }
                    for row in board.rows {
                        self.add_row(file, row)?;
                    }
                    starts_anew = true;
                }
            }
        }
        self.has_listed_rows = true;
        Ok(())
    }

    fn add_row(&mut self, file: &BoardFile, row: Row<'a>) -> Result<()> {
        self.count_line(file, row.line)?;
        self.current.rows.push(row);
        Ok(())
    }

    fn count_line(&mut self, file: &BoardFile, line: usize) -> Result<()> {
        self.lines_kept += 1;
        if self.lines_kept > MAX_ROWS {
            return Err(
                file.error(line, format!("the file is past the limit of {} rows", with_commas(MAX_ROWS as u64)))
            );
        }
        Ok(())
    }

    fn start_block(&mut self, file: &mut BoardFile, header: Option<Header>) -> Result<()> {
        self.end_block(file)?;
        self.current.header = header;
        Ok(())
    }

    /// A header with no rows yet is kept for the rows that follow.
    fn end_block(&mut self, file: &mut BoardFile) -> Result<()> {
        let mut comments = std::mem::take(&mut self.comments);
        let rows = &mut self.current.rows;
        let has_comment = |lines: Range<usize>| comments.iter().any(|comment| lines.contains(&comment.line));
        let has_two_titles = match &rows[..] {
            [first, .., last] => has_comment(0..first.line) && has_comment(first.line..last.line),
            _ => false,
        };
        (self.keep_rows)(&mut comments, rows);
        if has_two_titles && comments.is_empty() {
            file.note("only a blank line parts two boards, and a comment does not");
        }
        rows.extend(comments);
        rows.sort_by_key(|row| row.line);
        self.has_listed_rows = false;

        if let Some(first) = rows.first() {
            file.check_count(first.line, self.blocks.len() + 1)?;
            if let [only] = &rows[..]
                && let Some(parts) = rows_on_one_line(only)
            {
                *rows = parts;
            }
            self.blocks.push(std::mem::take(&mut self.current));
        }
        Ok(())
    }
}

fn is_setting(row: &Row) -> bool {
    let text = row.text.trim().to_lowercase();
    ["triang", "square", "finish", "inner"].iter().any(|word| text.starts_with(word))
}

/// A test of whether a line has as many characters and words as one of these rows.
pub fn is_as_wide_as_any(rows: &[Row]) -> impl Fn(&Row) -> bool {
    /// A board has no more rows than this, so the rest need not be compared.
    const ROWS_COMPARED: usize = 256;

    let outline = |row: &Row| (row.text.trim().chars().count(), row.text.split_whitespace().count());
    let outlines: Vec<_> = rows.iter().take(ROWS_COMPARED).map(outline).collect();
    move |row| outlines.contains(&outline(row))
}

/// The rows of a board such as `ab/ba` or `1,2;2,1`.
fn rows_on_one_line<'a>(row: &Row) -> Option<Vec<Row<'a>>> {
    const MAX_PARTS: usize = 256;

    let separator = ['/', ';', '|'].into_iter().find(|&separator| row.text.contains(separator))?;
    let parts: Vec<&str> = row.text.trim_end().split_terminator(separator).take(MAX_PARTS + 1).collect();
    // Otherwise the parts are cells.
    let are_rows = match separator {
        '/' => parts.iter().any(|part| part.trim().len() > 1),
        _ => parts.iter().all(|part| part.trim().contains([',', ' ']) || is_run_of_cells(part.trim())),
    };
    let to_row = |part: &&str| Row { line: row.line, text: part.to_string().into() };
    let has_empty_part = parts.iter().any(|part| part.trim().is_empty());
    (are_rows && !has_empty_part && (2..=MAX_PARTS).contains(&parts.len())).then(|| parts.iter().map(to_row).collect())
}

fn is_run_of_cells(word: &str) -> bool {
    word.len() > 2 && word.bytes().all(|sign| sign.is_ascii_alphanumeric()) && !is_colour_name(word)
}

/// A row without what stands round its cells: a comment after them, a frame or quotes.
fn row_text(content: &str) -> Cow<'_, str> {
    let mut text = without_comment(content);
    if let Some(framed) = text.trim().strip_prefix(is_bar).and_then(|rest| rest.strip_suffix(is_bar)) {
        text = framed;
    }
    let item = text.trim().trim_end_matches(is_delimiter);
    if unquoted(item) != item {
        text = unquoted(item);
    }
    if text.contains(is_invisible) { text.replace(is_invisible, "").into() } else { text.into() }
}

/// A comment after a row has a word in it. Otherwise the `#` may be a cell.
fn without_comment(content: &str) -> &str {
    let Some(start) = [" #", "\t#", " //", "\t//"].into_iter().filter_map(|mark| content.find(mark)).min() else {
        return content;
    };
    let mut words = content[start..].split(|sign: char| !sign.is_alphabetic());
    let has_a_word = words.any(|word| word.len() > 1 && !word.chars().all(|sign| "oOxX".contains(sign)));
    let is_a_colour = words_of(&content[start..]).next().is_some_and(is_hex_colour);
    if has_a_word && !is_a_colour { &content[..start] } else { content }
}

/// Whether a line that starts with `#` is a row of colours, or one in which a spreadsheet's formula failed.
fn starts_with_cells(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

    let words: Vec<&str> = words_of(text).take(2).collect();
    matches!(words[..], [first, second] if ERRORS.contains(&first) || (is_hex_colour(first) && is_hex_colour(second)))
}

/// A line of a frame or a table, such as `+---+---+` or `|:-:|:-:|`.
fn is_rule(text: &str) -> bool {
    let is_box_drawing = |sign: char| ('\u{2500}'..='\u{257f}').contains(&sign);
    let has_only_lines = text.chars().all(|sign| "-=+|: ".contains(sign) || is_box_drawing(sign));
    let has_a_stroke = ["--", "==", "-+", ":-", "|-|", "─", "━", "═"].iter().any(|stroke| text.contains(stroke));
    has_only_lines && has_a_stroke
}

/// Marks that come along when text is copied or files are joined, and those that only choose how an emoji looks.
fn is_invisible(sign: char) -> bool {
    matches!(sign, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}')
}
