//! Boards as people write them: a character for each cell, with any spaces, commas, comments and blank lines.

use std::fmt::Display;
use std::path::Path;

use crate::shipped::SCENARIOS;
use rectangles_base::{Error, Result, plural, read_text};
use rectangles_core::Pos;
use rectangles_core::Size;

const MOST_BYTES: u64 = 16 << 20;
const MOST_BOARDS: usize = 100_000;
/// No puzzle takes this many rows, and holding more would only cost memory.
const MOST_ROWS: usize = 256;

/// One board of a file, not yet checked against any puzzle's rules.
#[derive(Clone, Debug)]
pub struct Sheet {
    source: String,
    /// Each row's line in the file, and its cells.
    rows: Vec<(usize, Vec<char>)>,
}

impl Sheet {
    /// The boards of a file, or of the shipped example of that name.
    pub fn read_all(path: &Path, size: Option<Size>) -> Result<Vec<Self>> {
        Self::parse(&path.display().to_string(), &Self::text_of(path)?, size)
    }

    pub fn text_of(path: &Path) -> Result<String> {
        let example = path
            .file_stem()
            .filter(|_| !path.exists() && path.parent() == Some(Path::new("")))
            .and_then(|stem| SCENARIOS.file(&format!("puzzles/{}.txt", stem.display())));
        example.map_or_else(|| read_text(path, MOST_BYTES), |text| Ok(text.to_owned()))
    }

    /// Blank lines part the boards. With a `size`, cells are taken in order whatever the line breaks. Never empty.
    pub fn parse(source: &str, text: &str, size: Option<Size>) -> Result<Vec<Self>> {
        let new = || Self { source: source.to_owned(), rows: Vec::new() };
        let mut sheets = vec![new()];
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#')) {
            check_counts(source, number, sheets.len(), sheets.last().map_or(0, |sheet| sheet.rows.len()))?;
            let cells: Vec<char> = line.chars().filter(|cell| !cell.is_whitespace() && *cell != ',').collect();
            match size {
                None if cells.is_empty() => {
                    sheets.extend(sheets.last().is_some_and(|sheet| !sheet.rows.is_empty()).then(new))
                }
                None => sheets.last_mut().into_iter().for_each(|sheet| sheet.rows.push((number, cells.clone()))),
                Some(size) => {
                    for cell in cells {
                        check_counts(source, number, sheets.len(), 0)?;
                        sheets.extend(sheets.last().is_some_and(|sheet| sheet.is_complete(size)).then(new));
                        sheets.last_mut().into_iter().for_each(|sheet| sheet.push(number, cell, size.width as usize));
                    }
                }
            }
        }
        sheets.retain(|sheet| !sheet.rows.is_empty());
        let Some(last) = sheets.last() else { return Err(Error::Input(format!("{source}: there is no board in it"))) };
        if let Some(size) = size.filter(|&size| !last.is_complete(size)) {
            return Err(last.error(
                0,
                format!(
                    "the last board has {}, but {size} needs {}",
                    plural(last.cells().count(), "cell"),
                    size.width * size.height
                ),
            ));
        }
        for sheet in &sheets {
            if let Some(row) = sheet.rows.iter().position(|(_, cells)| cells.len() != sheet.width()) {
                return Err(sheet.error(
                    row,
                    format!(
                        "this row has {}, but the board's first has {}",
                        plural(sheet.rows[row].1.len(), "cell"),
                        sheet.width()
                    ),
                ));
            }
        }
        Ok(sheets)
    }

    pub fn width(&self) -> usize {
        self.rows[0].1.len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The cells row by row.
    pub fn cells(&self) -> impl Iterator<Item = char> {
        self.rows.iter().flat_map(|(_, cells)| cells.iter().copied())
    }

    /// Numbers the colours in the order of the alphabet, in either letter case. Returns each cell's, and each colour as it was
    /// first written. `is_colour` says whether a character is a colour, an empty cell, or wrong.
    pub fn colours(
        &self,
        most: usize,
        is_colour: impl Fn(char) -> Result<bool, String>,
    ) -> Result<(Vec<Option<u8>>, Vec<char>)> {
        let mut letters: Vec<char> = Vec::new();
        let mut number = |(index, cell): (usize, char)| {
            let wrong = |cause: String| self.error(index / self.width(), cause);
            if !is_colour(cell).map_err(wrong)? {
                return Ok(None);
            }
            let colour =
                letters.iter().position(|known| known.to_lowercase().eq(cell.to_lowercase())).unwrap_or(letters.len());
            letters.extend((colour == letters.len()).then_some(cell));
            if colour < most {
                Ok(Some(colour as u8))
            } else {
                Err(wrong(format!("{cell:?} is one colour more than the limit of {most}")))
            }
        };
        let mut cells: Vec<Option<u8>> = self.cells().enumerate().map(&mut number).collect::<Result<_>>()?;
        let appearance = letters.clone();
        letters.sort_by_key(|letter| letter.to_ascii_lowercase());
        for colour in cells.iter_mut().flatten() {
            *colour = letters.iter().take_while(|&&letter| letter != appearance[usize::from(*colour)]).count() as u8;
        }
        Ok((cells, letters))
    }

    pub fn error(&self, row: usize, cause: impl Display) -> Error {
        Error::Input(format!("{}, line {}: {cause}", self.source, self.rows[row].0))
    }

    fn is_complete(&self, size: Size) -> bool {
        self.rows.len() == size.height as usize
            && self.rows.last().is_some_and(|(_, cells)| cells.len() == size.width as usize)
    }

    fn push(&mut self, line: usize, cell: char, width: usize) {
        match self.rows.last_mut() {
            Some((_, cells)) if cells.len() < width => cells.push(cell),
            _ => self.rows.push((line, vec![cell])),
        }
    }
}

/// Refuses a file at the line in which it has too many boards, or a board too many rows.
pub fn check_counts(source: &str, line: usize, boards: usize, rows: usize) -> Result<()> {
    let cause = match (boards > MOST_BOARDS + 1, rows > MOST_ROWS) {
        (true, _) => format!("the file is past the limit of {}", plural(MOST_BOARDS, "board")),
        (_, true) => format!("the board is past the limit of {MOST_ROWS} rows"),
        _ => return Ok(()),
    };
    Err(Error::Input(format!("{source}, line {line}: {cause}")))
}

/// Reads the start of an options word, such as `8x6c3`: the width, the height, the colours, and the rest of the word.
pub fn size_and_colours(text: &str) -> Option<(usize, usize, usize, &str)> {
    let (width, rest) = text.split_once('x')?;
    let (height, rest) = rest.split_once('c')?;
    let (colours, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
    Some((width.parse().ok()?, height.parse().ok()?, colours.parse().ok()?, rest))
}

/// Reads a move such as `0,1-2,1`.
pub fn two_cells(text: &str) -> Option<(Pos, Pos)> {
    let numbers: Vec<i32> =
        text.split([',', '-']).map(|number| number.trim().parse::<u16>().ok().map(i32::from)).collect::<Option<_>>()?;
    let [x1, y1, x2, y2] = numbers.try_into().ok()?;
    Some((Pos::new(x1, y1), Pos::new(x2, y2)))
}
