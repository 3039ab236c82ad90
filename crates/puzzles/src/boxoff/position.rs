//! The stones on the board, and which of them can be taken together.

use std::fmt;
use std::str::FromStr;

use rectangles_base::{Pos, Rect, Result};

use super::options::{MAX_COLOURS, Options, check_size};
use crate::notation::parse_two_cells;
use crate::reading::{BLANK, BoardText, Colours};

/// Two stones, which as a move are taken together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair(pub Pos, pub Pos);

impl fmt::Display for Pair {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self(a, b) = self;
        write!(formatter, "{},{}-{},{}", a.x, a.y, b.x, b.y)
    }
}

impl FromStr for Pair {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (a, b) = parse_two_cells(text).ok_or(())?;
        Ok(Self(a, b))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoxOff {
    pub(super) options: Options,
    /// Each cell's colour, row by row.
    pub(super) cells: Vec<Option<u8>>,
    /// Each colour's letter.
    pub(super) letters: Vec<char>,
}

/// A shape such as ● or ★, or an emoji.
fn is_picture(sign: char) -> bool {
    matches!(sign, '\u{25a0}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}

impl BoxOff {
    pub fn from_text(text: &BoardText) -> Result<Self> {
        let (width, height) = (text.width(), text.height());
        check_size(width, height).map_err(|cause| text.error(0, cause))?;

        let Colours { cells, letters } = text.colours(MAX_COLOURS, |cell| match cell {
            '.' | '_' | '·' | BLANK => Ok(false),
            '-' => text.fault_of_sign(cell, false).map_or(Ok(false), Err),
            _ if cell.is_alphanumeric() || is_picture(cell) => Ok(true),
            _ => Err(format!("{cell:?} is neither a stone's letter nor the . of an empty cell")),
        })?;
        for (colour, letter) in letters.iter().enumerate() {
            let stones: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] == Some(colour as u8)).collect();
            let count = stones.len();
            if count % 2 == 1 {
                let name = text.names().iter().find(|(own, _)| own == letter);
                let name = name.map_or(format!("{letter:?}"), |(_, name)| format!("`{name}`"));
                let cause = format!("the count of {name} is {count}, which is odd, but stones leave in pairs");
                return Err(text.error(stones[0] / width, cause));
            }
        }

        let options = Options { width, height, colours: letters.len(), random: true };
        Ok(Self { options, cells, letters })
    }

    pub fn bounds(&self) -> Rect {
        Rect::sized(Pos::new(0, 0), self.options.width as i32, self.options.height as i32)
    }

    pub fn colour_at(&self, pos: Pos) -> Option<usize> {
        if !self.bounds().contains(pos) {
            return None;
        }
        self.cells[self.index(pos)].map(usize::from)
    }

    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    /// Each with its colour, row by row.
    pub fn stones(&self) -> impl Iterator<Item = (Pos, usize)> {
        self.bounds().cells().filter_map(|pos| Some((pos, self.colour_at(pos)?)))
    }

    /// The stones left of each colour.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.letters.len()];
        for (_, colour) in self.stones() {
            counts[colour] += 1;
        }
        counts
    }

    /// The other stones in a pair's rectangle.
    pub fn blockers(&self, Pair(a, b): Pair) -> impl Iterator<Item = Pos> {
        Rect::new(a, b).cells().filter(move |&pos| pos != a && pos != b && self.colour_at(pos).is_some())
    }

    pub fn is_blocked(&self, pair: Pair) -> bool {
        self.blockers(pair).next().is_some()
    }

    /// The other stones of this one's colour.
    pub fn same_colour(&self, stone: Pos) -> impl Iterator<Item = Pos> {
        let colour = self.colour_at(stone);
        self.stones().filter(move |&(pos, own)| pos != stone && Some(own) == colour).map(|(pos, _)| pos)
    }

    /// The stones that this one can be taken with now.
    pub fn partners(&self, stone: Pos) -> impl Iterator<Item = Pos> {
        self.same_colour(stone).filter(move |&other| !self.is_blocked(Pair(stone, other)))
    }

    /// Each legal pair once.
    pub fn moves(&self) -> impl Iterator<Item = Pair> {
        let pairs = self.stones().flat_map(|(stone, _)| self.partners(stone).map(move |other| Pair(stone, other)));
        pairs.filter(|Pair(a, b)| a < b)
    }

    /// Takes two stones off the board, whatever the rules say.
    pub(super) fn remove(&mut self, Pair(a, b): Pair) {
        for pos in [a, b] {
            let index = self.index(pos);
            self.cells[index] = None;
        }
    }

    pub(super) fn index(&self, pos: Pos) -> usize {
        pos.y as usize * self.options.width + pos.x as usize
    }
}
