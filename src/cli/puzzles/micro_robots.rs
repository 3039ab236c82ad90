//! `rectangles micro-robots`

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rectangles_base::{Activity, Error, Result, plural, with_commas};
use rectangles_core::derive_seed;
use rectangles_puzzles::Boards;
use rectangles_puzzles::micro::{ARRANGEMENTS, Analysis, Board, Catalogue, Flaw, Links, Square, Statistics};
use rectangles_ratings::Share;
use serde_json::json;

use super::args::BatchArgs;
use super::micro_args::{parse_size, read_boards};
use super::micro_generate;
use super::print::{counted, labelled_row};
use super::reading::{Reading, noted};
use crate::cli::args::within;
use crate::cli::output;
use crate::outputs::{Kind, Outputs};

const MILLION: usize = 1_000_000;

/// Micro Robots: find paths, and validate, generate, analyse and print boards
#[derive(clap::Subcommand)]
#[command(after_help = "\
A FILE has rows of squares such as P5. `side1` and `side2` are the published boards.

Examples:
  rectangles watch micro-robots
  rectangles micro-robots solve side1 P5 B1
  rectangles micro-robots generate --difficulty 3.8 > mine.txt
  rectangles micro-robots analyse side1 mine.txt
  rectangles micro-robots svg mine.txt --out tiles.svg
  rectangles micro-robots count --size 4")]
pub enum Command {
    /// Find a shortest path on each board
    #[command(after_help = "Example:\n  rectangles micro-robots solve side1 P5 B1")]
    Solve {
        /// A file with rows of squares such as P5, or micro-robots-side1 or micro-robots-side2
        file: PathBuf,
        /// The square to start on, such as P5
        from: Square,
        /// The square to reach
        to: Square,
    },
    /// Check that each board is connected in all 6,144 arrangements
    #[command(after_help = "Example:\n  rectangles micro-robots validate side2")]
    Validate {
        /// A file with rows of squares such as P5, or micro-robots-side1 or micro-robots-side2
        file: PathBuf,
    },
    /// Print new valid boards, no two of which have the same tiles
    #[command(after_help = "Example:\n  rectangles micro-robots generate --size 4 --count 10 > boards.txt")]
    Generate(micro_generate::Args),
    /// Compare boards by their links and their shortest paths, over all arrangements of their tiles
    #[command(alias = "analyze")]
    #[command(after_help = "Example:\n  rectangles micro-robots analyse side1 side2")]
    Analyse {
        /// Files with rows of squares such as P5
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Draw the tiles of a file's first board, for printing
    #[command(after_help = "Example:\n  rectangles micro-robots svg side1 --out tiles.svg")]
    Svg {
        /// A file with rows of squares such as P5, or micro-robots-side1 or micro-robots-side2
        file: PathBuf,
        /// The file to write [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Count the valid boards of a size, exactly up to 4 × 4, and sample their share
    #[command(after_help = "Example:\n  rectangles micro-robots count --size 4")]
    Count {
        /// The squares along a side
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = parse_size)]
        size: usize,
        /// Millions of random boards
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = within(1..=100_000_usize))]
        millions: usize,
        #[command(flatten)]
        batch: BatchArgs,
    },
}

pub fn run(command: Command, json: bool) -> Result<()> {
    match command {
        Command::Solve { file, from, to } => solve(&file, from, to, json),
        Command::Validate { file } => validate(&file, json),
        Command::Generate(args) => micro_generate::run(&args, json),
        Command::Analyse { files } => analyse(&files, json),
        Command::Svg { file, out } => write_svg(&file, &out),
        Command::Count { size, millions, batch } => count(size, millions, &batch, json),
    }
}

fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

fn solve(file: &Path, from: Square, to: Square, json: bool) -> Result<()> {
    let Boards { boards, notes } = noted(file, read_boards(file)?, json);
    for board in boards {
        if let Some(absent) = [from, to].into_iter().find(|end| !board.cells().contains(end)) {
            return Err(Error::in_file(file, format!("a {0} × {0} board has no square {absent}", board.size())));
        }

        let path = Links::new(&board).shortest_path(from, to).map(|path| names(&path));
        let reading = Reading::of_micro_robots(board.size()).with_notes(&notes);
        if json {
            reading.print_with(json!({"path": path}))?;
            continue;
        }
        reading.say()?;
        if let Some(path) = path {
            output::say(format!("{}: {}", plural(path.len() - 1, "move"), path.join(" ")))?;
        } else {
            output::say(format!("There is no path from {from} to {to}."))?;
        }
    }
    Ok(())
}

fn validate(file: &Path, json: bool) -> Result<()> {
    let Boards { boards, notes } = noted(file, read_boards(file)?, json);
    for board in counted(boards) {
        let connected = board.connected_arrangements();
        let flaw = board.flaw();
        let reading = Reading::of_micro_robots(board.size()).with_notes(&notes);
        if json {
            let failing = flaw.map(|Flaw { arrangement, board, cut_off }| {
                json!({"arrangement": arrangement.to_string(), "board": board.names(), "cut_off": names(&cut_off)})
            });
            reading.print_with(json!({"valid": failing.is_none(), "connected": connected, "failing": failing}))?;
            continue;
        }
        reading.say()?;
        if let Some(flaw) = flaw {
            print_flaw(&flaw, connected)?;
        } else {
            output::say("Valid: all 6,144 arrangements are connected.")?;
        }
    }
    Ok(())
}

fn print_flaw(Flaw { arrangement, board, cut_off }: &Flaw, connected: usize) -> Result<()> {
    let cell = |square: &Square| if cut_off.contains(square) { format!("[{square}]") } else { format!(" {square} ") };
    let rows: Vec<String> = board.cells().chunks(board.size()).map(|row| row.iter().map(cell).collect()).collect();
    output::say(format!(
        "Not valid: {} of 6,144 arrangements are connected. Laid as {arrangement}, it cuts off {}:\n{}\n",
        with_commas(connected as u64),
        names(cut_off).join(" "),
        rows.join("\n")
    ))
}

fn analyse(files: &[PathBuf], json: bool) -> Result<()> {
    let mut headings = vec![String::new()];
    let mut analyses = Vec::new();
    let mut sizes = Vec::new();
    let mut readings = Vec::new();
    for file in files {
        let Boards { boards, notes } = noted(file, read_boards(file)?, json);
        for (number, board) in (1..).zip(counted(&boards)) {
            let suffix = if boards.len() > 1 { format!(" #{number}") } else { String::new() };
            headings.push(format!("{}{suffix}>", file.display()));
            analyses.push(board.analysis());
            sizes.push(format!("{0} × {0}", board.size()));
            readings.push(Reading::of_micro_robots(board.size()).with_notes(&notes));
        }
    }

    if json {
        for (analysis, reading) in analyses.iter().zip(&readings) {
            reading.print_with(json!(analysis))?;
        }
        return Ok(());
    }
    let mut rows = vec![labelled_row("Size", sizes)];
    rows.extend(analysis_rows(&analyses));
    output::say(output::table(headings, rows))?;
    output::say("\nThe mean and the standard deviation over all 6,144 arrangements.")
}

/// With a column for each analysis.
fn analysis_rows(analyses: &[Analysis]) -> Vec<Vec<String>> {
    let row = |label: &str, cell: &dyn Fn(&Analysis) -> String| labelled_row(label, analyses.iter().map(cell));
    let shown = |statistics: Statistics| format!("{:.2} ± {:.2}", statistics.mean, statistics.deviation);

    let mut rows = Vec::new();
    let degrees = analyses.iter().map(|analysis| analysis.links.len()).max().unwrap_or(0);
    for degree in 0..degrees {
        let label = format!("Squares with {}", plural(degree, "link"));
        rows.push(row(&label, &|analysis| shown(analysis.links.get(degree).copied().unwrap_or_default())));
    }
    rows.extend([
        row("Mean degree", &|analysis| shown(analysis.degree)),
        row("Mean shortest path", &|analysis| shown(analysis.mean_path)),
        row("Diameter", &|analysis| shown(analysis.diameter)),
        row("Diameter's range", &|analysis| format!("{} to {}", analysis.diameter.min, analysis.diameter.max)),
        row("Connected arrangements", &|analysis| analysis.connected.to_string()),
    ]);
    rows
}

fn write_svg(file: &Path, out: &Option<PathBuf>) -> Result<()> {
    let out = Outputs::reading(file).optional(out, Kind::Svg)?;
    let svg = read_boards(file)?.into_first(&file.display().to_string()).to_svg();
    match out {
        Some(file) => file.write(|out| out.write_all(svg.as_bytes())),
        None => output::say(svg),
    }
}

fn count(size: usize, millions: usize, batch: &BatchArgs, json: bool) -> Result<()> {
    let seed = batch.seed();
    let pool = batch.thread_pool()?;

    let activity = Activity::counting("million boards", 0, millions as u64);
    let valid_in_a_million = |index: usize| {
        let shuffles = Board::shuffles(size, derive_seed(seed, "sample", index as u64));
        let valid = shuffles.take(MILLION).filter(Board::is_valid).count();
        activity.advance(1);
        valid
    };
    let valid_in_sample = pool.install(|| (0..millions).into_par_iter().with_max_len(1).map(valid_in_a_million).sum());
    let sampled = Share::new(valid_in_sample, millions * MILLION);
    drop(activity);

    let tile_sets = match size {
        // All 24 orders are one set of tiles.
        2 => Some(usize::from(Board::sorted(2).is_valid())),
        4 => Some(pool.install(Catalogue::of_4_by_4).count()),
        _ => None,
    };
    let valid = tile_sets.map(|sets| sets as u64 * ARRANGEMENTS as u64);
    let all_boards: f64 = (1..=size * size).map(|factor| factor as f64).product();

    if json {
        let share = valid.map(|valid| valid as f64 / all_boards);
        return output::json(&json!({
            "size": size, "valid": valid, "tile_sets": tile_sets, "share": share, "sampled": sampled, "seed": seed,
        }));
    }
    if let (Some(valid), Some(tile_sets)) = (valid, tile_sets) {
        let percent = 100.0 * valid as f64 / all_boards;
        let boards = plural(valid, "valid board");
        output::say(format!(
            "Exactly: {boards}, or {percent:.5}% of all, from {} of tiles.",
            plural(tile_sets, "set")
        ))?;
    }
    let sample = plural(millions * MILLION, "random board");
    output::say(format!("Sampled: {sampled} of {sample} are valid, with a 95% interval. Seed {seed}."))
}
