//! `rectangles peg`

use std::path::PathBuf;

use rectangles_base::Result;
use rectangles_puzzles::peg::Peg;
use rectangles_puzzles::{Boards, Budget, Puzzle};

use super::args::parse_seconds;
use super::peg_args::BoardArgs;
use super::print::{counted, print_verdict};
use super::reading::Reading;
use super::{peg_count, peg_graph, peg_studies};
use crate::cli::args::within;

/// Peg solitaire: solve boards, count their positions, and draw their multiway graphs
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  rectangles watch peg
  rectangles peg solve french
  rectangles peg count english
  rectangles peg graph triangle4 --merge --out graph.svg
  rectangles peg census --gaps 1
  rectangles peg embed")]
pub enum Command {
    /// Find a solution of each board, or prove that it has none
    #[command(after_help = "Example:\n  rectangles peg solve french --empty 3,1")]
    Solve {
        #[command(flatten)]
        boards: BoardArgs,
        /// The time for each board
        #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = parse_seconds)]
        seconds: f64,
    },
    /// Count the positions that each board leads to, and its solutions
    #[command(after_help = "Example:\n  rectangles peg count english --winning")]
    Count(peg_count::Args),
    /// Write a board's multiway graph
    #[command(after_help = "Example:\n  rectangles peg graph triangle4 --merge --out graph.svg")]
    Graph(peg_graph::Args),
    /// List every 3 × 3 position, with the size of its graph
    #[command(after_help = "Example:\n  rectangles peg census --gaps 1 --list")]
    Census {
        /// Cells that have no hole
        #[arg(long, value_name = "N", default_value_t = 0, value_parser = within(0..=8_usize))]
        gaps: usize,
        /// Print the positions, as a board file
        #[arg(long)]
        list: bool,
    },
    /// Set boards in each corner of one that is a size larger, and in the centre of one that is two sizes larger
    #[command(after_help = "Example:\n  rectangles peg embed")]
    Embed {
        /// The boards [default: every 3 × 3 position]
        file: Option<PathBuf>,
    },
}

pub fn run(command: Command, json: bool) -> Result<()> {
    match command {
        Command::Solve { boards, seconds } => solve(boards.read(json)?, seconds, json),
        Command::Count(args) => peg_count::run(&args, json),
        Command::Graph(args) => peg_graph::run(&args, json),
        Command::Census { gaps, list } => peg_studies::census(gaps, list, json),
        Command::Embed { file } => peg_studies::embed(file, json),
    }
}

fn solve(Boards { boards, notes }: Boards<Peg>, seconds: f64, json: bool) -> Result<()> {
    for board in counted(boards) {
        let verdict = board.solve(&Budget::seconds(seconds));
        let proof = if board.is_ruled_out_by_class() { "position class" } else { "search" };
        print_verdict(
            &Reading::of_peg(&board).with_notes(&notes),
            &verdict,
            |jump| [jump.from, jump.to],
            Some(proof),
            json,
        )?;
    }
    Ok(())
}
