//! The arguments that several puzzles' commands share.

use std::path::Path;

use rayon::{ThreadPool, ThreadPoolBuilder};
use rectangles_base::{Error, Result};
use rectangles_core::{Size, fresh_seed};
use rectangles_puzzles::{BoardText, Boards, Kind, read_board_file};

use super::reading::noted;
use crate::cli::args::within;
use crate::shipped::puzzle_example;

/// For commands that work through many random boards.
#[derive(clap::Args)]
pub struct BatchArgs {
    /// The number that the boards are made from. The same seed gives the same boards [default: one is picked and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many boards to work on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = within(1..=1024_usize))]
    jobs: Option<usize>,
}

impl BatchArgs {
    /// Without `--seed`, each call picks another.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    pub fn thread_pool(&self) -> Result<ThreadPool> {
        // To rayon, 0 means one thread a core.
        let builder = ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0));
        builder.build().map_err(|error| Error::Failed(format!("cannot start threads: {error}")))
    }
}

pub fn parse_seconds(text: &str) -> Result<f64, String> {
    within(0.0..=1e9)(text)
}

/// The text of a board file, or of the built-in example of that name.
pub fn read_file(file: &Path) -> Result<String> {
    read_board_file(file, puzzle_example)
}

pub fn read_board_texts(kind: Kind, file: &Path, size: Option<Size>, json: bool) -> Result<Boards<BoardText>> {
    let size = size.map(|size| (size.width as usize, size.height as usize));
    let texts = BoardText::parse_all(kind, &file.display().to_string(), &read_file(file)?, size)?;
    Ok(noted(file, texts, json))
}
