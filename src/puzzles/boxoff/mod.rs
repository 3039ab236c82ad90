//! BoxOff, by Steven Meyers: empty the board by taking pairs of one colour from opposite corners of empty rectangles.

mod advice;
mod deal;
mod learning;
mod options;
mod solver;

#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub use advice::Advice;
pub use options::{MOST_COLOURS, MOST_SIDE, Options};

use super::sheet::two_cells;
use super::{Budget, Kind, Puzzle, Sheet, Verdict};
use rectangles_base::Result;
use rectangles_core::{Pos, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair(pub Pos, pub Pos);

impl fmt::Display for Pair {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}-{},{}", self.0.x, self.0.y, self.1.x, self.1.y)
    }
}

impl FromStr for Pair {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        two_cells(text).map(|(a, b)| Self(a, b)).ok_or(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoxOff {
    options: Options,
    /// Each cell's colour, row by row.
    cells: Vec<Option<u8>>,
    /// Each colour's letter.
    letters: Vec<char>,
}

impl BoxOff {
    pub fn from_sheet(sheet: &Sheet) -> Result<Self> {
        let (width, height) = (sheet.width(), sheet.height());
        options::check_size(width, height).map_err(|cause| sheet.error(0, cause))?;
        let (cells, letters) = sheet.colours(MOST_COLOURS, |cell| match cell {
            '.' => Ok(false),
            _ if cell.is_alphanumeric() => Ok(true),
            _ => Err(format!("{cell:?} is neither a stone's letter nor the . of an empty cell")),
        })?;
        for (colour, letter) in letters.iter().enumerate() {
            let stones: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] == Some(colour as u8)).collect();
            if stones.len() % 2 == 1 {
                return Err(sheet.error(
                    stones[0] / width,
                    format!("the count of {letter:?} is {}, which is odd, but stones leave in pairs", stones.len()),
                ));
            }
        }
        Ok(Self { options: Options { width, height, colours: letters.len(), random: true }, cells, letters })
    }

    pub fn bounds(&self) -> Rect {
        Rect::sized(Pos::new(0, 0), self.options.width as i32, self.options.height as i32)
    }

    pub fn colour_at(&self, pos: Pos) -> Option<usize> {
        self.bounds().contains(pos).then(|| self.cells[self.index(pos)].map(usize::from))?
    }

    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    pub fn stones(&self) -> impl Iterator<Item = (Pos, usize)> {
        self.bounds().cells().filter_map(|pos| Some((pos, self.colour_at(pos)?)))
    }

    /// The other stones in a pair's rectangle.
    pub fn blockers(&self, Pair(a, b): Pair) -> impl Iterator<Item = Pos> {
        Rect::new(a, b).cells().filter(move |&pos| pos != a && pos != b && self.colour_at(pos).is_some())
    }

    /// The other stones of this one's colour.
    pub fn fellows(&self, stone: Pos) -> impl Iterator<Item = Pos> {
        let colour = self.colour_at(stone);
        self.stones().filter(move |&(pos, own)| pos != stone && Some(own) == colour).map(|(pos, _)| pos)
    }

    /// The stones that this one can be taken with now.
    pub fn partners(&self, stone: Pos) -> impl Iterator<Item = Pos> {
        self.fellows(stone).filter(move |&other| self.blockers(Pair(stone, other)).next().is_none())
    }

    pub fn moves(&self) -> impl Iterator<Item = Pair> {
        self.stones().flat_map(|(stone, _)| {
            self.partners(stone).filter(move |&other| stone < other).map(move |other| Pair(stone, other))
        })
    }

    fn index(&self, pos: Pos) -> usize {
        pos.y as usize * self.options.width + pos.x as usize
    }
}

impl Puzzle for BoxOff {
    type Move = Pair;
    type Options = Options;

    const KIND: Kind = Kind::BoxOff;
    const PRESETS: &[(&str, &str)] = &[
        ("8 × 6, 3 colours", "8x6c3"),
        ("8 × 7, 4 colours", "8x7c4"),
        ("10 × 6, 5 colours", "10x6c5"),
        ("12 × 10, 5 colours", "12x10c5"),
        ("15 × 12, 5 colours", "15x12c5"),
    ];

    fn deal(options: Options, seed: u64) -> Self {
        Self {
            options,
            cells: deal::colours(options, seed).into_iter().map(Some).collect(),
            letters: ('a'..='z').take(options.colours).collect(),
        }
    }

    fn read(source: &str, text: &str, options: Option<Options>) -> Result<Self> {
        let mut board = Self::from_sheet(&Sheet::parse(source, text, None)?[0])?;
        board.options.random = options.is_none_or(|options| options.random);
        Ok(board)
    }

    fn rows(&self) -> Vec<String> {
        self.cells
            .chunks(self.options.width)
            .map(|row| row.iter().map(|cell| cell.map_or('.', |colour| self.letters[usize::from(colour)])).collect())
            .collect()
    }

    fn options(&self) -> Options {
        self.options
    }

    fn after(&self, pair: Pair) -> Result<Self, String> {
        if pair.0 == pair.1 || self.colour_at(pair.0).is_none() || self.colour_at(pair.0) != self.colour_at(pair.1) {
            return Err("A pair is two stones of one colour.".to_owned());
        }
        if self.blockers(pair).next().is_some() {
            return Err("Another stone is in their rectangle.".to_owned());
        }
        let mut next = self.clone();
        [pair.0, pair.1].into_iter().for_each(|pos| next.cells[self.index(pos)] = None);
        Ok(next)
    }

    fn is_won(&self) -> bool {
        self.stones().next().is_none()
    }

    fn is_stuck(&self) -> bool {
        !self.is_won() && self.moves().next().is_none()
    }

    fn solve(&self, budget: &Budget) -> Verdict<Pair> {
        solver::solve(self, budget)
    }
}
