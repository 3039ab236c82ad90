//! Peg solitaire as a [`Puzzle`].

use rectangles_base::Result;

use super::options::Options;
use super::position::{Jump, Peg};
use super::shape::set_of;
use super::{deal, solver};
use crate::budget::Budget;
use crate::puzzle::{Kind, Puzzle, Verdict};

impl Puzzle for Peg {
    type Move = Jump;
    type Options = Options;

    const KIND: Kind = Kind::Peg;
    const PRESETS: &[(&str, &str)] = &[
        ("English", "english"),
        ("English, scattered", "english-scatter"),
        ("French", "french"),
        ("Square 4 × 4", "square4"),
        ("Square 5 × 5", "square5"),
        ("Square 6 × 6", "square6"),
        ("Diamond", "diamond5"),
        ("Triangle", "triangle5"),
        ("Small triangle", "triangle4"),
        ("Hexagon", "hexagon4"),
    ];

    fn deal(options: Options, seed: u64) -> Self {
        deal::deal(options, seed)
    }

    fn read(source: &str, text: &str, options: Option<Options>) -> Result<Self> {
        let first = Self::read_all(source, text, false, |_| {})?.into_first(source);
        Ok(Self { options: options.unwrap_or(Options::DRAWN), ..first })
    }

    fn rows(&self) -> Vec<String> {
        self.drawing().to_lines()
    }

    fn options(&self) -> Options {
        self.options
    }

    fn after(&self, jump: Jump) -> Result<Self, String> {
        let Some(holes) = self.shape.jumps(self.pegs).find(|&holes| self.jump_along(holes) == jump) else {
            return Err("A peg jumps over its neighbour into the empty hole behind it.".to_owned());
        };
        Ok(Self { pegs: self.pegs ^ set_of(holes), ..self.clone() })
    }

    fn is_won(&self) -> bool {
        self.peg_count() == 1 && self.pegs & self.allowed_finishes() != 0
    }

    fn is_stuck(&self) -> bool {
        !self.is_won() && self.moves().next().is_none()
    }

    fn solve(&self, budget: &Budget) -> Verdict<Jump> {
        solver::solve(self, budget)
    }
}
