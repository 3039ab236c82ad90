//! How the Virus commands are given their boards and solvers.

use clap::builder::PossibleValuesParser;
use rectangles_base::{Error, Result};
use rectangles_core::{Size, derive_seed};
use rectangles_puzzles::virus::{Heuristic, Layout, Options, Solution, Virus};
use rectangles_puzzles::{Budget, Puzzle};

use super::args::BatchArgs;
use crate::cli::args::within;

pub const DEFAULT_SECONDS: f64 = 10.0;
const DEFAULT_BOARDS: usize = 500;

#[derive(clap::Args)]
pub struct GridArgs {
    /// Hexagons start at the bottom left, and squares at the top left [default: what a file says, or else hex]
    #[arg(long, ignore_case = true, value_parser = ["hex", "square"])]
    grid: Option<String>,
    /// Start in the middle of a square grid
    #[arg(long, alias = "center")]
    centre: bool,
}

impl GridArgs {
    /// The flags go before what a file says.
    pub fn layout(&self, of_file: Option<Layout>) -> Result<Layout> {
        let is_hex = match &self.grid {
            Some(grid) => grid.eq_ignore_ascii_case("hex"),
            None => of_file.is_none_or(|layout| layout == Layout::Hex),
        };
        match (is_hex, self.centre) {
            (true, true) => Err(Error::Input("--centre needs --grid square".to_owned())),
            (true, false) => Ok(Layout::Hex),
            (false, false) if of_file != Some(Layout::SquareFromCentre) => Ok(Layout::Square),
            (false, _) => Ok(Layout::SquareFromCentre),
        }
    }
}

#[derive(clap::Args)]
pub struct BoardArgs {
    #[command(flatten)]
    grid: GridArgs,
    /// The board's columns and rows
    #[arg(long, value_name = "WxH", default_value = "20x16", value_parser = Size::of_any_sides)]
    size: Size,
    /// How many colours there are
    #[arg(long, alias = "colors", value_name = "N", default_value_t = 7, value_parser = within(1..=1_000_usize))]
    colours: usize,
    /// How many boards [default: 500, or 1 to deal]
    #[arg(long, value_name = "N", value_parser = within(1..=20_000_usize))]
    pub count: Option<usize>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

impl BoardArgs {
    pub fn options(&self) -> Result<Options> {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        Options::with_usual_limit(width, height, self.colours, self.grid.layout(None)?).check().map_err(Error::Input)
    }

    /// Boards for different purposes differ, even from one seed.
    pub fn deal(&self, seed: u64, purpose: &str) -> Result<Vec<Virus>> {
        let options = self.options()?;
        let count = self.count.unwrap_or(DEFAULT_BOARDS) as u64;
        Ok((0..count).map(|number| Virus::deal(options, derive_seed(seed, purpose, number))).collect())
    }
}

pub fn solver_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Heuristic::NAMES.into_iter().chain(["beam", "optimal"]))
}

#[derive(Clone, Copy)]
pub enum Solver {
    Heuristic(Heuristic),
    Beam { width: usize },
    Optimal,
}

impl Solver {
    /// For one of [`solver_names`], in any letter case.
    pub fn named(name: &str, beam_width: usize) -> Self {
        match name.to_lowercase().as_str() {
            "optimal" => Self::Optimal,
            name => Heuristic::named(name).map_or(Self::Beam { width: beam_width }, Self::Heuristic),
        }
    }

    pub fn solve(self, virus: &Virus, seconds: f64, seed: u64) -> Solution {
        match self {
            Self::Heuristic(player) => Solution { moves: player.play(virus, seed), optimal: virus.is_won() },
            Self::Beam { width } => virus.beam(width, &Budget::seconds(seconds)),
            Self::Optimal => virus.optimal(&Budget::seconds(seconds)),
        }
    }
}
