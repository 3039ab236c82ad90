//! Boards as text: rows of squares such as `P5`.

use rectangles_base::{Result, plural};

use super::board::{Board, SIZES};
use super::square::Square;
use crate::puzzle::Kind;
use crate::reading::{BoardFile, Boards, SizeLine, is_delimiter, split_into_blocks};

/// Far more than a board has.
const MAX_ROWS: usize = 256;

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

impl Board {
    pub fn read_all(source: &str, text: &str) -> Result<Boards<Self>> {
        let Boards { boards, notes } = parse_all(source, text)?;
        Ok(Boards { boards: boards.into_iter().map(|parsed| parsed.board).collect(), notes })
    }
}

pub fn parse_all(source: &str, text: &str) -> Result<Boards<ParsedBoard>> {
    let mut file = BoardFile::new(source, Kind::MicroRobots);
    let mut boards: Vec<ParsedBoard> = Vec::new();
    let mut ends_row = None;
    for block in split_into_blocks(&mut file, text, |comments, _| comments.clear())? {
        let mut rows = Vec::new();
        for (index, row) in block.rows.iter().enumerate() {
            if let Some(ends) = row.text.trim().to_lowercase().strip_prefix("from") {
                let ends = parse_row(&file, row.line, &ends.replacen("to", "", 1).replace(':', ""))?;
                if ends_row.replace(ends).is_some() {
                    return Err(file.error(row.line, "a board has only one `from` line"));
                }
            } else if index == 0 && SizeLine::parse(&row.text).is_some_and(|size| SIZES.contains(&size.width)) {
                file.note("the line above a board is its size, not a row");
            } else if rows.len() == MAX_ROWS {
                return Err(file.error(row.line, format!("the board is past the limit of {MAX_ROWS} rows")));
            } else {
                rows.push(parse_row(&file, row.line, &row.text)?);
            }
        }

        if !rows.is_empty() {
            let board = check_board(&file, &rows)?;
            let ends = ends_row.take().map(|row| check_ends(&file, &row, &board)).transpose()?;
            boards.push(ParsedBoard { board, ends });
        }
    }

    // After the last board, the line can only be meant for that one.
    if let (Some(row), Some(last)) = (ends_row, boards.last_mut()) {
        if last.ends.is_some() {
            return Err(file.error(row.line, "a board has only one `from` line"));
        }
        last.ends = Some(check_ends(&file, &row, &last.board)?);
    }
    file.finish(boards)
}

fn parse_row(file: &BoardFile, line: usize, text: &str) -> Result<Row> {
    let words = text.split(|sign: char| sign.is_whitespace() || is_delimiter(sign) || sign == '"' || sign == '\'');
    // Squares may also stand with nothing between them.
    let names = words.flat_map(|word| word.split_inclusive(|letter: char| letter.is_ascii_digit()));
    let squares = names.map(str::parse).collect::<Result<_, String>>();
    Ok(Row { line, squares: squares.map_err(|cause| file.error(line, cause))? })
}

fn check_board(file: &BoardFile, rows: &[Row]) -> Result<Board> {
    let size = rows[0].squares.len();
    if let Some(row) = rows.iter().find(|row| row.squares.len() != size) {
        let found = plural(row.squares.len(), "square");
        return Err(file.error(row.line, format!("this row has {found}, but the board's first has {size}")));
    }
    if rows.len() != size || !SIZES.contains(&size) {
        let cause = format!("the board is {size} × {}, but it must be 2 × 2, 4 × 4, 6 × 6 or 8 × 8", rows.len());
        return Err(file.error(rows[0].line, cause));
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
        return Err(file.error(rows[cell / size].line, cause));
    }
    Ok(board)
}

fn missing_squares(board: &Board) -> String {
    let missing = Square::all(board.size()).filter(|square| !board.cells().contains(square));
    missing.map(|square| square.to_string()).collect::<Vec<_>>().join(", ")
}

fn check_ends(file: &BoardFile, row: &Row, board: &Board) -> Result<[Square; 2]> {
    match row.squares[..] {
        [from, to] if board.cells().contains(&from) && board.cells().contains(&to) => Ok([from, to]),
        _ => Err(file.error(row.line, "expected two squares of the board, such as `from R1 to G2`")),
    }
}
