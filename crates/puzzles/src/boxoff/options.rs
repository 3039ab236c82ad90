//! The kind of a new game.

use std::fmt;
use std::str::FromStr;

use rectangles_base::check_range;

use crate::notation::SizeAndColours;

pub const MAX_SIDE: usize = 32;
pub const MAX_CELLS: usize = 384;
pub const MAX_COLOURS: usize = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub width: usize,
    pub height: usize,
    pub colours: usize,
    /// A plain shuffle, which may have no solution.
    pub random: bool,
}

pub fn check_size(width: usize, height: usize) -> Result<(), String> {
    if width.max(height) > MAX_SIDE || width * height > MAX_CELLS {
        return Err(format!("{width} × {height} is past the limit of {MAX_CELLS} cells, and {MAX_SIDE} a side"));
    }
    Ok(())
}

impl Options {
    /// Whether these can be dealt.
    pub fn check(self) -> Result<Self, String> {
        check_size(self.width, self.height)?;
        check_range("colours", self.colours, 1..=MAX_COLOURS)?;

        let cells = self.width * self.height;
        if cells == 0 || !cells.is_multiple_of(2 * self.colours) {
            return Err(format!("{cells} cells do not give {} colours the same even number of stones", self.colours));
        }
        Ok(self)
    }
}

impl fmt::Display for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let suffix = if self.random { "r" } else { "" };
        write!(formatter, "{}x{}c{}{suffix}", self.width, self.height, self.colours)
    }
}

impl FromStr for Options {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some(SizeAndColours { width, height, colours, rest: rest @ ("" | "r") }) = SizeAndColours::parse(text)
        else {
            return Err("expected a size and colours such as 8x6c3, with an r after it for a plain shuffle".to_owned());
        };
        Self { width, height, colours, random: rest == "r" }.check()
    }
}
