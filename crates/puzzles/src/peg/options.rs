//! The kind of a new game: a classic outline, and how it starts.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rectangles_base::check_range;

const DEFAULT_SIDE: i32 = 5;
const EXPECTED: &str =
    "expected english, french, square6, diamond5, triangle5 or hexagon4, perhaps with -any or -scatter after it";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub outline: Outline,
    /// The holes along an edge.
    pub side: i32,
    pub opening: Opening,
}

impl Options {
    pub(super) const DRAWN: Self = Self { outline: Outline::Drawn, side: 3, opening: Opening::Usual };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    English,
    French,
    Square,
    Diamond,
    Triangle,
    Hexagon,
    /// From a file or the editor. It is dealt as the English board.
    Drawn,
}

impl Outline {
    pub const ALL: [Self; 7] =
        [Self::English, Self::French, Self::Square, Self::Diamond, Self::Triangle, Self::Hexagon, Self::Drawn];

    pub fn name(self) -> &'static str {
        match self {
            Self::English => "english",
            Self::French => "french",
            Self::Square => "square",
            Self::Diamond => "diamond",
            Self::Triangle => "triangle",
            Self::Hexagon => "hexagon",
            Self::Drawn => "drawn",
        }
    }

    pub fn sides(self) -> RangeInclusive<i32> {
        match self {
            Self::English | Self::French | Self::Drawn => 3..=3,
            Self::Square => 3..=8,
            Self::Diamond => 3..=6,
            Self::Triangle => 4..=10,
            Self::Hexagon => 3..=5,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Usual,
    /// One random hole is empty, of those that position class allows.
    AnyHole,
    /// About half full, and built backwards, so that it can be solved.
    Scatter,
}

impl Opening {
    /// At the end of an options word.
    fn suffix(self) -> &'static str {
        match self {
            Self::Usual => "",
            Self::AnyHole => "-any",
            Self::Scatter => "-scatter",
        }
    }
}

impl fmt::Display for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.outline.name())?;
        if self.outline.sides().count() > 1 {
            write!(formatter, "{}", self.side)?;
        }
        formatter.write_str(self.opening.suffix())
    }
}

impl FromStr for Options {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let outline = Outline::ALL.into_iter().find(|outline| text.starts_with(outline.name())).ok_or(EXPECTED)?;
        let rest = &text[outline.name().len()..];

        let named_opening = [Opening::AnyHole, Opening::Scatter].into_iter().find(|each| rest.ends_with(each.suffix()));
        let opening = named_opening.unwrap_or(Opening::Usual);
        let digits = &rest[..rest.len() - opening.suffix().len()];

        let side = match digits {
            "" => DEFAULT_SIDE.min(*outline.sides().end()),
            _ => digits.parse().map_err(|_| EXPECTED)?,
        };
        check_range("the side", side, outline.sides())?;
        Ok(Self { outline, side, opening })
    }
}
