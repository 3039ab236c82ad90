//! Makes rectangles of colours from a file's blocks, and holds them to any size that the file or the user gives.

use std::collections::BTreeSet;

use rectangles_base::{Result, plural};

use super::block::{Block, Header, Row};
use super::board_file::{BoardFile, Boards};
use super::board_text::BoardText;
use super::cells::{BLANK, CellRow, Cells, cut_into_cells};
use super::fields::whole_number;
use super::size_line::{SizeLine, join_size_lines_to_boards, split_at_size_lines};
use super::splitter::{is_as_wide_as_any, split_into_blocks};
use super::stray_text::{check_for_labels, check_for_titles, strip_labels};
use crate::puzzle::Kind;
use crate::virus::{Layout, MAX_SIDE};

/// Width and height.
type Sides = (usize, usize);

impl BoardText {
    /// Blank lines part the boards. With a `size`, cells are taken in order whatever the line breaks.
    pub fn parse_all(kind: Kind, source: &str, text: &str, size: Option<Sides>) -> Result<Boards<Self>> {
        let mut file = BoardFile::new(source, kind);
        let keep_rows = if kind == Kind::Virus {
            keep_rows_of_colours
        } else {
            |comments: &mut Vec<Row>, _: &[Row]| comments.clear()
        };
        let mut blocks = split_into_blocks(&mut file, text, keep_rows)?;
        join_size_lines_to_boards(&mut blocks);
        let blocks: Vec<Block> = blocks.into_iter().flat_map(split_at_size_lines).collect();
        check_for_titles(&file, &blocks)?;

        let mut reader = Reader { file, size, layout: None, boards: Vec::new() };
        reader.read(blocks)?;
        if size.is_none() {
            reader.file.note_if_one_board_is_split(reader.boards.iter().map(|board| (board.width(), board.height())));
        }
        reader.file.finish(reader.boards)
    }

    pub(crate) fn parse_first(kind: Kind, source: &str, text: &str) -> Result<Self> {
        Ok(Self::parse_all(kind, source, text, None)?.into_first(source))
    }
}

/// `#` is a colour if the other rows have it too.
fn keep_rows_of_colours(comments: &mut Vec<Row>, rows: &[Row]) {
    if rows.iter().any(|row| row.text.contains('#')) {
        comments.retain(is_as_wide_as_any(rows))
    } else {
        comments.clear()
    }
}

struct Reader<'a> {
    file: BoardFile<'a>,
    /// As the user gave it.
    size: Option<Sides>,
    /// The grid of the last header, which holds until the next.
    layout: Option<Layout>,
    boards: Vec<BoardText>,
}

impl Reader<'_> {
    /// Gives each block to its grammar.
    fn read(&mut self, blocks: Vec<Block>) -> Result<()> {
        // With a size from the user, a board may span several blocks.
        let mut pending = Vec::new();
        for block in blocks {
            let under_size_line = self.under_size_line(&block)?;
            if block.header.is_some() || under_size_line.is_some() {
                self.add_in_order(&std::mem::take(&mut pending))?;
            }
            self.layout = block.header.map_or(self.layout, |header| header.layout);

            if let Some((cells, layout)) = under_size_line {
                self.layout = layout.or(self.layout);
                self.add(cells.rows, &cells.names, None)?;
            } else if self.size.is_some() {
                pending.extend(block.rows);
            } else if let Some(header) = block.header {
                self.add_under_header(&block.rows, header)?;
            } else {
                self.add_rows(&block)?;
            }
        }
        self.add_in_order(&pending)
    }

    /// Plain rows, rows with labels, or a board on each line.
    fn add_rows(&mut self, block: &Block) -> Result<()> {
        let Cells { mut rows, names } = cut_into_cells(&self.file, &block.rows, None)?;
        if strip_labels(&mut rows) {
            self.file.note("the first row and column are labels");
        }
        if let Err(ragged) = self.check_rows_are_equal(&rows) {
            let size = SizeLine::parse(&block.rows[0].text).filter(|size| size.bare_numbers > Some(1));
            let is_only_odd_row = self.check_rows_are_equal(&rows[1..]).is_ok() && rows.len() > 2;
            return size.filter(|_| is_only_odd_row).map_or(Err(ragged), |size| self.misfit(&block.rows, size));
        }
        if let Some(side) = self.side_of_boards_on_lines(&rows) {
            self.file.note("each line is a board of Flood-It");
            self.layout = self.layout.or(Some(Layout::Square));
            return rows.chunks(1).try_for_each(|row| self.add(rows_of_width(row, side), &names, None));
        }

        check_for_labels(&self.file, &rows, &block.rows[0].text)?;
        self.check_empty_row_above(block, &rows)?;
        self.add(rows, &names, None)
    }

    fn add_under_header(&mut self, rows: &[Row], header: Header) -> Result<()> {
        let Header { line, width, height, move_limit, .. } = header;
        if let Some(cells) = self.cells_of_size(rows, (width, height), |w, h| (w, h) == (width, height))? {
            return self.add(cells.rows, &cells.names, move_limit);
        }
        let rows = cut_into_cells(&self.file, rows, None)?.rows;
        self.check_rows_are_equal(&rows)?;
        let found = format!("{} × {}", rows[0].cells.len(), rows.len());
        Err(self.file.error(line, format!("this line says {width} × {height}, but the board is {found}")))
    }

    /// The board under a first line that gives its size, and the grid that this implies.
    fn under_size_line(&mut self, block: &Block) -> Result<Option<(Cells, Option<Layout>)>> {
        let (first, mut rows) = (&block.rows[0], &block.rows[1..]);
        let Some(size) = SizeLine::parse(&first.text) else { return Ok(None) };
        let sides = (size.width, size.height);

        // One published set has all cells on one line, and the fewest moves on another.
        let has_optimum = size.colours.is_some()
            && matches!(rows, [_, last] if whole_number(last.text.trim()).is_some())
            && matches!(self.cells_of_size(&rows[..1], sides, |_, _| false), Ok(Some(_)));
        if has_optimum {
            rows = &rows[..1];
        }
        let could_fit = [1, size.width, size.height].contains(&rows.len());
        let cells = if could_fit { self.cells_of_size(rows, sides, |w, h| size.fits(w, h)) } else { Ok(None) };
        let cells = match (cells, size.bare_numbers) {
            (Ok(Some(cells)), _) => cells,
            (_, Some(_)) => return Ok(None),
            (Err(error), None) => return Err(error),
            (Ok(None), None) => return self.misfit(&block.rows, size),
        };

        let (width, height) = (cells.rows[0].cells.len(), cells.rows.len());
        let may_be_a_row = size.bare_numbers == Some(width) && rows.len() > 1;
        let colours = cells.rows.iter().flat_map(|row| &row.cells).collect::<BTreeSet<_>>().len();
        let refusal = |cause: String| Err(self.file.error(first.line, cause));
        match (self.size, size.colours) {
            (Some(given), _) if given == (width, height) => {}
            (Some(_), _) if may_be_a_row => return Ok(None),
            (Some((w, h)), _) => return refusal(format!("the board is {width} × {height}, but --size says {w} × {h}")),
            (None, Some(stated)) if may_be_a_row && colours > stated => return Ok(None),
            (None, None) if may_be_a_row => {
                let advice = format!("write a size as {width}x{height}, or a row with nothing between its cells");
                return refusal(format!("this may be the board's size or its first row: {advice}"));
            }
            (None, _) => {}
        }

        self.file.note("the line above a board is its size, not a row");
        if has_optimum {
            self.file.note("the number under a board is not read");
        }
        let is_flood_it = size.bare_numbers == Some(3) && block.header.is_none();
        Ok(Some((cells, is_flood_it.then_some(Layout::Square))))
    }

    /// The cells of rows that are drawn in a size that `fits`, or of one row that has all the cells of `sides`.
    fn cells_of_size(&self, rows: &[Row], sides: Sides, fits: impl Fn(usize, usize) -> bool) -> Result<Option<Cells>> {
        let area = sides.0.saturating_mul(sides.1);
        let mut cells = cut_into_cells(&self.file, rows, Some(area))?;
        if rows.len() == 1 && cells.rows[0].cells.len() == area && area > 0 {
            cells.rows = rows_of_width(&cells.rows, sides.0);
            return Ok(Some(cells));
        }
        let is_drawn_so = |cells: &Cells| {
            self.check_rows_are_equal(&cells.rows).is_ok() && fits(cells.rows[0].cells.len(), cells.rows.len())
        };
        if is_drawn_so(&cells) {
            return Ok(Some(cells));
        }
        // Blank cells at the end of a row count only where rows do.
        Ok(Some(cut_into_cells(&self.file, rows, None)?).filter(is_drawn_so))
    }

    fn misfit<T>(&self, rows: &[Row], size: SizeLine) -> Result<T> {
        let (width, height) = (size.width, size.height);
        let cause = format!(
            "this line says {width} × {height}, which does not fit the {} under it",
            plural(rows.len() - 1, "row")
        );
        Err(self.file.error(rows[0].line, cause))
    }

    /// Cuts rows into boards of the user's size.
    fn add_in_order(&mut self, rows: &[Row]) -> Result<()> {
        let Some((width, height)) = self.size.filter(|_| !rows.is_empty()) else { return Ok(()) };
        let area = width * height;
        let Cells { rows, names } = cut_into_cells(&self.file, rows, Some(area))?;
        let count: usize = rows.iter().map(|row| row.cells.len()).sum();
        self.file.check_count(rows[rows.len() - 1].line, self.boards.len() + count / area)?;

        let rows = rows_of_width(&rows, width);
        if !count.is_multiple_of(area) {
            let found = plural(count % area, "cell");
            let cause = format!("the last board has {found}, but {width}x{height} needs {area}");
            return Err(self.file.error(rows[count / area * height].line, cause));
        }
        rows.chunks(height).try_for_each(|board| self.add(board.to_vec(), &names, None))
    }

    /// The side of the square boards of a set with one on each line, if the rows are too many or too long for one board.
    fn side_of_boards_on_lines(&self, rows: &[CellRow]) -> Option<usize> {
        let length = rows[0].cells.len();
        let side = length.isqrt();
        let is_too_large = length > MAX_SIDE || (rows.len() > MAX_SIDE && side > 3);
        let is_a_set = side * side == length && side <= MAX_SIDE && is_too_large && rows.len() != length;
        (self.file.kind == Kind::Virus && is_a_set).then_some(side)
    }

    /// Where empty fields are empty cells, a whole row of them may belong to the board.
    fn check_empty_row_above(&self, block: &Block, rows: &[CellRow]) -> Result<()> {
        let has_blanks = |rows: &[CellRow]| rows.iter().any(|row| row.cells.contains(&BLANK));
        if let (Some(line), Some(above), Kind::BoxOff) = (block.after_empty_row, self.boards.last(), self.file.kind)
            && (has_blanks(rows) || has_blanks(&above.rows))
        {
            let advice = "fill it with . or make it a blank line";
            return Err(self
                .file
                .error(line, format!("this empty row may be inside a board or between two: {advice}")));
        }
        Ok(())
    }

    fn check_rows_are_equal(&self, rows: &[CellRow]) -> Result<()> {
        let width = rows.first().map_or(0, |row| row.cells.len());
        let Some(row) = rows.iter().find(|row| row.cells.len() != width) else { return Ok(()) };
        let found = plural(row.cells.len(), "cell");
        Err(self.file.error(row.line, format!("this row has {found}, but the board's first has {width}")))
    }

    fn add(&mut self, mut rows: Vec<CellRow>, names: &[(char, String)], move_limit: Option<usize>) -> Result<()> {
        self.file.check_count(rows[0].line, self.boards.len() + 1)?;
        // Virus has no empty cells, so these are the spreadsheet's columns before the board.
        let blanks_before = |row: &CellRow| row.cells.iter().take_while(|&&cell| cell == BLANK).count();
        let margin = rows.iter().map(blanks_before).min().unwrap_or(0);
        if margin == rows[0].cells.len() {
            return Err(self.file.error(rows[0].line, "the board has no cells"));
        }
        if self.file.kind == Kind::Virus {
            for row in &mut rows {
                row.cells.drain(..margin);
            }
        }

        if self.file.kind == Kind::BoxOff && rows.iter().any(|row| row.cells.contains(&'0')) {
            self.file.note("0 is a colour, since an empty cell is written as `.`");
        }

        let is_used = |(letter, _): &&(char, String)| rows.iter().any(|row| row.cells.contains(letter));
        let names = names.iter().filter(is_used).cloned().collect();
        let source = self.file.source().to_owned();
        self.boards.push(BoardText { source, rows, names, layout: self.layout, move_limit });
        Ok(())
    }
}

/// The same cells in rows of this width, each with the line of its first cell.
fn rows_of_width(rows: &[CellRow], width: usize) -> Vec<CellRow> {
    let mut cut: Vec<CellRow> = Vec::new();
    for row in rows {
        for &cell in &row.cells {
            match cut.last_mut() {
                Some(last) if last.cells.len() < width => last.cells.push(cell),
                _ => cut.push(CellRow { line: row.line, cells: vec![cell] }),
            }
        }
    }
    cut
}
