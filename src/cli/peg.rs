//! `rectangles peg`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use indicatif::HumanCount;
use serde_json::json;

use super::args::{seconds, within};
use super::{Context, output, peg_studies};
use crate::puzzles::peg::{Drawing, Format, Graph, Jump, Layer, MOST_DRAWN, MOST_NODES, Options, Peg, Scope, Winning};
use crate::puzzles::{Budget, Puzzle, Sheet};
use rectangles_base::{Error, Result, plural, write_whole};
use rectangles_core::Pos;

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
        #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = seconds)]
        seconds: f64,
    },
    /// Count the positions that each board leads to, and its solutions
    #[command(after_help = "Example:\n  rectangles peg count english --winning")]
    Count {
        #[command(flatten)]
        boards: BoardArgs,
        /// Count only the positions that can be won, which is far quicker
        #[arg(long)]
        winning: bool,
        /// The time for each board [default: no limit]
        #[arg(long, value_name = "S", value_parser = seconds)]
        seconds: Option<f64>,
    },
    /// Write a board's multiway graph
    #[command(after_help = "Example:\n  rectangles peg graph triangle4 --merge --out graph.svg")]
    Graph {
        #[command(flatten)]
        boards: BoardArgs,
        #[command(flatten)]
        graph: GraphArgs,
    },
    /// Every 3 × 3 position and its graph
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

#[derive(clap::Args)]
pub struct BoardArgs {
    /// A file, with o for a peg, . for an empty hole, and - or a space for no hole; or english, french, square6, diamond5,
    /// triangle5, hexagon4 or another size
    file: PathBuf,
    /// Six directions. Leave a space between holes, and set each row off by one column
    #[arg(long)]
    triangular: bool,
    /// Start with only this hole empty
    #[arg(long, value_name = "X,Y", value_parser = hole)]
    empty: Option<Pos>,
    /// The hole for the last peg, or `any`
    #[arg(long, value_name = "X,Y", value_parser = finish)]
    finish: Option<Finish>,
}

#[derive(clap::Args)]
pub struct GraphArgs {
    /// A .dot, .svg or .json file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: by the file's ending, or else dot]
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
    #[arg(long, value_name = "LEFT,TOP,RIGHT,BOTTOM", value_parser = numbers::<4>)]
    margin: Option<[i32; 4]>,
}

#[derive(Clone, Copy)]
struct Finish(Option<Pos>);

fn numbers<const N: usize>(text: &str) -> Result<[i32; N], String> {
    let numbers: Vec<i32> = text.split(',').map(within(0..=255)).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| format!("expected {N} numbers with commas between them"))
}

fn hole(text: &str) -> Result<Pos, String> {
    numbers(text).map(|[x, y]| Pos::new(x, y))
}

fn finish(text: &str) -> Result<Finish, String> {
    if text.eq_ignore_ascii_case("any") { Ok(Finish(None)) } else { hole(text).map(|pos| Finish(Some(pos))) }
}

impl BoardArgs {
    fn read(&self) -> Result<Vec<Peg>> {
        let name = self.file.display().to_string();
        let preset = name.to_lowercase().parse::<Options>().ok().filter(|_| !self.file.exists());
        let text =
            preset.map_or_else(|| Sheet::text_of(&self.file), |options| Ok(Peg::deal(options, 0).rows().join("\n")))?;
        let boards = Peg::read_all(&name, &text, |mut drawing: Drawing| {
            drawing.triangular |= self.triangular;
            drawing.finish = self
                .finish
                .map_or(drawing.finish.filter(|_| preset.is_none() || self.empty.is_none()), |finish| finish.0);
            drawing
                .holes
                .iter_mut()
                .for_each(|(pos, has_peg)| *has_peg = self.empty.map_or(*has_peg, |empty| empty != *pos));
            drawing
        })?;
        match self.empty.filter(|&pos| boards.iter().any(|board| board.shape.hole_at(pos).is_none())) {
            Some(pos) => Err(Error::in_file(&self.file, format!("--empty {},{} is not a hole", pos.x, pos.y))),
            None => Ok(boards),
        }
    }
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Solve { boards, seconds } => boards.read()?.iter().try_for_each(|board| {
            let reason = if board.possible_finishes() == 0 { "position class" } else { "search" };
            output::verdict(
                &board.solve(&Budget::seconds(seconds)),
                |&Jump(from, to)| [from, to],
                Some(reason),
                context.json,
            )
        }),
        Command::Count { boards, winning, seconds } => boards
            .read()?
            .iter()
            .try_for_each(|board| count(board, winning, &Budget::seconds(seconds.unwrap_or(f64::MAX)), context.json)),
        Command::Graph { boards, graph } => write_graph(&boards.read()?, &graph, context.json),
        Command::Census { gaps, list } => peg_studies::census(gaps, list, context.json),
        Command::Embed { file } => {
            let boards =
                file.map(|file| BoardArgs { file, triangular: false, empty: None, finish: None }.read()).transpose()?;
            peg_studies::embed(boards, context.json)
        }
    }
}

fn count(board: &Peg, only_winning: bool, budget: &Budget, json: bool) -> Result<()> {
    let mut layers = Vec::new();
    if !only_winning {
        board.count_layers(budget, |layer| layers.push(layer)).map_err(|lack| {
            let reached = layers.last().map_or(board.count(), |layer| layer.pegs);
            Error::Failed(format!(
                "the graph is {lack} below {}; --winning counts a smaller part of it",
                plural(reached, "peg")
            ))
        })?;
    }
    let too_large = |lack| {
        Error::Failed(format!("the search for winning positions is {lack}; `rectangles peg solve` finds one solution"))
    };
    let winning = Winning::find(board, None, budget).map_err(too_large)?;
    let (won, ways) = (board.count_winning(&winning, budget).map_err(too_large)?, winning.ways(board));
    if ways.solutions == u128::MAX {
        return Err(Error::Failed("the number of solutions is past the limit of 128 bits".to_owned()));
    }
    let total = |layers: &[Layer]| {
        layers.iter().fold([0, 0], |[positions, classes], layer| [positions + layer.positions, classes + layer.classes])
    };
    let fewest = (!winning.is_empty()).then_some(ways.fewest_moves);
    if json {
        let mut result = json!({
            "solutions": ways.solutions.to_string(), "fewest_moves": fewest,
            "winning_positions": total(&won)[0], "winning_classes": total(&won)[1], "winning_layers": won,
        });
        if !only_winning {
            (result["positions"], result["classes"], result["layers"]) =
                (total(&layers)[0].into(), total(&layers)[1].into(), json!(layers));
        }
        return output::json(&result);
    }
    let columns = [&layers, &won].into_iter().skip(only_winning.into());
    let row =
        |label: String, pick: &dyn Fn(&[Layer]) -> [usize; 2]| {
            Vec::from_iter([label].into_iter().chain(
                columns.clone().flat_map(|layers| pick(layers)).map(|count| HumanCount(count as u64).to_string()),
            ))
        };
    let rows = (0..layers.len().max(won.len())).map(|jumps| {
        row((board.count() - jumps).to_string(), &|layers| total(layers.get(jumps..=jumps).unwrap_or_default()))
    });
    let headings = ["Positions>", "Classes>", "Winning positions>", "Winning classes>"]
        .into_iter()
        .skip(2 * usize::from(only_winning));
    output::say(output::table(["Pegs>"].into_iter().chain(headings), rows.chain([row("All".to_owned(), &total)])))?;
    output::say(match fewest {
        Some(moves) => format!(
            "\nSolutions: {}. The shortest has {}, with a chain of jumps as one.\n",
            ways.solutions,
            plural(moves, "move")
        ),
        None => "\nThere is no solution.\n".to_owned(),
    })
}

fn write_graph(boards: &[Peg], args: &GraphArgs, json: bool) -> Result<()> {
    let by_ending = args.out.as_deref().and_then(Format::of_file);
    let format = args.format.as_deref().and_then(Format::named).or(by_ending).unwrap_or(if json {
        Format::Json
    } else {
        Format::Dot
    });
    if format == Format::Svg && boards.len() > 1 {
        return Err(Error::Input(format!(
            "an SVG holds one graph, but the file has {}",
            plural(boards.len(), "board")
        )));
    } else if args.min_pegs > args.max_pegs {
        return Err(Error::Input("--min-pegs is more than --max-pegs".to_owned()));
    }
    let graph_of = |board: &Peg| {
        let board =
            args.margin.map_or(Ok(board.clone()), |margin| board.drawing().embedded(margin)).map_err(Error::Input)?;
        let scope = Scope { merged: args.merge, pegs: args.min_pegs..=args.max_pegs, most_nodes: MOST_NODES };
        let mut graph = Graph::new(&board, &scope);
        let advice = "crop it with --min-pegs, use --merge, or count it with `rectangles peg count`";
        if graph.is_cut_short {
            return Err(Error::Input(format!(
                "the graph is past the memory limit of {}: {advice}",
                plural(MOST_NODES, "node")
            )));
        } else if format == Format::Svg && graph.shown().len() > MOST_DRAWN {
            return Err(Error::Input(format!(
                "{} are past the limit of {MOST_DRAWN} for an SVG: {advice}",
                plural(graph.shown().len(), "node")
            )));
        }
        match Winning::find(&board, None, &Budget::seconds(30.0)) {
            Ok(winning) => graph.light(&winning),
            Err(lack) => output::warn(format!("winning paths are not lit: the search for them is {lack}")),
        }
        Ok(graph)
    };
    let mut failure = None;
    let mut write_all = |out: &mut dyn Write| {
        boards.iter().try_for_each(|board| {
            graph_of(board).map_err(|error| std::io::Error::other(failure.insert(error).clone()))?.write(format, out)
        })?;
        out.flush()
    };
    let written = match &args.out {
        Some(path) => write_whole(path, write_all),
        None => write_all(&mut BufWriter::new(std::io::stdout().lock())).map_err(Error::from),
    };
    failure.map_or(written, Err)
}
