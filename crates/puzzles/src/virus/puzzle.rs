//! Virus as a [`Puzzle`].

use rectangles_base::{Result, Rng};

use super::options::{Layout, Options};
use super::position::Virus;
use super::solver;
use crate::budget::Budget;
use crate::puzzle::{Kind, Puzzle, Verdict};
use crate::reading::BoardText;

const LETTERS: &str = "123456789abcdefghijklmnopqrstuvw";
const DOES_NOT_TOUCH: &str = "That colour does not touch the virus.";

impl Puzzle for Virus {
    type Move = char;
    type Options = Options;

    const KIND: Kind = Kind::Virus;
    const PRESETS: &[(&str, &str)] = &[
        ("Virus 2: 20 × 16 hexagons", "20x16c7h35"),
        ("Small: 10 × 8 hexagons", "10x8c5h14"),
        ("Flood-It: 14 × 14", "14x14c6s25"),
        ("Flood-It from the centre", "19x19c6m26"),
    ];

    fn deal(options: Options, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let cells: Vec<u8> = (0..options.width * options.height).map(|_| rng.below(options.colours) as u8).collect();
        Self::new(options, &cells, LETTERS.chars().take(options.colours).collect())
    }

    fn read(source: &str, text: &str, options: Option<Options>) -> Result<Self> {
        let text = BoardText::parse_first(Self::KIND, source, text)?;
        let layout = options.map(|options| options.layout).or(text.layout());
        let mut virus = Self::from_text(&text, layout.unwrap_or(Layout::Hex))?;
        if let Some(options) = options {
            virus.options.move_limit = options.move_limit;
        }
        Ok(virus)
    }

    fn rows(&self) -> Vec<String> {
        let letter = |&cluster: &usize| self.letters[self.clusters.colours[cluster]];
        self.clusters.of_cell.chunks(self.options.width).map(|row| row.iter().map(letter).collect()).collect()
    }

    fn options(&self) -> Options {
        self.options
    }

    fn after(&self, letter: char) -> Result<Self, String> {
        let colour = self.letters.iter().position(|known| known.eq_ignore_ascii_case(&letter)).ok_or(DOES_NOT_TOUCH)?;
        let next = self.recoloured(colour);
        if next.absorbed == self.absorbed {
            return Err(DOES_NOT_TOUCH.to_owned());
        }
        if self.moves_left() == 0 {
            return Err("There are no moves left.".to_owned());
        }
        Ok(next)
    }

    fn is_won(&self) -> bool {
        self.is_all_absorbed()
    }

    fn is_stuck(&self) -> bool {
        !self.is_won() && self.moves_left() == 0
    }

    fn solve(&self, budget: &Budget) -> Verdict<char> {
        solver::solve_within_limit(self, budget)
    }
}
