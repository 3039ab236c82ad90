//! `rectangles virus`

use std::collections::BTreeMap;
use std::path::PathBuf;

use rectangles_base::{Activity, Result, plural, printable};
use rectangles_core::Size;
use rectangles_puzzles::virus::{self, DEFAULT_BEAM_WIDTH, Heuristic, METRICS, Solution, Virus, mean_moves};
use rectangles_puzzles::{BoardText, Boards, Kind};
use serde_json::json;

use super::args::{parse_seconds, read_board_texts};
use super::print::{counted, print_deals};
use super::reading::Reading;
use super::virus_args::{BoardArgs, DEFAULT_SECONDS, GridArgs, Solver, solver_names};
use super::virus_compare;
use crate::cli::args::within;
use crate::cli::output;

/// Virus 2 and Flood-It: solve boards, and compare players
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  rectangles watch virus
  rectangles virus solve virus-hexagons
  rectangles virus solve boards.txt --grid square --size 14x14 --solver optimal
  rectangles virus compare")]
pub enum Command {
    /// Solve each board in a file
    #[command(after_help = "Example:\n  rectangles virus solve virus-flood-it --solver optimal")]
    Solve(SolveArgs),
    /// Print new boards
    #[command(after_help = "Example:\n  rectangles virus deal --count 10 > boards.txt")]
    Deal(BoardArgs),
    /// Play the same random boards with several players: the article's table and histogram
    #[command(after_help = "Example:\n  rectangles virus compare --solver neighbours-3,blend,beam")]
    Compare(virus_compare::Args),
    /// Find weights for the blend by simulated annealing, and check them on fresh boards
    #[command(after_help = "Example:\n  rectangles virus anneal --seed 1")]
    Anneal {
        /// How many changes of the weights to try
        #[arg(long, value_name = "N", default_value_t = 400, value_parser = within(1..=1_000_000_usize))]
        steps: usize,
        #[command(flatten)]
        boards: BoardArgs,
    },
}

#[derive(clap::Args)]
pub struct SolveArgs {
    /// A character or a number for each cell, with blank lines between boards; or IDs of Tatham's Flood
    file: PathBuf,
    #[command(flatten)]
    grid: GridArgs,
    /// Take cells in order, whatever the line breaks
    #[arg(long, value_name = "WxH", value_parser = Size::of_any_sides)]
    size: Option<Size>,
    /// The player that chooses the moves
    #[arg(long, default_value = "beam", ignore_case = true, value_parser = solver_names())]
    solver: String,
    /// How many positions the beam keeps
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BEAM_WIDTH, value_parser = within(1..=1_000_000_usize))]
    width: usize,
    /// The time for each board
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SECONDS, value_parser = parse_seconds)]
    seconds: f64,
}

pub fn run(command: Command, json: bool) -> Result<()> {
    match command {
        Command::Solve(args) => solve(&args, json),
        Command::Deal(boards) => {
            let count = boards.count.unwrap_or(1) as u64;
            print_deals::<Virus>(boards.options()?, boards.batch.seed(), count, json)
        }
        Command::Compare(args) => virus_compare::run(&args, json),
        Command::Anneal { steps, boards } => anneal(steps, &boards, json),
    }
}

fn solve(args: &SolveArgs, json: bool) -> Result<()> {
    let Boards { boards: texts, notes } = read_board_texts(Kind::Virus, &args.file, args.size, json)?;
    let board_of = |text: &BoardText| Virus::from_text(text, args.grid.layout(text.layout())?);
    // All are checked before any result is printed, but not kept: a board is many times the size of its text.
    for text in &texts {
        board_of(text)?;
    }

    let solver = Solver::named(&args.solver, args.width);
    for text in counted(&texts) {
        let board = board_of(text)?;
        let reading = Reading::of_virus(&board, text.names()).with_notes(&notes);
        let Solution { moves, optimal } = solver.solve(&board, args.seconds, 0);
        let letters = String::from_iter(&moves);
        if json {
            reading.print_with(json!({"moves": letters, "optimal": optimal}))?;
        } else {
            reading.say()?;
            let remark = if optimal { ", the fewest possible" } else { "" };
            output::say(format!("{}{remark}: {}", plural(moves.len(), "move"), printable(&letters)))?;
        }
    }
    Ok(())
}

fn anneal(steps: usize, args: &BoardArgs, json: bool) -> Result<()> {
    let seed = args.batch.seed();
    let pool = args.batch.thread_pool()?;

    let training = args.deal(seed, "training")?;
    let activity = Activity::counting("steps", 0, steps as u64);
    let blend = pool.install(|| virus::anneal(&training, steps, seed, || activity.advance(1)));
    drop(activity);

    let fresh = args.deal(seed, "fresh")?;
    let blend_mean = pool.install(|| mean_moves(blend, &fresh));
    let baseline_mean = pool.install(|| mean_moves(Heuristic::NEIGHBOURS_3, &fresh));

    let weights = METRICS.into_iter().zip(blend.weights);
    if json {
        return output::json(&json!({
            "weights": weights.collect::<BTreeMap<_, _>>(),
            "fresh_mean": blend_mean,
            "fresh_mean_of_neighbours_3": baseline_mean,
            "seed": seed,
        }));
    }
    let rows = weights.map(|(metric, weight)| vec![metric.to_owned(), format!("{weight:.2}")]);
    output::say(output::table(["Metric", "Weight>"], rows))?;
    output::say(format!(
        "\nOn {}: {blend_mean:.2} moves, against {baseline_mean:.2} for neighbours-3. Seed {seed}.",
        plural(fresh.len(), "fresh board")
    ))
}
