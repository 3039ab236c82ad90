//! `rectangles micro-robots generate`

use std::collections::HashSet;
use std::path::PathBuf;

use rayon::ThreadPool;
use rayon::prelude::*;
use rectangles_base::{Activity, Error, Result, plural};
use rectangles_core::{Rng, derive_seed};
use rectangles_puzzles::micro::{Arrangement, Board, Catalogue, DIFFICULTY_TOLERANCE, boards_after};
use serde_json::json;

use super::args::BatchArgs;
use super::micro_args::{parse_size, read_boards};
use crate::cli::args::within;
use crate::cli::output;

/// For more 4 × 4 boards than this it is quicker to list them all, and then it is known when they run out.
const MAX_SHUFFLED: usize = 20_000;
/// A search for a difficulty gives up after this many repeats in a row.
const MAX_REPEATS: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// 2, 4, 6 or 8
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = parse_size)]
    size: usize,
    /// How many boards to print
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(0..=6_000_000_usize))]
    count: usize,
    /// Aim at this mean shortest path, by local search. The published boards have 3.5 and 3.2
    #[arg(long, value_name = "MOVES", value_parser = within(1.0..=64.0), conflicts_with_all = ["systematic", "after"])]
    difficulty: Option<f64>,
    /// Go through all boards in order, instead of shuffling
    #[arg(long)]
    systematic: bool,
    /// Go on in order from the last board of this file
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    after: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: &Args, json: bool) -> Result<()> {
    let last = match &args.after {
        Some(file) => read_boards(file)?.boards.pop(),
        None => None,
    };
    let size = last.map_or(args.size, |board| board.size());
    if size == 2 {
        output::note("No 2 × 2 board is valid: only 8 of its 24 orders are connected.");
        return Ok(());
    }

    let seed = args.batch.seed();
    let pool = args.batch.thread_pool()?;
    let is_in_order = args.systematic || last.is_some();
    let boards: Box<dyn Iterator<Item = Board>> = if is_in_order {
        Box::new(in_order(size, last, &pool))
    } else if size == 4 && args.count > MAX_SHUFFLED && args.difficulty.is_none() {
        Box::new(from_catalogue(seed, &pool))
    } else {
        Box::new(without_repeats(at_random(args, seed, &pool)))
    };

    let activity = Activity::counting("boards", 0, args.count as u64);
    let mut printed = 0;
    for board in boards.take(args.count) {
        let seed_to_show = (printed == 0 && !is_in_order).then_some(seed);
        print_board(&board, args.difficulty, seed_to_show, json)?;
        printed += 1;
        activity.advance(1);
    }

    if printed < args.count {
        let printed = plural(printed, "board");
        if args.difficulty.is_some() {
            return Err(Error::Failed(format!("after {printed}, the search finds only repeats")));
        }
        output::note(format!("Stopped after {printed}: there is no further valid one."));
    }
    Ok(())
}

fn print_board(board: &Board, wanted_difficulty: Option<f64>, seed: Option<u64>, json: bool) -> Result<()> {
    let difficulty = wanted_difficulty.map(|_| board.difficulty());
    if let (Some(found), Some(wanted)) = (difficulty, wanted_difficulty)
        && (found - wanted).abs() > DIFFICULTY_TOLERANCE
    {
        output::warn(format!("the nearest that the search came to a difficulty of {wanted} is {found:.2}"));
    }

    if json {
        let mut line = json!({"board": board.names()});
        if let Some(difficulty) = difficulty {
            line["difficulty"] = difficulty.into();
        }
        return output::json(&line);
    }
    let from_seed = seed.map(|seed| format!(" from seed {seed}")).unwrap_or_default();
    let at_difficulty = difficulty.map(|difficulty| format!(" at difficulty {difficulty:.2}")).unwrap_or_default();
    output::say(format!("# micro-robots{from_seed}{at_difficulty}\n{}\n", board.rows().join("\n")))
}

/// Endless, and made a batch at a time. Each board has a seed of its own, so the number of threads changes nothing.
fn at_random(args: &Args, seed: u64, pool: &ThreadPool) -> impl Iterator<Item = Board> {
    let make_board = move |number: usize| {
        let board = Board::random(args.size, derive_seed(seed, "board", number as u64));
        match args.difficulty {
            Some(difficulty) => board.with_difficulty(difficulty, derive_seed(seed, "search", number as u64)),
            None => board,
        }
    };
    let boards_per_thread = if args.difficulty.is_some() { 1 } else { 32 };
    let batch_size = args.count.clamp(1, boards_per_thread * pool.current_num_threads());

    (0..).step_by(batch_size).flat_map(move |first| {
        let numbers = (first..first + batch_size).into_par_iter().with_max_len(1);
        pool.install(|| numbers.map(make_board).collect::<Vec<_>>())
    })
}

/// Leaves out boards with the same tiles as an earlier one, and ends when nothing else seems to come.
fn without_repeats(mut boards: impl Iterator<Item = Board>) -> impl Iterator<Item = Board> {
    let mut seen = HashSet::new();
    std::iter::from_fn(move || boards.by_ref().take(MAX_REPEATS).find(|board| seen.insert(board.canonical())))
}

/// Every valid 4 × 4 board, in a random order and each in a random arrangement.
fn from_catalogue(seed: u64, pool: &ThreadPool) -> impl Iterator<Item = Board> {
    let catalogue = pool.install(Catalogue::of_4_by_4);
    let mut rng = Rng::new(seed);
    let mut order: Vec<usize> = (0..catalogue.count()).collect();
    rng.shuffle(&mut order);

    let boards = order.into_iter().filter_map(move |index| catalogue.get(index));
    boards.map(move |board| board.arranged(Arrangement::random(&mut rng)))
}

/// The valid boards after `last`, which are picked out a batch at a time.
fn in_order(size: usize, last: Option<Board>, pool: &ThreadPool) -> impl Iterator<Item = Board> {
    let batch_size = 16_384 * pool.current_num_threads().min(16);
    let mut candidates = boards_after(size, last.as_ref()).fuse();
    let next_batch = move || {
        let batch: Vec<Board> = candidates.by_ref().take(batch_size).collect();
        if batch.is_empty() {
            return None;
        }
        Some(pool.install(|| batch.into_par_iter().filter(Board::is_valid).collect::<Vec<_>>()))
    };
    std::iter::from_fn(next_batch).flatten()
}
