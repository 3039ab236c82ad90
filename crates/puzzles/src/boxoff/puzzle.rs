//! BoxOff as a [`Puzzle`].

use rectangles_base::Result;

use super::options::Options;
use super::position::{BoxOff, Pair};
use super::{deal, solver};
use crate::budget::Budget;
use crate::puzzle::{Kind, Puzzle, Verdict};
use crate::reading::BoardText;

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
        let cells = deal::colours(options, seed).into_iter().map(Some).collect();
        let letters = ('a'..='z').take(options.colours).collect();
        Self { options, cells, letters }
    }

    fn read(source: &str, text: &str, options: Option<Options>) -> Result<Self> {
        let mut board = Self::from_text(&BoardText::parse_first(Self::KIND, source, text)?)?;
        if let Some(options) = options {
            board.options.random = options.random;
        }
        Ok(board)
    }

    fn rows(&self) -> Vec<String> {
        let letter = |cell: &Option<u8>| cell.map_or('.', |colour| self.letters[usize::from(colour)]);
        self.cells.chunks(self.options.width).map(|row| row.iter().map(letter).collect()).collect()
    }

    fn options(&self) -> Options {
        self.options
    }

    fn after(&self, pair: Pair) -> Result<Self, String> {
        let Pair(a, b) = pair;
        if a == b || self.colour_at(a).is_none() || self.colour_at(a) != self.colour_at(b) {
            return Err("A pair is two stones of one colour.".to_owned());
        }
        if self.is_blocked(pair) {
            return Err("Another stone is in their rectangle.".to_owned());
        }

        let mut next = self.clone();
        next.remove(pair);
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
