//! The kind of a new game: a classic outline, and how it starts.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::shape::{members, set_of};
use super::{Drawing, Peg};
use rectangles_base::check_range;
use rectangles_core::Rng;
use rectangles_core::{Pos, Rect};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Usual,
    /// One random hole is empty, of those that position class allows.
    AnyHole,
    /// About half full, and built backwards, so that it can be solved.
    Scatter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub outline: Outline,
    /// The holes along an edge.
    pub side: i32,
    pub opening: Opening,
}

const OUTLINE_NAMES: [&str; 7] = ["english", "french", "square", "diamond", "triangle", "hexagon", "drawn"];
const OPENINGS: [(Opening, &str); 3] =
    [(Opening::Usual, ""), (Opening::AnyHole, "-any"), (Opening::Scatter, "-scatter")];

impl Outline {
    pub const ALL: [Self; 7] =
        [Self::English, Self::French, Self::Square, Self::Diamond, Self::Triangle, Self::Hexagon, Self::Drawn];

    pub fn name(self) -> &'static str {
        OUTLINE_NAMES[self as usize]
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

impl Options {
    pub const DRAWN: Self = Self { outline: Outline::Drawn, side: 3, opening: Opening::Usual };

    pub(super) fn deal(self, seed: u64) -> Peg {
        let last = self.side - 1;
        let has_hole = |&Pos { x, y }: &Pos| match self.outline {
            Outline::English | Outline::Drawn => x.max(y) < 7 && (x - 3).abs().min((y - 3).abs()) <= 1,
            Outline::French => x.max(y) < 7 && (x - 3).abs() + (y - 3).abs() <= 4,
            Outline::Square => x.max(y) <= last,
            Outline::Diamond => (x - last).abs() + (y - last).abs() <= last,
            Outline::Triangle => y <= last && (x - last).abs() <= y && (x + y + last) % 2 == 0,
            Outline::Hexagon => {
                y <= 2 * last && (x - 2 * last).abs() + (y - last).abs() <= 2 * last && (x + y + last) % 2 == 0
            }
        };
        let holes = Rect::sized(Pos::new(0, 0), 20, 20).cells().filter(has_hole).map(|pos| (pos, true)).collect();
        let triangular = matches!(self.outline, Outline::Triangle | Outline::Hexagon);
        let full = Drawing { holes, triangular, ..Drawing::default() }.check().expect("every outline fits the limits");
        let (shape, mut random) = (&full.shape, Rng::new(seed));
        let hopeful: Vec<usize> =
            members(full.pegs).filter(|hole| shape.finishes_in_class(full.pegs ^ 1 << hole) != 0).collect();
        let (pegs, finish) = match self.opening {
            Opening::Usual => {
                let empty = shape.hole_at(self.usual_hole()).unwrap_or(0);
                (full.pegs ^ 1 << empty, Some(empty).filter(|_| self.outline == Outline::English))
            }
            Opening::AnyHole => (full.pegs ^ 1 << hopeful.get(random.below(hopeful.len())).unwrap_or(&0), None),
            Opening::Scatter => {
                let mut grow = || {
                    let mut pegs = 1 << random.below(shape.holes.len());
                    for _ in 0..shape.holes.len() / 2 {
                        let undone: Vec<[usize; 3]> = shape.jumps(!pegs).collect();
                        pegs ^= undone.get(random.below(undone.len())).map_or(0, |&jump| set_of(jump));
                    }
                    pegs
                };
                ((0..8).map(|_| grow()).max_by_key(|pegs| pegs.count_ones()).unwrap_or(1), None)
            }
        };
        Peg { pegs, finish, options: self, ..full }
    }

    /// The traditional empty hole, or one from which the board can be solved if there is one.
    fn usual_hole(self) -> Pos {
        let last = self.side - 1;
        let (x, y) = match (self.outline, self.side) {
            (Outline::English | Outline::Drawn, _) => (3, 3),
            (Outline::French, _) => (2, 0),
            (Outline::Square, 4) => (1, 0),
            (Outline::Square, 5 | 8) => (2, 1),
            (Outline::Square, 7) => (2, 0),
            (Outline::Square, _) => (1, 1),
            (Outline::Diamond, 6) => (last, 0),
            (Outline::Diamond, _) => (last - 1, 1),
            (Outline::Triangle, 4 | 7 | 10) => (last - 1, 1),
            (Outline::Triangle, _) => (last, 0),
            (Outline::Hexagon, _) => (last + 2, 0),
        };
        Pos::new(x, y)
    }
}

impl fmt::Display for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let side = if self.outline.sides().count() > 1 { self.side.to_string() } else { String::new() };
        write!(formatter, "{}{side}{}", self.outline.name(), OPENINGS[self.opening as usize].1)
    }
}

impl FromStr for Options {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || {
            "expected english, french, square6, diamond5, triangle5 or hexagon4, perhaps with -any or -scatter after it"
                .to_owned()
        };
        let (outline, rest) = Outline::ALL
            .into_iter()
            .find_map(|outline| Some((outline, text.strip_prefix(outline.name())?)))
            .ok_or_else(wrong)?;
        let (opening, side) = OPENINGS
            .into_iter()
            .rev()
            .find_map(|(opening, name)| Some((opening, rest.strip_suffix(name)?)))
            .ok_or_else(wrong)?;
        let side = if side.is_empty() { 5.min(*outline.sides().end()) } else { side.parse().map_err(|_| wrong())? };
        check_range("the side", side, outline.sides())?;
        Ok(Self { outline, side, opening })
    }
}
