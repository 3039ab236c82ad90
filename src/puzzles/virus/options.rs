//! The kind of a new game, and the shape of its grid.

use std::fmt;
use std::str::FromStr;

use crate::puzzles::sheet::size_and_colours;
use rectangles_base::check_range;

pub const MOST_SIDE: usize = 64;
pub const MOST_COLOURS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Odd columns are half a cell lower, and the virus starts at the bottom left.
    Hex,
    /// Squares, from the top left.
    Square,
    SquareFromCentre,
}

const LAYOUTS: [(Layout, char); 3] = [(Layout::Hex, 'h'), (Layout::Square, 's'), (Layout::SquareFromCentre, 'm')];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub width: usize,
    pub height: usize,
    pub colours: usize,
    pub layout: Layout,
    /// The moves allowed.
    pub limit: usize,
}

pub fn check_size(width: usize, height: usize) -> Result<(), String> {
    let fits = |side| (1..=MOST_SIDE).contains(&side);
    if fits(width) && fits(height) {
        Ok(())
    } else {
        Err(format!("{width} × {height} is outside the limit of 1 to {MOST_SIDE} a side"))
    }
}

impl Options {
    /// The limit is scaled from Virus 2's 35 moves, or from Flood-It's 25 on 14 × 14 in 6 colours.
    pub fn with_usual_limit(width: usize, height: usize, colours: usize, layout: Layout) -> Self {
        let (moves, measure) = if layout == Layout::Hex { (35, 36 * 7) } else { (25, 28 * 6) };
        Self {
            width,
            height,
            colours,
            layout,
            limit: (moves * (width + height) * colours).div_ceil(measure).max(colours),
        }
    }

    pub fn start(self) -> usize {
        match self.layout {
            Layout::Hex => (self.height - 1) * self.width,
            Layout::Square => 0,
            Layout::SquareFromCentre => self.height / 2 * self.width + self.width / 2,
        }
    }

    /// The cells round one, clockwise from above. One that is off the board is `None`.
    pub fn around(self, cell: usize) -> impl Iterator<Item = Option<usize>> {
        let (x, y) = (cell % self.width, cell / self.width);
        let steps: &[(isize, isize)] = match self.layout {
            Layout::Hex if x % 2 == 0 => &[(0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)],
            Layout::Hex => &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)],
            _ => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        };
        let within = |at: usize, step: isize, side: usize| at.checked_add_signed(step).filter(|&at| at < side);
        steps.iter().map(move |&(dx, dy)| Some(within(y, dy, self.height)? * self.width + within(x, dx, self.width)?))
    }
}

impl fmt::Display for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}x{}c{}{}{}",
            self.width, self.height, self.colours, LAYOUTS[self.layout as usize].1, self.limit
        )
    }
}

impl FromStr for Options {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || {
            "expected a size, colours, h (hexagons), s (squares) or m (squares from the middle), and a move limit, such as 20x16c7h35".to_owned()
        };
        let (width, height, colours, rest) = size_and_colours(text).ok_or_else(wrong)?;
        check_size(width, height)?;
        check_range("colours", colours, 1..=MOST_COLOURS)?;
        let rest = if rest.is_empty() { "h" } else { rest };
        let (layout, limit) = LAYOUTS
            .into_iter()
            .find_map(|(layout, letter)| Some((layout, rest.strip_prefix(letter)?)))
            .ok_or_else(wrong)?;
        let usual = Self::with_usual_limit(width, height, colours, layout);
        Ok(Self { limit: if limit.is_empty() { usual.limit } else { limit.parse().map_err(|_| wrong())? }, ..usual })
    }
}
