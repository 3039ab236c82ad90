//! `rectangles virus compare`

use std::collections::BTreeMap;

use rayon::prelude::*;
use rectangles_base::{Activity, Result, plural};
use rectangles_core::derive_seed;
use rectangles_puzzles::virus::{DEFAULT_BEAM_WIDTH, Heuristic, Layout, Options, Virus};
use rectangles_ratings::{Mean, Samples};
use serde_json::json;

use super::print::labelled_row;
use super::virus_args::{BoardArgs, DEFAULT_SECONDS, Solver, solver_names};
use crate::cli::output;

/// The article's mean for each of its players, in the order of [`Heuristic::NAMES`].
const ARTICLE_MEANS: [f64; 5] = [41.0, 37.6, 33.2, 27.8, 24.9];
const LONGEST_BAR: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The players to compare
    #[arg(
        long,
        value_delimiter = ',',
        ignore_case = true,
        value_parser = solver_names(),
        default_value = "random,least-recent,neighbours,neighbours-2,neighbours-3,blend,beam"
    )]
    solver: Vec<String>,
    #[command(flatten)]
    boards: BoardArgs,
}

/// One solver's games.
struct Games<'a> {
    solver: &'a str,
    /// By board.
    lengths: Vec<usize>,
}

impl Games<'_> {
    fn shortest(&self) -> usize {
        self.lengths.iter().copied().min().unwrap_or(0)
    }

    fn longest(&self) -> usize {
        self.lengths.iter().copied().max().unwrap_or(0)
    }

    fn count_of_length(&self, moves: usize) -> usize {
        self.lengths.iter().filter(|&&length| length == moves).count()
    }

    fn mean(&self) -> Option<Mean> {
        let mut samples = Samples::default();
        for &length in &self.lengths {
            samples.add(length as u64);
        }
        samples.mean()
    }
}

pub fn run(args: &Args, json: bool) -> Result<()> {
    let seed = args.boards.batch.seed();
    let options = args.boards.options()?;
    let boards = args.boards.deal(seed, "deal")?;
    let pool = args.boards.batch.thread_pool()?;

    let activity = Activity::counting("games", 0, (boards.len() * args.solver.len()) as u64);
    let all_games: Vec<Games> =
        pool.install(|| args.solver.iter().map(|name| play(name, &boards, seed, &activity)).collect());
    drop(activity);

    let mut rows = Vec::new();
    for games in &all_games {
        let Some(Mean { mean, margin }) = games.mean() else { continue };
        let (min, max) = (games.shortest(), games.longest());
        let article = article_mean(games.solver, options);
        if json {
            let histogram: BTreeMap<_, _> = (min..=max).map(|moves| (moves, games.count_of_length(moves))).collect();
            output::json(&json!({
                "solver": games.solver, "mean": mean, "margin": margin, "min": min, "max": max,
                "article": article, "histogram": histogram, "seed": seed,
            }))?;
        }
        rows.push(vec![
            games.solver.to_owned(),
            format!("{:.2}", Mean { mean, margin }),
            format!("{min} to {max}"),
            article.map(|mean| format!("{mean:.1}")).unwrap_or_default(),
        ]);
    }
    if json {
        return Ok(());
    }

    output::say(output::table(["Player", "Mean moves>", "Range>", "The article>"], rows))?;
    output::say(format!("\n{}", histogram_table(&all_games)))?;
    let clusters = boards.iter().map(Virus::cluster_count).sum::<usize>() as f64 / boards.len() as f64;
    let boards = plural(boards.len(), "board");
    output::say(format!("\n{boards} of {clusters:.0} clusters on average, with 95% intervals. Seed {seed}."))
}

fn play<'a>(name: &'a str, boards: &[Virus], seed: u64, activity: &Activity) -> Games<'a> {
    let solver = Solver::named(name, DEFAULT_BEAM_WIDTH);
    let lengths = boards.par_iter().with_max_len(1).enumerate().map(|(number, board)| {
        let solution = solver.solve(board, DEFAULT_SECONDS, derive_seed(seed, "play", number as u64));
        activity.advance(1);
        solution.moves.len()
    });
    Games { solver: name, lengths: lengths.collect() }
}

/// `None` unless both the solver and the kind of board are the article's.
fn article_mean(solver: &str, options: Options) -> Option<f64> {
    if options != Options::with_usual_limit(20, 16, 7, Layout::Hex) {
        return None;
    }
    let player = Heuristic::NAMES.iter().position(|name| solver.eq_ignore_ascii_case(name))?;
    ARTICLE_MEANS.get(player).copied()
}

/// A row for each number of moves, and a column of bars for each solver.
fn histogram_table(all_games: &[Games]) -> String {
    let min = all_games.iter().map(Games::shortest).min().unwrap_or(0);
    let max = all_games.iter().map(Games::longest).max().unwrap_or(0);
    let counts_of = |moves: usize| all_games.iter().map(move |games| games.count_of_length(moves));
    let highest_count = (min..=max).flat_map(counts_of).max().unwrap_or(1);
    let bar = |count: usize| "█".repeat((LONGEST_BAR * count).div_ceil(highest_count));

    let headings = ["Moves>"].into_iter().chain(all_games.iter().map(|games| games.solver));
    let rows = (min..=max).map(|moves| labelled_row(moves.to_string(), counts_of(moves).map(bar)));
    output::table(headings, rows)
}
