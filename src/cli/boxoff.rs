//! `rectangles boxoff`

use std::path::PathBuf;

use serde_json::json;

use super::args::{BatchArgs, seconds, within};
use super::{Context, output, progress};
use crate::puzzles::boxoff::{BoxOff, Options, Pair};
use crate::puzzles::{Budget, Puzzle, Sheet};
use rectangles_arena::tournament::{Share, in_parallel};
use rectangles_base::{Error, Result, plural};
use rectangles_core::Size;
use rectangles_core::{derive_seed, fresh_seed};

/// BoxOff: solve boards, deal them, and measure how often they can be solved
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  rectangles watch boxoff
  rectangles boxoff solve boxoff-2013
  rectangles boxoff deal --size 10x6 --colours 5 > board.txt
  rectangles boxoff survey --size 8x6,6x4 --colours 3,4 --count 10000")]
pub enum Command {
    /// Find a solution of each board in a file, or prove that it has none
    #[command(after_help = "Example:\n  rectangles boxoff solve boxoff-2013")]
    Solve {
        /// A letter for each stone and . for an empty cell; blank lines part the boards
        file: PathBuf,
        /// The time for each board
        #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = seconds)]
        seconds: f64,
    },
    /// Print new boards, which are sure to have a solution
    #[command(after_help = "Example:\n  rectangles boxoff deal --size 10x6 --colours 5 > board.txt")]
    Deal {
        #[arg(long, value_name = "WxH", default_value = "8x6", value_parser = Size::of_any_sides)]
        size: Size,
        #[arg(long, alias = "colors", value_name = "N", default_value_t = 3)]
        colours: usize,
        /// Shuffle plainly instead
        #[arg(long)]
        random: bool,
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u64,
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Solve many plain shuffles, and play each at random, for every size with every number of colours
    #[command(after_help = "Example:\n  rectangles boxoff survey --size 8x6,6x4 --colours 3,4 --count 10000")]
    Survey {
        #[arg(long, value_name = "WxH", default_value = "8x6", value_delimiter = ',', value_parser = Size::of_any_sides)]
        size: Vec<Size>,
        #[arg(long, alias = "colors", value_name = "N", default_value = "3", value_delimiter = ',')]
        colours: Vec<usize>,
        /// Deals of each kind
        #[arg(long, value_name = "N", default_value_t = 1_000, value_parser = within(1..=10_000_000_usize))]
        count: usize,
        /// The time for each deal
        #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = seconds)]
        seconds: f64,
        #[command(flatten)]
        batch: BatchArgs,
    },
}

fn options(size: Size, colours: usize, random: bool) -> Result<Options> {
    Options { width: size.width as usize, height: size.height as usize, colours, random }.check().map_err(Error::Input)
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Solve { file, seconds } => {
            let boards = Sheet::read_all(&file, None)?.iter().map(BoxOff::from_sheet).collect::<Result<Vec<_>>>()?;
            boards.iter().try_for_each(|board| {
                output::verdict(&board.solve(&Budget::seconds(seconds)), |&Pair(a, b)| [a, b], None, context.json)
            })
        }
        Command::Deal { size, colours, random, count, seed } => {
            let (options, first) = (options(size, colours, random)?, seed.unwrap_or_else(fresh_seed));
            (0..count).map(|number| if number == 0 { first } else { derive_seed(first, "deal", number) }).try_for_each(
                |seed| {
                    let (id, rows) = (format!("boxoff:{options}:{seed}"), BoxOff::deal(options, seed).rows());
                    if context.json {
                        output::json(&json!({"id": id, "board": rows}))
                    } else {
                        output::say(format!("# {id}\n{}\n", rows.join("\n")))
                    }
                },
            )
        }
        Command::Survey { size, colours, count, seconds, batch } => {
            let (kinds, wrong): (Vec<_>, Vec<_>) = size
                .iter()
                .flat_map(|&size| colours.iter().map(move |&colours| options(size, colours, true)))
                .partition(Result::is_ok);
            if kinds.is_empty() {
                return wrong.into_iter().try_for_each(|error| error.map(drop));
            }
            wrong.into_iter().filter_map(Result::err).for_each(|error| output::warn(format!("left out: {error}")));
            survey(&Vec::from_iter(kinds.into_iter().flatten()), count, seconds, &batch, context.json)
        }
    }
}

fn survey(kinds: &[Options], count: usize, seconds: f64, batch: &BatchArgs, json: bool) -> Result<()> {
    let (seed, bar, mut rows) = (batch.seed(), progress::bar_of("deals", 0, (count * kinds.len()) as u64), Vec::new());
    for &options in kinds {
        let results = in_parallel(count, batch.jobs(), |number| {
            let board = BoxOff::deal(options, derive_seed(seed, "deal", number as u64));
            let result = (
                board.solve(&Budget::seconds(seconds)).name(),
                board.random_play_wins(derive_seed(seed, "play", number as u64)),
            );
            bar.inc(1);
            result
        });
        let [solvable, unsolvable, undecided] = ["solved", "unsolvable", "unknown"]
            .map(|name| Share::new(results.iter().filter(|result| result.0 == name).count(), count));
        let random_play = Share::new(results.iter().filter(|result| result.1).count(), count);
        let Options { width, height, colours, .. } = options;
        if json {
            output::json(&json!({
                "width": width, "height": height, "colours": colours, "deals": count, "seed": seed,
                "solvable": solvable, "unsolvable": unsolvable, "undecided": undecided, "random_play": random_play,
            }))?;
        }
        rows.push(
            [format!("{width} × {height}"), colours.to_string()]
                .into_iter()
                .chain([solvable, unsolvable, undecided, random_play].map(|share| share.to_string()))
                .collect(),
        );
    }
    bar.finish_and_clear();
    if json {
        return Ok(());
    }
    output::say(output::table(
        ["Size", "Colours>", "Solvable>", "Unsolvable>", "Undecided>", "Random play wins>"],
        rows,
    ))?;
    output::say(format!("\n{} of each kind, with 95% intervals. Seed {seed}.", plural(count, "deal")))
}
