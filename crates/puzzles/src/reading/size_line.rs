//! A line above a board that gives its size.

use super::block::{Block, Row};
use super::fields::{is_delimiter, words_of};

/// `14x14`, or numbers alone: the rows, perhaps the columns, and perhaps the colours.
#[derive(Clone, Copy)]
pub struct SizeLine {
    pub width: usize,
    pub height: usize,
    pub colours: Option<usize>,
    /// How many numbers it has, if it has nothing else and so may be a row.
    pub bare_numbers: Option<usize>,
}

impl SizeLine {
    pub fn parse(text: &str) -> Option<Self> {
        const MAX_LENGTH: usize = 100;
        const MAX_NUMBER: usize = 999;

        let text = Some(text.trim()).filter(|text| text.len() <= MAX_LENGTH)?.to_lowercase();
        let numbers = text.strip_prefix("size").unwrap_or(&text).trim_matches([':', '=', ' ']);
        let has_times = numbers.contains(['x', '×']);
        let words = numbers.split(|sign: char| sign.is_whitespace() || is_delimiter(sign) || "x×\"".contains(sign));
        let parse = |word: &str| word.parse().ok().filter(|number| (1..=MAX_NUMBER).contains(number));
        let values: Vec<usize> = words.filter(|word| !word.is_empty()).map(parse).collect::<Option<_>>()?;

        let bare_numbers = (!has_times && numbers.len() == text.len()).then_some(values.len());
        let times = numbers.matches(['x', '×']).count();
        let is_framed_by_numbers = !numbers.starts_with(['x', '×']) && !numbers.ends_with(['x', '×']);
        let (width, height, colours) = match values[..] {
            [width, height] if times == 1 && is_framed_by_numbers => (width, height, None),
            [width, height, colours] if times == 1 && is_framed_by_numbers => (width, height, Some(colours)),
            _ if has_times => return None,
            [side] => (side, side, None),
            [rows, columns] => (columns, rows, None),
            [rows, columns, colours] => (columns, rows, Some(colours)),
            _ => return None,
        };
        let is_too_small_to_tell = bare_numbers.is_some() && width.min(height) < 2;
        (!is_too_small_to_tell).then_some(Self { width, height, colours, bare_numbers })
    }

    /// Whether a board that is drawn in rows has this size. People put either side first, and some give one side and
    /// then the colours.
    pub fn fits(self, width: usize, height: usize) -> bool {
        let is_side_and_colours = self.bare_numbers == Some(2) && (width, height) == (self.height, self.height);
        [(width, height), (height, width)].contains(&(self.width, self.height)) || (is_side_and_colours && width > 2)
    }
}

/// A blank line may stand between a size and its board.
pub fn join_size_lines_to_boards(blocks: &mut Vec<Block>) {
    blocks.dedup_by(|below, above| {
        let size = SizeLine::parse(&above.rows[0].text).filter(|_| above.rows.len() == 1 && above.header.is_none());
        let is_its_size = size.is_some_and(|size| {
            let has_its_rows = [size.width, size.height].contains(&below.rows.len());
            below.header.is_none() && (has_its_rows || size.bare_numbers.is_none())
        });
        if is_its_size {
            above.rows.append(&mut below.rows);
        }
        is_its_size
    });
}

/// Boards that each have a size above them need no blank lines between them.
pub fn split_at_size_lines(block: Block) -> Vec<Block> {
    let mut lengths = Vec::new();
    let mut rest = &block.rows[..];
    while let Some(length) = length_under_size_line(rest) {
        lengths.push(length);
        rest = &rest[length..];
    }
    if lengths.len() < 2 || !rest.is_empty() || block.header.is_some() {
        return vec![block];
    }
    let mut rows = block.rows.into_iter();
    lengths.into_iter().map(|length| Block { rows: rows.by_ref().take(length).collect(), ..Block::default() }).collect()
}

/// How many of these rows are a size line and its board, if they start with one.
fn length_under_size_line(rows: &[Row]) -> Option<usize> {
    let size = SizeLine::parse(&rows.first()?.text).filter(|size| size.bare_numbers != Some(1))?;
    let first_row = &rows.get(1)?.text;
    let has_its_width = match words_of(first_row).count() {
        1 => first_row.trim().chars().count() == size.width,
        count => count == size.width,
    };
    (has_its_width && size.height < rows.len()).then_some(size.height + 1)
}
