//! `rectangles micro-robots`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{BatchArgs, within};
use super::{Context, micro_generate, output};
use crate::puzzles::Sheet;
use crate::puzzles::micro::{self, ARRANGEMENTS, Analysis, Board, Links, Resolver, Spread, Square, Tiles};
use rectangles_arena::tournament::{Share, in_parallel};
use rectangles_base::{Error, Result, plural, write_whole};
use rectangles_core::derive_seed;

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
    Solve { file: PathBuf, from: Square, to: Square },
    /// Check that each board is connected in all 6,144 arrangements
    #[command(after_help = "Example:\n  rectangles micro-robots validate side2")]
    Validate { file: PathBuf },
    /// Print new valid boards, no two of which have the same tiles
    #[command(after_help = "Example:\n  rectangles micro-robots generate --size 4 --count 10 > boards.txt")]
    Generate(micro_generate::Args),
    /// Set boards side by side: links, shortest paths and diameter, over all arrangements
    #[command(alias = "analyze")]
    #[command(after_help = "Example:\n  rectangles micro-robots analyse side1 side2")]
    Analyse {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Draw the tiles of a file's first board, for printing
    #[command(after_help = "Example:\n  rectangles micro-robots svg side1 --out tiles.svg")]
    Svg {
        file: PathBuf,
        /// [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Count the valid boards of a size, exactly up to 4 × 4, and sample their share
    #[command(after_help = "Example:\n  rectangles micro-robots count --size 4")]
    Count {
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = micro_generate::size)]
        size: usize,
        /// Millions of random boards
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = within(1..=100_000_usize))]
        millions: usize,
        #[command(flatten)]
        batch: BatchArgs,
    },
}

pub fn read(file: &Path) -> Result<Vec<Board>> {
    let name = file.display().to_string();
    match name.to_lowercase().parse() {
        Ok(tiles @ Tiles::Published(_)) if !file.exists() => Ok(vec![tiles.board(0)]),
        _ => Ok(micro::read_all(&name, &Sheet::text_of(file)?)?.into_iter().map(|written| written.board).collect()),
    }
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Solve { file, from, to } => read(&file)?.iter().try_for_each(|board| {
            if let Some(absent) = [from, to].into_iter().find(|end| !board.cells().contains(end)) {
                return Err(Error::in_file(&file, format!("a {0} × {0} board has no square {absent}", board.size())));
            }
            let path = Links::new(board)
                .shortest_path(from, to)
                .map(|path| Vec::from_iter(path.iter().map(Square::to_string)));
            match path {
                _ if context.json => output::json(&json!({"path": path})),
                Some(path) => output::say(format!("{}: {}", plural(path.len() - 1, "move"), path.join(" "))),
                None => output::say(format!("There is no path from {from} to {to}.")),
            }
        }),
        Command::Validate { file } => read(&file)?.iter().try_for_each(|board| validate(board, context.json)),
        Command::Generate(args) => micro_generate::run(args, context.json),
        Command::Analyse { files } => analyse(&files, context.json),
        Command::Svg { file, out } => {
            let svg = read(&file)?[0].svg();
            out.map_or_else(|| output::say(&svg), |path| write_whole(&path, |out| out.write_all(svg.as_bytes())))
        }
        Command::Count { size, millions, batch } => count(size, millions, &batch, context.json),
    }
}

fn validate(board: &Board, json: bool) -> Result<()> {
    let (connected, flaw) = (board.connected_arrangements(), board.flaw());
    let names = |squares: &[Square]| Vec::from_iter(squares.iter().map(Square::to_string));
    if json {
        let failing = flaw.map(|flaw| json!({"arrangement": flaw.arrangement.to_string(), "board": flaw.board.names(), "cut_off": names(&flaw.cut_off)}));
        return output::json(&json!({"valid": failing.is_none(), "connected": connected, "failing": failing}));
    }
    let Some(flaw) = flaw else { return output::say("Valid: all 6,144 arrangements are connected.") };
    let cell =
        |square: &Square| if flaw.cut_off.contains(square) { format!("[{square}]") } else { format!(" {square} ") };
    let rows =
        Vec::from_iter(flaw.board.cells().chunks(board.size()).map(|row| String::from_iter(row.iter().map(cell))));
    output::say(format!(
        "Not valid: {} of 6,144 arrangements are connected. Laid as {}, it cuts off {}:\n{}\n",
        indicatif::HumanCount(connected as u64),
        flaw.arrangement,
        names(&flaw.cut_off).join(" "),
        rows.join("\n")
    ))
}

fn analyse(files: &[PathBuf], json: bool) -> Result<()> {
    let mut columns: Vec<(String, Analysis)> = Vec::new();
    for file in files {
        let boards = read(file)?;
        let name = |number: usize| {
            if boards.len() > 1 { format!("{} #{number}", file.display()) } else { file.display().to_string() }
        };
        columns.extend((1..).zip(&boards).map(|(number, board)| (name(number), board.analysis())));
    }
    if json {
        return columns.iter().try_for_each(|(_, analysis)| output::json(analysis));
    }
    let row = |label: String, cell: &dyn Fn(&Analysis) -> String| {
        Vec::from_iter([label].into_iter().chain(columns.iter().map(|(_, analysis)| cell(analysis))))
    };
    let spread = |spread: &Spread| format!("{:.2} ± {:.2}", spread.mean, spread.deviation);
    let degrees = 0..columns.iter().map(|(_, analysis)| analysis.links.len()).max().unwrap_or(0);
    let rows = degrees
        .map(|links| {
            row(format!("Squares with {}", plural(links, "link")), &|each| {
                each.links.get(links).map_or("0.00 ± 0.00".to_owned(), spread)
            })
        })
        .chain([
            row("Mean degree".to_owned(), &|each| spread(&each.degree)),
            row("Mean shortest path".to_owned(), &|each| spread(&each.mean_path)),
            row("Diameter".to_owned(), &|each| spread(&each.diameter)),
            row("Diameter's range".to_owned(), &|each| format!("{} to {}", each.diameter.min, each.diameter.max)),
            row("Connected arrangements".to_owned(), &|each| each.connected.to_string()),
        ]);
    output::say(output::table(
        [String::new()].into_iter().chain(columns.iter().map(|(name, _)| format!("{name}>"))),
        rows,
    ))?;
    output::say("\nThe mean and the standard deviation over all 6,144 arrangements.")
}

fn count(size: usize, millions: usize, batch: &BatchArgs, json: bool) -> Result<()> {
    const MILLION: usize = 1_000_000;
    let (seed, orders) = (batch.seed(), (1..=size * size).map(|factor| factor as f64).product::<f64>());
    let sample = |index: usize| {
        Board::shuffles(size, derive_seed(seed, "sample", index as u64)).take(MILLION).filter(Board::is_valid).count()
    };
    let sampled = Share::new(in_parallel(millions, batch.jobs(), sample).iter().sum(), millions * MILLION);
    let sets = match size {
        // All 24 orders are one set of tiles.
        2 => Some(usize::from(Board::new(2, Square::all(2)).is_valid())),
        4 => Some(Resolver::of_4_by_4(batch.jobs()).count()),
        _ => None,
    };
    let valid = sets.map(|sets| sets as u64 * ARRANGEMENTS as u64);
    if json {
        let share = valid.map(|valid| valid as f64 / orders);
        return output::json(
            &json!({"size": size, "valid": valid, "tile_sets": sets, "share": share, "sampled": sampled, "seed": seed}),
        );
    }
    if let Some((valid, sets)) = valid.zip(sets) {
        output::say(format!(
            "Exactly: {}, or {:.5}% of all, from {} of tiles.",
            plural(valid, "valid board"),
            100.0 * valid as f64 / orders,
            plural(sets, "set")
        ))?;
    }
    output::say(format!(
        "Sampled: {sampled} of {} are valid, with a 95% interval. Seed {seed}.",
        plural(millions * MILLION, "random board")
    ))
}
