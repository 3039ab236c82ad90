//! Boards as text: rows of squares such as `P5`, or the lines that `generate --json` prints.

use rectangles_base::{Result, plural};

use super::board::{Board, SIZES};
use super::square::Square;
use crate::board_file::{check_counts, line_error, no_board_error, without_comments};

pub struct ParsedBoard {
    pub board: Board,
    /// The robot's start and target, if a line such as `from P5 to B1` gives them.
    pub ends: Option<[Square; 2]>,
}

struct Row {
    /// Its line in the file.
    line: usize,
    squares: Vec<Square>,
}

#[derive(serde::Deserialize)]
struct JsonLine {
    board: Vec<Vec<String>>,
}

impl Board {
    /// The boards of a file, of which there is at least one.
    pub fn read_all(source: &str, text: &str) -> Result<Vec<Self>> {
        Ok(parse_all(source, text)?.into_iter().map(|parsed| parsed.board).collect())
    }
}

/// Never empty.
pub fn parse_all(source: &str, text: &str) -> Result<Vec<ParsedBoard>> {
    let mut boards = Vec::new();
    let mut rows = Vec::new();
    let mut ends_row = None;
    // An added blank line ends the last board.
    for (line, content) in without_comments(text.lines().chain([""]).map(str::trim)) {
        check_counts(source, line, boards.len(), rows.len())?;

        let is_json = content.starts_with('{');
        if let Some(ends) = content.to_lowercase().strip_prefix("from") {
            ends_row = Some(parse_row(source, line, &ends.replacen("to", "", 1))?);
        } else if is_json {
            let not_a_board = |error| line_error(source, line, format!("not a whole board: {error}"));
            let json: JsonLine = serde_json::from_str(content).map_err(not_a_board)?;
            rows = json.board.iter().map(|names| parse_row(source, line, &names.concat())).collect::<Result<_>>()?;
        } else if !content.is_empty() {
            rows.push(parse_row(source, line, content)?);
        }

        if (content.is_empty() || is_json) && !rows.is_empty() {
            let board = check_board(source, &rows)?;
            let ends = ends_row.take().map(|row| check_ends(source, &row, &board)).transpose()?;
            boards.push(ParsedBoard { board, ends });
            rows.clear();
        }
    }

    if boards.is_empty() {
        return Err(no_board_error(source));
    }
    Ok(boards)
}

fn parse_row(source: &str, line: usize, text: &str) -> Result<Row> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter == ',');
    // Squares may also stand with nothing between them.
    let names = words.flat_map(|word| word.split_inclusive(|letter: char| letter.is_ascii_digit()));
    let squares = names.map(str::parse).collect::<Result<_, String>>();
    Ok(Row { line, squares: squares.map_err(|cause| line_error(source, line, cause))? })
}

fn check_board(source: &str, rows: &[Row]) -> Result<Board> {
    let size = rows[0].squares.len();
    if let Some(row) = rows.iter().find(|row| row.squares.len() != size) {
        let found = plural(row.squares.len(), "square");
        return Err(line_error(source, row.line, format!("this row has {found}, but the board's first has {size}")));
    }
    if rows.len() != size || !SIZES.contains(&size) {
        let cause = format!("the board is {size} × {}, but it must be 2 × 2, 4 × 4, 6 × 6 or 8 × 8", rows.len());
        return Err(line_error(source, rows[0].line, cause));
    }

    let board = Board::new(size, rows.iter().flat_map(|row| row.squares.iter().copied()));
    for (cell, square) in board.cells().iter().enumerate() {
        let fault = if square.colour() >= size || square.number() > size {
            format!("does not belong on a {size} × {size} board")
        } else if board.cells()[..cell].contains(square) {
            "is repeated".to_owned()
        } else {
            continue;
        };
        let cause = format!("{square} {fault}; missing: {}", missing_squares(&board));
        return Err(line_error(source, rows[cell / size].line, cause));
    }
    Ok(board)
}

fn missing_squares(board: &Board) -> String {
    let missing = Square::all(board.size()).filter(|square| !board.cells().contains(square));
    missing.map(|square| square.to_string()).collect::<Vec<_>>().join(", ")
}

fn check_ends(source: &str, row: &Row, board: &Board) -> Result<[Square; 2]> {
    match row.squares[..] {
        [from, to] if board.cells().contains(&from) && board.cells().contains(&to) => Ok([from, to]),
        _ => Err(line_error(source, row.line, "expected two squares of the board, such as `from R1 to G2`")),
    }
}
