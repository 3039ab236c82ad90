//! Boards as lists in brackets: JSON, and the literals of Python, NumPy and C, which no JSON reader takes.
//!
//! A list of cells becomes a row with commas between them, so that all else reads it like a spreadsheet's.

use rectangles_base::{Result, shortened};
use unicode_segmentation::UnicodeSegmentation;

use super::block::{Block, Header, Row};
use super::board_file::BoardFile;
use super::fields::{is_colour_name, is_letter_and_digit, whole_number};
use super::game_ids::read_header;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const MAX_DEPTH: usize = 8;
const MAX_VALUES: usize = 1_000_000;
/// The keys under which an object may have its board.
const BOARD_KEYS: [&str; 5] = ["board", "boards", "grid", "rows", "cells"];

pub enum Listed {
    Row(Row<'static>),
    Boards(Vec<Block<'static>>),
}

struct Value {
    line: usize,
    content: Content,
}

enum Content {
    Word(String),
    Quoted(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

/// Where the list starts, on a line such as `[1, 2]` or `board = np.array([`.
pub fn start_of_list(line: &str) -> Option<usize> {
    if line.trim_start().starts_with(['#', '/']) {
        return None;
    }
    let after_name =
        line.find('=').filter(|_| line.trim_start().starts_with(char::is_alphabetic)).map_or(0, |at| at + 1);
    let start = after_name + line[after_name..].find(OPENERS)?;
    let before = line[after_name..start].trim();
    (before.is_empty() || before.ends_with("array")).then_some(start)
}

/// Reads lists up to the end of the line on which one closes. Returns the text after that line too.
pub fn read<'a>(file: &mut BoardFile, text: &'a str, line: usize, follows_a_list: bool) -> Result<(Listed, &'a str)> {
    let mut parser = Parser { rest: text, line, values: 0 };
    let mut values = parser.values_of_line().map_err(|cause| file.error(parser.line, cause))?;

    // `[1][2][2]` is a row.
    let is_one_cell =
        |value: &Value| matches!(&value.content, Content::List(items) if items.len() < 2 && all_cells(items));
    if values.len() > 1 && values.iter().all(is_one_cell) {
        let cells: Vec<String> = values.iter().map(|value| joined(items_of(value))).collect();
        return Ok((Listed::Row(Row { line, text: cells.join(",").into() }), parser.rest));
    }

    let value = if values.len() == 1 { values.remove(0) } else { Value { line, content: Content::List(values) } };
    let next_line = parser.rest.lines().next().unwrap_or_default();
    let has_neighbours = follows_a_list || start_of_list(next_line).is_some();
    if let Content::List(items) = &value.content
        && all_cells(items)
        && (has_neighbours || !are_rows_if_alone(items))
    {
        return Ok((Listed::Row(Row { line, text: joined(items).into() }), parser.rest));
    }

    let mut boards = Vec::new();
    collect_boards(file, &value, &mut boards)?;
    Ok((Listed::Boards(boards), parser.rest))
}

fn collect_boards(file: &mut BoardFile, value: &Value, boards: &mut Vec<Block<'static>>) -> Result<()> {
    let row = |value: &Value, text: String| Row { line: value.line, text: text.into() };
    let is_row = |item: &Value| matches!(&item.content, Content::List(cells) if all_cells(cells));
    let rows = match &value.content {
        Content::Object(entries) => return collect_from_object(file, value.line, entries, boards),
        Content::Quoted(text) => text.lines().map(|line| row(value, line.to_owned())).collect(),
        Content::Word(word) => {
            return Err(file.error(value.line, format!("expected a list, not `{}`", shortened(word, 20))));
        }
        Content::List(items) if all_cells(items) && !are_rows_if_alone(items) => vec![row(value, joined(items))],
        Content::List(items) if items.iter().all(|item| text_of(item).is_some()) => {
            items.iter().map(|item| row(item, text_of(item).unwrap_or_default().to_owned())).collect()
        }
        Content::List(items) if items.iter().all(is_row) => {
            items.iter().map(|item| row(item, joined(items_of(item)))).collect()
        }
        Content::List(items) => {
            if let Some(odd) = items.iter().find(|item| is_row(item) || text_of(item).is_some()) {
                return Err(file.error(odd.line, "the list mixes cells, rows and boards"));
            }
            return items.iter().try_for_each(|item| collect_boards(file, item, boards));
        }
    };
    if let Some(empty) = rows.iter().find(|row: &&Row| row.text.trim().is_empty()) {
        return Err(file.error(empty.line, "the list has an empty row"));
    }
    boards.push(Block { rows, ..Block::default() });
    Ok(())
}

/// Takes the board, and the `id` that `deal --json` prints or a `width` and a `height`.
fn collect_from_object(
    file: &mut BoardFile,
    line: usize,
    entries: &[(String, Value)],
    boards: &mut Vec<Block<'static>>,
) -> Result<()> {
    let get = |wanted: &str| entries.iter().find(|(key, _)| key == wanted).map(|(_, value)| value);
    let Some((board_key, board)) = BOARD_KEYS.into_iter().find_map(|key| Some((key, get(key)?))) else {
        return Err(file.error(line, "the object has no \"board\""));
    };
    let first = boards.len();
    collect_boards(file, board, boards)?;

    let side = |key: &str| get(key).and_then(text_of).and_then(whole_number);
    let mut used = vec![board_key];
    let mut header = None;
    if let Some(id) = get("id").and_then(text_of) {
        header = read_header(file, line, id)?;
        used.push("id");
    }
    if let (None, Some(width), Some(height)) = (header, side("width"), side("height")) {
        header = Some(Header::sized(line, width, height));
        used.extend(["width", "height"]);
    }
    for board in &mut boards[first..] {
        board.header = board.header.or(header);
    }

    for (key, _) in entries.iter().filter(|(key, _)| !used.contains(&key.as_str())) {
        file.note(format!("\"{}\" is not read", shortened(key, 20)));
    }
    Ok(())
}

fn items_of(value: &Value) -> &[Value] {
    match &value.content {
        Content::List(items) => items,
        _ => &[],
    }
}

fn text_of(value: &Value) -> Option<&str> {
    match &value.content {
        Content::Word(word) if word == "null" || word == "None" => Some(""),
        Content::Word(text) | Content::Quoted(text) => Some(text),
        _ => None,
    }
}

fn joined(cells: &[Value]) -> String {
    cells.iter().filter_map(text_of).collect::<Vec<_>>().join(",")
}

/// A longer string is a whole row.
fn all_cells(items: &[Value]) -> bool {
    items.iter().all(|item| match &item.content {
        Content::Word(_) => true,
        Content::Quoted(text) => {
            let is_number = text.len() == 2 && text.parse::<i8>().is_ok();
            is_one_sign(text) || is_number || is_colour_name(text) || is_letter_and_digit(text)
        }
        Content::List(_) | Content::Object(_) => false,
    })
}

/// `["12", "21"]` is a row among other lists, but alone it is a board.
fn are_rows_if_alone(items: &[Value]) -> bool {
    let is_pair = |item: &Value| matches!(&item.content, Content::Quoted(text) if text.len() == 2 && text.is_ascii());
    !items.is_empty() && items.iter().all(is_pair)
}

fn is_one_sign(text: &str) -> bool {
    text.graphemes(true).nth(1).is_none()
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
    values: usize,
}

impl Parser<'_> {
    fn values_of_line(&mut self) -> Result<Vec<Value>, String> {
        let mut values = Vec::new();
        loop {
            values.push(self.value(0)?);
            self.rest = self.rest.trim_start_matches([' ', '\t', '\r', ',', ';']);
            if self.rest.starts_with(OPENERS) {
                continue;
            }
            let (tail, after) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            if !tail.is_empty() && !tail.starts_with('#') && !tail.starts_with("//") {
                return Err(format!("`{}` follows the end of a list", shortened(tail, 20)));
            }
            self.rest = after;
            return Ok(values);
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        self.values += 1;
        if depth > MAX_DEPTH || self.values > MAX_VALUES {
            return Err(format!("the list is past the limit of {MAX_DEPTH} levels or a million items"));
        }

        let line = self.line;
        let first = self.rest.chars().next().ok_or("a bracket is never closed")?;
        let content = if let Some(bracket) = OPENERS.iter().position(|&opener| opener == first) {
            self.rest = &self.rest[1..];
            self.list(CLOSERS[bracket], depth)?
        } else if first == '"' || first == '\'' {
            Content::Quoted(self.quotation(first)?)
        } else {
            let ends_word = |sign: char| sign.is_whitespace() || ",;:[](){}".contains(sign);
            let (word, rest) = self.rest.split_at(self.rest.find(ends_word).unwrap_or(self.rest.len()));
            if word.is_empty() {
                return Err(format!("{first:?} is out of place in a list"));
            }
            self.rest = rest;
            Content::Word(word.to_owned())
        };
        Ok(Value { line, content })
    }

    /// After the opening bracket. Items with a colon after them are an object's keys.
    fn list(&mut self, closer: char, depth: usize) -> Result<Content, String> {
        let mut items = Vec::new();
        let mut entries = Vec::new();
        while !self.take(closer) {
            let item = self.value(depth + 1)?;
            match text_of(&item) {
                Some(key) if closer == '}' && self.take(':') => {
                    self.skip_space();
                    entries.push((key.to_lowercase(), self.value(depth + 1)?));
                }
                _ => items.push(item),
            }
            self.take(',');
        }

        match (items.is_empty(), entries.is_empty()) {
            (_, true) => Ok(Content::List(items)),
            (true, false) => Ok(Content::Object(entries)),
            (false, false) => Err("an item of the object has no key".to_owned()),
        }
    }

    fn quotation(&mut self, quote: char) -> Result<String, String> {
        if quote == '"' {
            let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
            let text = strings.next().and_then(Result::ok).ok_or("a string is not closed, or not valid")?;
            self.rest = &self.rest[strings.byte_offset()..];
            return Ok(text);
        }
        let closed = self.rest[1..].split_once(quote).filter(|(text, _)| !text.contains('\n'));
        let (text, rest) = closed.ok_or("a string is not closed")?;
        self.rest = rest;
        Ok(text.to_owned())
    }

    /// Skips space, and then this sign if it is next.
    fn take(&mut self, sign: char) -> bool {
        self.skip_space();
        let is_next = self.rest.starts_with(sign);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    /// Comments count as space.
    fn skip_space(&mut self) {
        loop {
            let rest = self.rest.trim_start();
            self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
            self.rest = rest;
            if !rest.starts_with("//") && !rest.starts_with("# ") {
                return;
            }
            self.rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        }
    }
}
