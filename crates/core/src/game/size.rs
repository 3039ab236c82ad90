//! A board size as people write it: `50` or `80x40`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rectangles_base::printable;

pub const SIDE: RangeInclusive<i32> = 3..=2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    /// A size for a puzzle, which has limits of its own.
    pub fn of_any_sides(text: &str) -> Result<Self, String> {
        Self::within(text, 1..=*SIDE.end())
    }

    fn within(text: &str, sides: RangeInclusive<i32>) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().ok().filter(|side| sides.contains(side));
        if let (Some(width), Some(height)) = (side(width), side(height)) {
            return Ok(Self { width, height });
        }
        let (min, max) = sides.into_inner();
        Err(format!("a size is N or WxH, with each side from {min} to {max}, not `{}`", printable(text)))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::within(text, SIDE)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.width == self.height {
            write!(formatter, "{}", self.width)
        } else {
            write!(formatter, "{}x{}", self.width, self.height)
        }
    }
}
