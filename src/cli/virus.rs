//! `rectangles virus`

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use serde_json::json;

use super::args::{BatchArgs, seconds, within};
use super::{Context, output, progress};
use crate::puzzles::virus::{Layout, METRICS, Options, Player, Solution, USUAL_WIDTH, Virus, anneal, mean_moves};
use crate::puzzles::{Budget, Puzzle, Sheet};
use rectangles_arena::tournament::{Mean, Samples, in_parallel};
use rectangles_base::{Error, Result, plural, printable};
use rectangles_core::Size;
use rectangles_core::derive_seed;

/// The article's mean for each of its players, in the order of their names.
const ARTICLE: [f64; 5] = [41.0, 37.6, 33.2, 27.8, 24.9];

fn solvers() -> PossibleValuesParser {
    PossibleValuesParser::new(Player::NAMES.into_iter().chain(["beam", "optimal"]))
}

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
    #[command(after_help = "Example:\n  rectangles virus solve virus-flood-it --grid square --solver optimal")]
    Solve {
        /// A character for each cell; blank lines part the boards
        file: PathBuf,
        #[command(flatten)]
        grid: GridArgs,
        /// Take cells in order, whatever the line breaks
        #[arg(long, value_name = "WxH", value_parser = Size::of_any_sides)]
        size: Option<Size>,
        #[arg(long, default_value = "beam", ignore_case = true, value_parser = solvers())]
        solver: String,
        /// How many positions the beam keeps
        #[arg(long, value_name = "N", default_value_t = USUAL_WIDTH, value_parser = within(1..=1_000_000_usize))]
        width: usize,
        /// The time for each board
        #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = seconds)]
        seconds: f64,
    },
    /// Print new boards
    #[command(after_help = "Example:\n  rectangles virus deal --count 10 > boards.txt")]
    Deal(BoardArgs),
    /// Play the same random boards with several players: the article's table and histogram
    #[command(after_help = "Example:\n  rectangles virus compare --solver neighbours-3,blend,beam")]
    Compare {
        #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = solvers(), default_value = "random,least-recent,neighbours,neighbours-2,neighbours-3,blend,beam")]
        solver: Vec<String>,
        #[command(flatten)]
        boards: BoardArgs,
    },
    /// Find weights for the blend by simulated annealing, and check them on fresh boards
    #[command(after_help = "Example:\n  rectangles virus anneal --seed 1")]
    Anneal {
        #[arg(long, value_name = "N", default_value_t = 400, value_parser = within(1..=1_000_000_usize))]
        steps: usize,
        #[command(flatten)]
        boards: BoardArgs,
    },
}

#[derive(clap::Args)]
pub struct GridArgs {
    /// Hexagons start at the bottom left, and squares at the top left
    #[arg(long, default_value = "hex", ignore_case = true, value_parser = ["hex", "square"])]
    grid: String,
    /// Start in the middle of a square grid
    #[arg(long, alias = "center")]
    centre: bool,
}

impl GridArgs {
    fn layout(&self) -> Result<Layout> {
        match (self.grid.eq_ignore_ascii_case("hex"), self.centre) {
            (true, true) => Err(Error::Input("--centre needs --grid square".to_owned())),
            (true, false) => Ok(Layout::Hex),
            (false, false) => Ok(Layout::Square),
            (false, true) => Ok(Layout::SquareFromCentre),
        }
    }
}

#[derive(clap::Args)]
pub struct BoardArgs {
    #[command(flatten)]
    grid: GridArgs,
    #[arg(long, value_name = "WxH", default_value = "20x16", value_parser = Size::of_any_sides)]
    size: Size,
    #[arg(long, alias = "colors", value_name = "N", default_value_t = 7, value_parser = within(1..=1_000_usize))]
    colours: usize,
    /// How many boards [default: 500, or 1 to deal]
    #[arg(long, value_name = "N", value_parser = within(1..=20_000_usize))]
    count: Option<usize>,
    #[command(flatten)]
    batch: BatchArgs,
}

impl BoardArgs {
    fn options(&self) -> Result<Options> {
        let options = Options::with_usual_limit(
            self.size.width as usize,
            self.size.height as usize,
            self.colours,
            self.grid.layout()?,
        );
        options.to_string().parse().map_err(Error::Input)
    }

    fn deal(&self, seed: u64, purpose: &str) -> Result<Vec<Virus>> {
        let options = self.options()?;
        Ok((0..self.count.unwrap_or(500))
            .map(|number| Virus::deal(options, derive_seed(seed, purpose, number as u64)))
            .collect())
    }
}

fn solve(virus: &Virus, solver: &str, width: usize, seconds: f64, seed: u64) -> Solution {
    match Player::named(&solver.to_lowercase()) {
        Some(player) => Solution { moves: player.play(virus, seed), optimal: virus.is_won() },
        None if solver.eq_ignore_ascii_case("optimal") => virus.optimal(&Budget::seconds(seconds)),
        None => virus.beam(width, &Budget::seconds(seconds)),
    }
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Solve { file, grid, size, solver, width, seconds } => {
            let (sheets, layout) = (Sheet::read_all(&file, size)?, grid.layout()?);
            sheets.iter().try_for_each(|sheet| Virus::from_sheet(sheet, layout).map(drop))?;
            sheets.iter().try_for_each(|sheet| {
                let Solution { moves, optimal } = solve(&Virus::from_sheet(sheet, layout)?, &solver, width, seconds, 0);
                let (count, moves) = (plural(moves.len(), "move"), String::from_iter(moves));
                let remark = if optimal { ", the fewest possible" } else { "" };
                if context.json {
                    output::json(&json!({"moves": moves, "optimal": optimal}))
                } else {
                    output::say(format!("{count}{remark}: {}", printable(&moves)))
                }
            })
        }
        Command::Deal(boards) => {
            let (options, first) = (boards.options()?, boards.batch.seed());
            (0..boards.count.unwrap_or(1) as u64)
                .map(|number| if number == 0 { first } else { derive_seed(first, "deal", number) })
                .try_for_each(|seed| {
                    let (id, rows) = (format!("virus:{options}:{seed}"), Virus::deal(options, seed).rows());
                    if context.json {
                        output::json(&json!({"id": id, "board": rows}))
                    } else {
                        output::say(format!("# {id}\n{}\n", rows.join("\n")))
                    }
                })
        }
        Command::Compare { solver, boards } => compare(&solver, &boards, context.json),
        Command::Anneal { steps, boards } => {
            let (seed, jobs, bar) =
                (boards.batch.seed(), boards.batch.jobs(), progress::bar_of("steps", 0, steps as u64));
            let weights = anneal(&boards.deal(seed, "training")?, steps, seed, jobs, || bar.inc(1));
            bar.finish_and_clear();
            let fresh = boards.deal(seed, "fresh")?;
            let [blend, single] = [Some(Player(weights)), Player::named("neighbours-3")]
                .map(|player| player.map_or(0.0, |player| mean_moves(player, &fresh, jobs)));
            if context.json {
                let weights: serde_json::Map<_, _> =
                    METRICS.into_iter().zip(weights).map(|(name, weight)| (name.to_owned(), weight.into())).collect();
                return output::json(
                    &json!({"weights": weights, "fresh_mean": blend, "fresh_mean_of_neighbours_3": single, "seed": seed}),
                );
            }
            output::say(output::table(
                ["Metric", "Weight>"],
                METRICS.into_iter().zip(weights).map(|(name, weight)| vec![name.to_owned(), format!("{weight:.2}")]),
            ))?;
            output::say(format!(
                "\nOn {}: {blend:.2} moves, against {single:.2} for neighbours-3. Seed {seed}.",
                plural(fresh.len(), "fresh board")
            ))
        }
    }
}

fn compare(solvers: &[String], args: &BoardArgs, json: bool) -> Result<()> {
    let seed = args.batch.seed();
    let boards = args.deal(seed, "deal")?;
    let (count, bar) = (boards.len() as f64, progress::bar_of("games", 0, (boards.len() * solvers.len()) as u64));
    let play = |solver: &String, board: usize| {
        (
            solve(&boards[board], solver, USUAL_WIDTH, 10.0, derive_seed(seed, "play", board as u64)).moves.len(),
            bar.inc(1),
        )
            .0
    };
    let lengths: Vec<Vec<usize>> = solvers
        .iter()
        .map(|solver| in_parallel(boards.len(), args.batch.jobs(), |board| play(solver, board)))
        .collect();
    bar.finish_and_clear();
    let span = |lengths: &[usize]| {
        lengths.iter().fold((usize::MAX, 0), |(least, most), &length| (length.min(least), length.max(most)))
    };
    let boards_of = |lengths: &[usize], moves: usize| lengths.iter().filter(|&&length| length == moves).count();
    let is_the_article = args.options()?.to_string() == Virus::PRESETS[0].1;
    let mut rows = Vec::new();
    for (solver, lengths) in solvers.iter().zip(&lengths) {
        let (mut samples, (least, most)) = (Samples::default(), span(lengths));
        lengths.iter().for_each(|&length| samples.add(length as u64));
        let Some(Mean { mean, margin }) = samples.mean() else { continue };
        let article = Player::NAMES
            .iter()
            .zip(ARTICLE)
            .find(|(name, _)| is_the_article && solver.eq_ignore_ascii_case(name))
            .map(|(_, mean)| mean);
        if json {
            let histogram: std::collections::BTreeMap<_, _> =
                (least..=most).map(|moves| (moves, boards_of(lengths, moves))).collect();
            output::json(
                &json!({"solver": solver, "mean": mean, "margin": margin, "min": least, "max": most, "article": article, "histogram": histogram, "seed": seed}),
            )?;
        }
        rows.push(vec![
            solver.clone(),
            format!("{mean:.2} ± {margin:.2}"),
            format!("{least} to {most}"),
            article.map(|mean| format!("{mean:.1}")).unwrap_or_default(),
        ]);
    }
    if json {
        return Ok(());
    }
    output::say(output::table(["Player", "Mean moves>", "Range>", "The article>"], rows))?;
    let (least, most) = span(&lengths.concat());
    let tallest =
        lengths.iter().flat_map(|lengths| (least..=most).map(|moves| boards_of(lengths, moves))).max().unwrap_or(1);
    let bars = (least..=most).map(|moves| {
        [moves.to_string()]
            .into_iter()
            .chain(lengths.iter().map(|lengths| "█".repeat((10 * boards_of(lengths, moves)).div_ceil(tallest))))
            .collect()
    });
    output::say(format!(
        "\n{}",
        output::table(["Moves>"].into_iter().chain(solvers.iter().map(String::as_str)), bars)
    ))?;
    let clusters = boards.iter().map(Virus::cluster_count).sum::<usize>() as f64 / count;
    output::say(format!(
        "\n{} of {clusters:.0} clusters on average, with 95% intervals. Seed {seed}.",
        plural(boards.len(), "board")
    ))
}
