//! The kind of a new game, and the shape of its grid.

use std::fmt;
use std::str::FromStr;

use rectangles_base::check_range;

use crate::notation::SizeAndColours;

pub const MAX_SIDE: usize = 64;
pub const MAX_COLOURS: usize = 32;

const EXPECTED: &str = "expected a size, colours, h (hexagons), s (squares) or m (squares from the middle), \
                        and a move limit, such as 20x16c7h35";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Odd columns are half a cell lower, and the virus starts at the bottom left.
    Hex,
    /// Squares, from the top left.
    Square,
    SquareFromCentre,
}

impl Layout {
    const ALL: [Self; 3] = [Self::Hex, Self::Square, Self::SquareFromCentre];

    /// In an options word.
    fn letter(self) -> char {
        match self {
            Self::Hex => 'h',
            Self::Square => 's',
            Self::SquareFromCentre => 'm',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub width: usize,
    pub height: usize,
    pub colours: usize,
    pub layout: Layout,
    pub move_limit: usize,
}

pub fn check_size(width: usize, height: usize) -> Result<(), String> {
    let sides = 1..=MAX_SIDE;
    if !sides.contains(&width) || !sides.contains(&height) {
        return Err(format!("{width} × {height} is outside the limit of 1 to {MAX_SIDE} a side"));
    }
    Ok(())
}

impl Options {
    /// The limit is scaled from Virus 2's 35 moves on 20 × 16 in 7 colours, or from Flood-It's 25 on 14 × 14 in 6.
    pub fn with_usual_limit(width: usize, height: usize, colours: usize, layout: Layout) -> Self {
        let effort = |width: usize, height: usize, colours: usize| (width + height) * colours;
        let (known_moves, known_effort) = match layout {
            Layout::Hex => (35, effort(20, 16, 7)),
            Layout::Square | Layout::SquareFromCentre => (25, effort(14, 14, 6)),
        };
        let scaled = (known_moves * effort(width, height, colours)).div_ceil(known_effort);
        Self { width, height, colours, layout, move_limit: scaled.max(colours) }
    }

    /// Whether these can be dealt.
    pub fn check(self) -> Result<Self, String> {
        check_size(self.width, self.height)?;
        check_range("colours", self.colours, 1..=MAX_COLOURS)?;
        Ok(self)
    }

    /// The cell in which the virus starts. Cells are numbered row by row.
    pub fn start(self) -> usize {
        match self.layout {
            Layout::Hex => (self.height - 1) * self.width,
            Layout::Square => 0,
            Layout::SquareFromCentre => self.height / 2 * self.width + self.width / 2,
        }
    }

    /// The cells round one, clockwise from above. One that is off the board is `None`.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = Option<usize>> {
        let (x, y) = (cell % self.width, cell / self.width);
        let steps: &[(isize, isize)] = match self.layout {
            Layout::Hex if x % 2 == 0 => &[(0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)],
            Layout::Hex => &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)],
            Layout::Square | Layout::SquareFromCentre => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        };
        steps.iter().map(move |&(dx, dy)| {
            let x = x.checked_add_signed(dx)?;
            let y = y.checked_add_signed(dy)?;
            (x < self.width && y < self.height).then(|| y * self.width + x)
        })
    }
}

impl fmt::Display for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { width, height, colours, layout, move_limit } = self;
        write!(formatter, "{width}x{height}c{colours}{}{move_limit}", layout.letter())
    }
}

impl FromStr for Options {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let SizeAndColours { width, height, colours, rest } = SizeAndColours::parse(text).ok_or(EXPECTED)?;
        // Checked before the usual limit is worked out, which could overflow.
        Self { width, height, colours, layout: Layout::Hex, move_limit: 0 }.check()?;

        let mut rest = rest.chars();
        let layout = match rest.next() {
            Some(letter) => Layout::ALL.into_iter().find(|layout| layout.letter() == letter).ok_or(EXPECTED)?,
            None => Layout::Hex,
        };
        let mut options = Self::with_usual_limit(width, height, colours, layout);
        if !rest.as_str().is_empty() {
            options.move_limit = rest.as_str().parse().map_err(|_| EXPECTED)?;
        }
        Ok(options)
    }
}
