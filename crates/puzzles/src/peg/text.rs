//! A board as text: a sign for each cell, and a line for each setting.

use rectangles_base::{Pos, Rect, Result, shortened};

use super::drawing::{Drawing, Hole, too_many_holes};
use super::lattice::{Lattice, place_on_lattice};
use super::position::Peg;
use super::shape::MAX_HOLES;
use super::signs::{Legend, MINUS_ONE, Mark, has_empty_corners, keep_rows_with_walls};
use crate::puzzle::Kind;
use crate::reading::{BoardFile, Boards, Delimiters, Row, SizeLine, is_delimiter, split_into_blocks, whole_number};

/// Far more than a row of all the holes needs.
const MAX_SIDE: usize = 256;

/// The lines of a board that are not rows.
#[derive(Default)]
struct Settings {
    first_line: Option<usize>,
    lattice: Option<Lattice>,
    finish: Option<Pos>,
    inner: Option<Rect>,
}

impl Peg {
    /// The boards of a file. `triangular` counts as that setting on each, and `amend`
    /// may change each before it is checked.
    pub fn read_all(source: &str, text: &str, triangular: bool, amend: impl Fn(&mut Drawing)) -> Result<Boards<Self>> {
        let mut file = BoardFile::new(source, Kind::Peg);
        let mut positions = Vec::new();
        let mut settings = Settings::default();
        for block in split_into_blocks(&mut file, text, keep_rows_with_walls)? {
            let first_line = *settings.first_line.get_or_insert(block.rows[0].line);
            let mut rows = Vec::new();
            for row in block.rows {
                if !settings.read(&row.text).map_err(|cause| file.error(row.line, cause))? {
                    rows.push(row);
                }
            }
            // Settings belong to the board that follows them.
            if rows.is_empty() {
                continue;
            }

            let Settings { lattice, finish, inner, .. } = std::mem::take(&mut settings);
            let lattice = if triangular { Some(Lattice::Triangular) } else { lattice };
            let (mut drawing, doubt) = read_rows(&mut file, &rows, lattice)?;
            (drawing.finish, drawing.inner) = (finish, inner);
            amend(&mut drawing);
            if !drawing.holes.is_empty() && drawing.holes.iter().all(|hole| hole.has_peg) {
                if let Some(doubt) = doubt {
                    return Err(file.error(first_line, doubt));
                }
                file.note("a board has no empty hole, which would be written as `.`");
            }
            positions.push(drawing.to_position().map_err(|cause| file.error(first_line, cause))?);
        }

        if let Some(line) = settings.first_line {
            return Err(file.error(line, "no board follows this setting"));
        }
        let size = |board: &Self| (board.shape.bounds().right as usize, board.shape.bounds().bottom as usize + 1);
        file.note_if_one_board_is_split(positions.iter().map(size));
        file.finish(positions)
    }
}

impl Settings {
    /// Returns whether the line is a setting.
    fn read(&mut self, line: &str) -> Result<bool, String> {
        let is_separator = |sign: char| sign.is_whitespace() || is_delimiter(sign) || ":=\"()".contains(sign);
        let mut words = line.split(is_separator).filter(|word| !word.is_empty());
        let setting = words.next().unwrap_or_default().to_lowercase();
        let numbers: Option<Vec<i32>> = words.map(|word| word.parse::<u8>().ok().map(i32::from)).collect();

        match (setting.as_str(), numbers.as_deref()) {
            ("triangular" | "triangle", Some([])) => self.lattice = Some(Lattice::Triangular),
            ("square", Some([])) => self.lattice = Some(Lattice::Square),
            ("finish", Some(&[x, y])) if self.finish.is_none() => self.finish = Some(Pos::new(x, y)),
            ("finish", Some([_, _])) => return Err("a board has only one finish".to_owned()),
            ("inner", Some(&[x1, y1, x2, y2])) => self.inner = Some(Rect::new(Pos::new(x1, y1), Pos::new(x2, y2))),
            ("finish" | "inner", _) => {
                return Err(format!("expected `finish X,Y` or `inner X,Y X,Y`, not `{}`", shortened(line, 40)));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// Also returns why the board is not to be trusted if it turns out to have no empty hole.
fn read_rows(file: &mut BoardFile, mut rows: &[Row], lattice: Option<Lattice>) -> Result<(Drawing, Option<String>)> {
    // Digits up to 2 may be cells.
    let size = SizeLine::parse(&rows[0].text).filter(|size| size.width.max(size.height) > 2);
    let fits = |size: SizeLine| rows.len() > 1 && [size.width, size.height].contains(&(rows.len() - 1));
    if size.is_some_and(fits) && rows[0].text.contains(|sign| ('3'..='9').contains(&sign)) {
        file.note("the line above a board is its size, not a row");
        rows = &rows[1..];
    }

    let (mut marks, is_drawn) = find_marks(file, rows)?;
    let legend = Legend::of(&marks).map_err(|(mark, cause)| file.error(rows[mark.pos.y as usize].line, cause))?;
    if let Some(description) = legend.description() {
        file.note(description);
    }
    if legend.is_ours() && has_empty_corners('.', &marks) {
        file.note("each `.` in the corners is an empty hole, since no hole is written as `-`");
    }
    let is_hole = |mark: &&Mark| legend.has_peg(mark.sign).is_some();
    if let Some(extra) = marks.iter().filter(is_hole).nth(MAX_HOLES) {
        return Err(file.error(rows[extra.pos.y as usize].line, too_many_holes()));
    }

    let doubt = legend.doubt_if_full(&marks, is_drawn);
    let placed =
        place_on_lattice(&mut marks, &legend, lattice, is_drawn).map_err(|cause| file.error(rows[0].line, cause))?;
    for note in placed.notes {
        file.note(note);
    }
    let holes = marks.iter().filter_map(|mark| Some(Hole { pos: mark.pos, has_peg: legend.has_peg(mark.sign)? }));
    let triangular = placed.lattice == Lattice::Triangular;
    Ok((Drawing { holes: holes.collect(), triangular, ..Drawing::default() }, doubt))
}

/// Every sign but the spaces, and whether the rows are a drawing, in which each character is a column.
fn find_marks(file: &BoardFile, rows: &[Row]) -> Result<(Vec<Mark>, bool)> {
    let delimiters = Delimiters::of(rows);
    let has_words = |row: &Row| row.text.split_whitespace().any(|word| word == "-1" || word == "1.0");
    let is_drawn = delimiters == Delimiters::None && !rows.iter().any(has_words);
    let indentation =
        rows.iter().map(|row| row.text.bytes().take_while(|&sign| sign == b'\t').count()).min().unwrap_or(0);

    let mut marks = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let text = &row.text[indentation..];
        let cells: Vec<&str> = if is_drawn {
            let text = text.trim_end_matches(|sign: char| sign.is_whitespace() || is_delimiter(sign));
            text.split_inclusive(|_| true).take(MAX_SIDE + 1).collect()
        } else if delimiters == Delimiters::None {
            text.split_whitespace().take(MAX_SIDE + 1).collect()
        } else {
            delimiters.fields(text).take(MAX_SIDE + 1).collect()
        };
        if cells.len() > MAX_SIDE || y >= MAX_SIDE {
            return Err(file.error(row.line, format!("the board is past the limit of {MAX_SIDE} columns or rows")));
        }

        for (x, cell) in cells.into_iter().enumerate() {
            let in_column = |cause| file.error(row.line, format!("{cause} in column {}", x + 1));
            if let Some(sign) = sign_of(cell).map_err(in_column)? {
                marks.push(Mark { pos: Pos::new(x as i32, y as i32), sign });
            }
        }
    }
    Ok((marks, is_drawn))
}

/// `None` for a space or an empty field.
fn sign_of(cell: &str) -> Result<Option<char>, String> {
    let mut signs = cell.chars();
    match (signs.next(), signs.next()) {
        (Some('\t'), _) => Err("a tab has no certain width, so use spaces for the one".to_owned()),
        (sign, None) => Ok(sign.filter(|sign| !sign.is_whitespace()).map(|sign| sign.to_ascii_lowercase())),
        _ if cell == "-1" || cell == "-1.0" => Ok(Some(MINUS_ONE)),
        _ => {
            let digit =
                whole_number(cell).filter(|_| cell.contains(['.', '+'])).and_then(|n| char::from_digit(n as u32, 10));
            digit.map(Some).ok_or_else(|| format!("expected one sign, not `{}`,", shortened(cell, 12)))
        }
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
