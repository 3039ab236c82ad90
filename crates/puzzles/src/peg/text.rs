//! A board as text: `o` a peg, `.` an empty hole, `-` or a space no hole, and a line for each setting.

use rectangles_base::{Result, shortened};
use rectangles_core::{Pos, Rect};

use super::drawing::{Drawing, Hole, too_many_holes};
use super::position::Peg;
use super::shape::MAX_HOLES;
use crate::board_file::{check_counts, line_error, no_board_error, without_comments};

/// Far more than a row of all the holes needs.
const MAX_SIDE: usize = 256;

impl Peg {
    /// The boards of a file, of which there is at least one. `amend` may change each before it is checked.
    pub fn read_all(source: &str, text: &str, amend: impl Fn(&mut Drawing)) -> Result<Vec<Self>> {
        let mut positions = Vec::new();
        for mut board in read_boards(source, text)? {
            amend(&mut board.drawing);
            let position = board.drawing.to_position().map_err(|cause| line_error(source, board.first_line, cause))?;
            positions.push(position);
        }
        Ok(positions)
    }
}

/// A board of a file, as far as it has been read.
struct BoardReader {
    first_line: usize,
    rows: usize,
    drawing: Drawing,
}

fn read_boards(source: &str, text: &str) -> Result<Vec<BoardReader>> {
    let mut boards: Vec<BoardReader> = Vec::new();
    let mut is_between_boards = true;
    for (number, line) in without_comments(text.lines()) {
        let rows = boards.last().map_or(0, |board| board.rows);
        check_counts(source, number, boards.len(), rows)?;

        let line = line.trim_end();
        if line.is_empty() {
            // Settings belong to the board that follows them, so only a board with rows ends here.
            is_between_boards |= rows > 0;
            continue;
        }
        if is_between_boards {
            boards.push(BoardReader { first_line: number, rows: 0, drawing: Drawing::default() });
            is_between_boards = false;
        }
        let last = boards.len() - 1;
        boards[last].read_line(line).map_err(|cause| line_error(source, number, cause))?;
    }

    if boards.is_empty() {
        return Err(no_board_error(source));
    }
    Ok(boards)
}

impl BoardReader {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let mut words = line.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty());
        let setting = words.next().unwrap_or_default().to_lowercase();
        let numbers: Option<Vec<i32>> = words.map(|word| word.parse::<u8>().ok().map(i32::from)).collect();

        let drawing = &mut self.drawing;
        match (setting.as_str(), numbers.as_deref()) {
            ("triangular", Some([])) => drawing.triangular = true,
            ("square", Some([])) => drawing.triangular = false,
            ("finish", Some(&[x, y])) => drawing.finish = Some(Pos::new(x, y)),
            ("inner", Some(&[x1, y1, x2, y2])) => drawing.inner = Some(Rect::new(Pos::new(x1, y1), Pos::new(x2, y2))),
            ("finish" | "inner", _) => {
                return Err(format!("expected `finish X,Y` or `inner X,Y X,Y`, not `{}`", shortened(line, 40)));
            }
            _ => self.read_row(line)?,
        }
        Ok(())
    }

    fn read_row(&mut self, line: &str) -> Result<(), String> {
        for (column, cell) in line.chars().enumerate() {
            if column >= MAX_SIDE || self.rows >= MAX_SIDE {
                return Err(format!("the board is past the limit of {MAX_SIDE} columns or rows"));
            }
            let has_peg = match cell {
                'o' | 'O' => true,
                '.' => false,
                '-' | ' ' | '\u{a0}' => continue,
                _ => {
                    let allowed = "o (a peg), . (an empty hole), - or a space (no hole)";
                    return Err(format!("{cell:?} in column {} is none of {allowed}", column + 1));
                }
            };
            if self.drawing.holes.len() == MAX_HOLES {
                return Err(too_many_holes());
            }
            self.drawing.holes.push(Hole { pos: Pos::new(column as i32, self.rows as i32), has_peg });
        }
        self.rows += 1;
        Ok(())
    }
}

impl Drawing {
    /// The board alone, without its settings.
    pub fn picture(&self) -> Vec<String> {
        let no_hole = if self.triangular { ' ' } else { '-' };
        let mut rows: Vec<Vec<char>> = Vec::new();
        for hole in &self.holes {
            let (x, y) = (hole.pos.x as usize, hole.pos.y as usize);
            if rows.len() <= y {
                rows.resize(y + 1, Vec::new());
            }
            if rows[y].len() <= x {
                rows[y].resize(x + 1, no_hole);
            }
            rows[y][x] = if hole.has_peg { 'o' } else { '.' };
        }

        // A blank line would end the board.
        let to_line = |row: Vec<char>| if row.is_empty() { "-".to_owned() } else { String::from_iter(row) };
        rows.into_iter().map(to_line).collect()
    }

    pub(super) fn to_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.triangular {
            lines.push("triangular".to_owned());
        }
        if let Some(Pos { x, y }) = self.finish {
            lines.push(format!("finish {x},{y}"));
        }
        if let Some(Rect { left, top, right, bottom }) = self.inner {
            lines.push(format!("inner {left},{top} {right},{bottom}"));
        }
        lines.extend(self.picture());
        lines
    }
}
