//! The kind of a new game.

use std::fmt;
use std::str::FromStr;

use crate::puzzles::sheet::size_and_colours;
use rectangles_base::check_range;

pub const MOST_SIDE: usize = 32;
pub const MOST_CELLS: usize = 384;
pub const MOST_COLOURS: usize = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub width: usize,
    pub height: usize,
    pub colours: usize,
    /// A plain shuffle, which may have no solution.
    pub random: bool,
}

pub fn check_size(width: usize, height: usize) -> Result<(), String> {
    if width.max(height) > MOST_SIDE || width * height > MOST_CELLS {
        return Err(format!("{width} × {height} is past the limit of {MOST_CELLS} cells, and {MOST_SIDE} a side"));
    }
    Ok(())
}

impl Options {
    /// Whether these can be dealt.
    pub fn check(self) -> Result<Self, String> {
        check_size(self.width, self.height)?;
        check_range("colours", self.colours, 1..=MOST_COLOURS)?;
        match self.width * self.height {
            cells if cells > 0 && cells.is_multiple_of(2 * self.colours) => Ok(self),
            cells => Err(format!("{cells} cells do not give {} colours the same even number of stones", self.colours)),
        }
    }
}

impl fmt::Display for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}c{}{}", self.width, self.height, self.colours, if self.random { "r" } else { "" })
    }
}

impl FromStr for Options {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match size_and_colours(text) {
            Some((width, height, colours, rest @ ("" | "r"))) => {
                Self { width, height, colours, random: rest == "r" }.check()
            }
            _ => Err("expected a size and colours such as 8x6c3, with an r after it for a plain shuffle".to_owned()),
        }
    }
}
