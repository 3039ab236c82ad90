//! `rectangles peg graph`

use std::io::{self, Write};
use std::path::PathBuf;

use rectangles_base::{Error, Result, plural};
use rectangles_puzzles::Budget;
use rectangles_puzzles::peg::{Format, Graph, MAX_DRAWN_NODES, MAX_NODES, Peg, Scope, WinningPositions};

use super::peg_args::{BoardArgs, parse_numbers};
use super::print::counted;
use super::reading::Reading;
use crate::cli::output;
use crate::outputs::{Kind, Outputs};

const SECONDS_FOR_WINNING_PATHS: f64 = 30.0;
const HOW_TO_SHRINK: &str = "crop it with --min-pegs, use --merge, or count it with `rectangles peg count`";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs,
    /// A .dot, .svg or .json file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// What to write [default: by the file's ending, or else dot]
    #[arg(long, ignore_case = true, value_parser = Format::NAMES)]
    format: Option<String>,
    /// Make one node of symmetric positions
    #[arg(long)]
    merge: bool,
    /// Crop to positions with at least this many pegs
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_pegs: usize,
    /// Crop to positions with at most this many pegs
    #[arg(long, value_name = "N", default_value_t = 64)]
    max_pegs: usize,
    /// Add empty holes round the board, and light its own graph within the larger one
    #[arg(long, value_name = "LEFT,TOP,RIGHT,BOTTOM", value_parser = parse_numbers::<4>)]
    margin: Option<[i32; 4]>,
}

pub fn run(args: &Args, json: bool) -> Result<()> {
    let boards = args.boards.read(false)?.boards;
    let format = choose_format(args, json);
    if format == Format::Svg && boards.len() > 1 {
        let found = plural(boards.len(), "board");
        return Err(Error::Input(format!("an SVG holds one graph, but the file has {found}")));
    }
    if args.min_pegs > args.max_pegs {
        return Err(Error::Input("--min-pegs is more than --max-pegs".to_owned()));
    }

    let file = Outputs::reading(&args.boards.file).optional(&args.out, Kind::Graph(format))?;

    // Graphs are large, so each is built only when it is to be written. One that is refused has to abandon the file
    // like a failed write, but keeps its own message.
    let mut refusal = None;
    let mut write_graphs = |out: &mut dyn Write| {
        for board in counted(&boards) {
            match build_graph(board, args, format) {
                Ok(graph) => graph.write(format, out)?,
                Err(error) => {
                    refusal = Some(error);
                    return Err(io::ErrorKind::Other.into());
                }
            }
            out.flush()?;
            // Standard output may be the graph.
            if !json {
                output::note(Reading::of_peg(board));
            }
        }
        Ok(())
    };
    let written = match file {
        Some(file) => file.write(write_graphs),
        None => write_graphs(&mut output::stream()).map_err(Error::from),
    };
    refusal.map_or(written, Err)
}

fn choose_format(args: &Args, json: bool) -> Format {
    let by_flag = args.format.as_deref().and_then(Format::named);
    let by_ending = args.out.as_deref().and_then(Format::of_file);
    let default = if json { Format::Json } else { Format::Dot };
    by_flag.or(by_ending).unwrap_or(default)
}

fn build_graph(board: &Peg, args: &Args, format: Format) -> Result<Graph> {
    let board = match args.margin {
        Some(margin) => board.drawing().embedded(margin).map_err(Error::Input)?,
        None => board.clone(),
    };
    let scope = Scope { merged: args.merge, pegs: args.min_pegs..=args.max_pegs, max_nodes: MAX_NODES };
    let mut graph = Graph::new(&board, &scope);

    if graph.is_cut_short {
        let limit = plural(MAX_NODES, "node");
        return Err(Error::Input(format!("the graph is past the memory limit of {limit}: {HOW_TO_SHRINK}")));
    }
    if format == Format::Svg && graph.shown().len() > MAX_DRAWN_NODES {
        let nodes = plural(graph.shown().len(), "node");
        return Err(Error::Input(format!(
            "{nodes} are past the limit of {MAX_DRAWN_NODES} for an SVG: {HOW_TO_SHRINK}"
        )));
    }

    match WinningPositions::find(&board, &Budget::seconds(SECONDS_FOR_WINNING_PATHS)) {
        Ok(winning) => graph.mark_winning(&winning),
        Err(limit) => output::warn(format!("winning paths are not lit: the search for them is {limit}")),
    }
    Ok(graph)
}
