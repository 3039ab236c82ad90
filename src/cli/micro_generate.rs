//! `rectangles micro-robots generate`

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::json;

use super::args::{BatchArgs, within};
use super::{micro_robots, output};
use crate::puzzles::micro::{Arrangement, Board, NEAR_ENOUGH, Resolver, SIZES, boards_after};
use rectangles_arena::tournament::in_parallel;
use rectangles_base::{Error, Result, plural};
use rectangles_core::{Rng, derive_seed};

/// For more 4 × 4 boards than this it is quicker to list them all, and then it is known when they run out.
const MOST_SHUFFLED: usize = 20_000;
/// A search for a difficulty has run dry after this many repeats in a row.
const MOST_REPEATS: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// 2, 4, 6 or 8
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = size)]
    size: usize,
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

pub fn size(text: &str) -> Result<usize, String> {
    text.trim().parse().ok().filter(|size| SIZES.contains(size)).ok_or_else(|| "expected 2, 4, 6 or 8".to_owned())
}

pub fn run(args: Args, json: bool) -> Result<()> {
    let last = args.after.as_deref().map(micro_robots::read).transpose()?.and_then(|mut boards| boards.pop());
    let (size, seed, jobs) = (last.map_or(args.size, |board| board.size()), args.batch.seed(), args.batch.jobs());
    let is_in_order = args.systematic || last.is_some();
    let boards: Box<dyn Iterator<Item = Board>> = match size {
        2 => {
            output::note("No 2 × 2 board is valid: only 8 of its 24 orders are connected.");
            return Ok(());
        }
        _ if is_in_order => Box::new(in_order(size, last, jobs)),
        4 if args.count > MOST_SHUFFLED && args.difficulty.is_none() => Box::new(from_catalogue(seed, jobs)),
        _ => Box::new(at_random(size, args.difficulty, seed, jobs, args.count)),
    };
    let mut printed = 0;
    for board in boards.take(args.count) {
        let difficulty = args.difficulty.map(|_| board.difficulty());
        if let Some((found, wanted)) =
            difficulty.zip(args.difficulty).filter(|(found, wanted)| (found - wanted).abs() > NEAR_ENOUGH)
        {
            output::warn(format!("the nearest that the search came to a difficulty of {wanted} is {found:.2}"));
        }
        if json {
            let mut line = json!({"board": board.names()});
            difficulty.into_iter().for_each(|difficulty| line["difficulty"] = difficulty.into());
            output::json(&line)?;
        } else {
            let from = if is_in_order || printed > 0 { String::new() } else { format!(" from seed {seed}") };
            let remark = difficulty.map(|difficulty| format!(" at difficulty {difficulty:.2}")).unwrap_or_default();
            output::say(format!("# micro-robots{from}{remark}\n{}\n", board.rows().join("\n")))?;
        }
        printed += 1;
    }
    match args.difficulty {
        _ if printed == args.count => {}
        Some(_) => {
            return Err(Error::Failed(format!("after {}, the search finds only repeats", plural(printed, "board"))));
        }
        None => output::note(format!("Stopped after {}: there is no further valid one.", plural(printed, "board"))),
    }
    Ok(())
}

/// Each board has a seed of its own, so the number of jobs changes nothing.
fn at_random(
    size: usize,
    difficulty: Option<f64>,
    seed: u64,
    jobs: usize,
    count: usize,
) -> impl Iterator<Item = Board> {
    let batch = count.clamp(1, if difficulty.is_some() { jobs } else { 32 * jobs });
    let make = move |number: usize| {
        let board = Board::random(size, derive_seed(seed, "board", number as u64));
        difficulty.map_or(board, |difficulty| board.aimed_at(difficulty, derive_seed(seed, "search", number as u64)))
    };
    let (mut seen, mut repeats) = (HashSet::new(), 0);
    let judge = move |board: Board| {
        repeats = if seen.insert(board.canonical()) { 0 } else { repeats + 1 };
        (repeats < MOST_REPEATS).then_some((repeats == 0).then_some(board))
    };
    (0..)
        .step_by(batch)
        .flat_map(move |first| in_parallel(batch, jobs, |index| make(first + index)))
        .map_while(judge)
        .flatten()
}

fn from_catalogue(seed: u64, jobs: usize) -> impl Iterator<Item = Board> {
    let (resolver, mut random) = (Resolver::of_4_by_4(jobs), Rng::new(seed));
    let mut order: Vec<usize> = (0..resolver.count()).collect();
    random.shuffle(&mut order);
    order.into_iter().filter_map(move |index| Some(resolver.get(index)?.arranged(Arrangement::random(&mut random))))
}

fn in_order(size: usize, last: Option<Board>, jobs: usize) -> impl Iterator<Item = Board> {
    const SHARE: usize = 16_384;
    let mut boards = boards_after(size, last.as_ref()).fuse();
    let batch = move || {
        let batch: Vec<Board> = boards.by_ref().take(SHARE * jobs.min(16)).collect();
        let shares: Vec<&[Board]> = batch.chunks(SHARE).collect();
        let valid = |share: usize| Vec::from_iter(shares[share].iter().copied().filter(Board::is_valid));
        (!batch.is_empty()).then(|| in_parallel(shares.len(), jobs, valid).concat())
    };
    std::iter::from_fn(batch).flatten()
}
