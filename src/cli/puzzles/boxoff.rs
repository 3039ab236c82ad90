//! `rectangles boxoff`

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rectangles_base::{Activity, Error, Result, plural};
use rectangles_core::{Size, derive_seed, fresh_seed};
use rectangles_puzzles::boxoff::{BoxOff, Options, Pair};
use rectangles_puzzles::{Boards, Budget, Kind, Puzzle, Verdict};
use rectangles_ratings::Share;
use serde_json::json;

use super::args::{BatchArgs, parse_seconds, read_board_texts};
use super::print::{counted, print_deals, print_verdict};
use super::reading::Reading;
use crate::cli::args::within;
use crate::cli::output;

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
        /// A letter for each stone and . or _ for an empty cell; blank lines part the boards
        file: PathBuf,
        /// The time for each board
        #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = parse_seconds)]
        seconds: f64,
    },
    /// Print new boards, which are sure to have a solution
    #[command(after_help = "Example:\n  rectangles boxoff deal --size 10x6 --colours 5 > board.txt")]
    Deal {
        /// The board's columns and rows
        #[arg(long, value_name = "WxH", default_value = "8x6", value_parser = Size::of_any_sides)]
        size: Size,
        /// How many colours there are
        #[arg(long, alias = "colors", value_name = "N", default_value_t = 3)]
        colours: usize,
        /// Just shuffle the stones, so that a board may have no solution
        #[arg(long)]
        random: bool,
        /// How many boards to print
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u64,
        /// The number that the boards are made from [default: one is picked]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Solve many plain shuffles, and play each at random, for every size with every number of colours
    #[command(after_help = "Example:\n  rectangles boxoff survey --size 8x6,6x4 --colours 3,4 --count 10000")]
    Survey(SurveyArgs),
}

#[derive(clap::Args)]
pub struct SurveyArgs {
    /// The board's columns and rows
    #[arg(long, value_name = "WxH", default_value = "8x6", value_delimiter = ',', value_parser = Size::of_any_sides)]
    size: Vec<Size>,
    /// How many colours there are
    #[arg(long, alias = "colors", value_name = "N", default_value = "3", value_delimiter = ',')]
    colours: Vec<usize>,
    /// Deals of each kind
    #[arg(long, value_name = "N", default_value_t = 1_000, value_parser = within(1..=10_000_000_usize))]
    count: usize,
    /// The time for each deal
    #[arg(long, value_name = "S", default_value_t = 10.0, value_parser = parse_seconds)]
    seconds: f64,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(command: Command, json: bool) -> Result<()> {
    match command {
        Command::Solve { file, seconds } => solve(&file, seconds, json),
        Command::Deal { size, colours, random, count, seed } => {
            let options = checked_options(size, colours, random)?;
            print_deals::<BoxOff>(options, seed.unwrap_or_else(fresh_seed), count, json)
        }
        Command::Survey(args) => survey(&args, json),
    }
}

fn checked_options(size: Size, colours: usize, random: bool) -> Result<Options> {
    let options = Options { width: size.width as usize, height: size.height as usize, colours, random };
    options.check().map_err(Error::Input)
}

fn solve(file: &Path, seconds: f64, json: bool) -> Result<()> {
    let Boards { boards: texts, notes } = read_board_texts(Kind::BoxOff, file, None, json)?;
    let boards = texts.iter().map(BoxOff::from_text).collect::<Result<Vec<_>>>()?;
    for board in counted(boards) {
        let verdict = board.solve(&Budget::seconds(seconds));
        print_verdict(&Reading::of_boxoff(&board).with_notes(&notes), &verdict, |&Pair(a, b)| [a, b], None, json)?;
    }
    Ok(())
}

/// The shares of the deals of one kind.
struct Shares {
    solvable: Share,
    unsolvable: Share,
    undecided: Share,
    random_play: Share,
}

fn survey(args: &SurveyArgs, json: bool) -> Result<()> {
    let kinds = kinds_to_survey(args)?;
    let seed = args.batch.seed();
    let pool = args.batch.thread_pool()?;
    let activity = Activity::counting("deals", 0, (args.count * kinds.len()) as u64);

    let mut rows = Vec::new();
    for options in kinds {
        let Options { width, height, colours, .. } = options;
        let Shares { solvable, unsolvable, undecided, random_play } =
            pool.install(|| survey_one_kind(options, args, seed, &activity));
        if json {
            output::json(&json!({
                "width": width, "height": height, "colours": colours, "deals": args.count, "seed": seed,
                "solvable": solvable, "unsolvable": unsolvable, "undecided": undecided, "random_play": random_play,
            }))?;
        }
        let mut row = vec![format!("{width} × {height}"), colours.to_string()];
        row.extend([solvable, unsolvable, undecided, random_play].map(|share| share.to_string()));
        rows.push(row);
    }
    drop(activity);

    if json {
        return Ok(());
    }
    let headings = ["Size", "Colours>", "Solvable>", "Unsolvable>", "Undecided>", "Random play wins>"];
    output::say(output::table(headings, rows))?;
    output::say(format!("\n{} of each kind, with 95% intervals. Seed {seed}.", plural(args.count, "deal")))
}

/// Kinds that cannot be dealt are left out with a warning, unless that would leave none.
fn kinds_to_survey(args: &SurveyArgs) -> Result<Vec<Options>> {
    let mut kinds = Vec::new();
    let mut errors = Vec::new();
    for &size in &args.size {
        for &colours in &args.colours {
            match checked_options(size, colours, true) {
                Ok(options) => kinds.push(options),
                Err(error) => errors.push(error),
            }
        }
    }

    for error in errors {
        if kinds.is_empty() {
            return Err(error);
        }
        output::warn(format!("left out: {error}"));
    }
    Ok(kinds)
}

fn survey_one_kind(options: Options, args: &SurveyArgs, seed: u64, activity: &Activity) -> Shares {
    struct Outcome {
        /// `None` if the solver could not tell.
        is_solvable: Option<bool>,
        random_play_wins: bool,
    }

    let study_deal = |number: usize| {
        let board = BoxOff::deal(options, derive_seed(seed, "deal", number as u64));
        let is_solvable = match board.solve(&Budget::seconds(args.seconds)) {
            Verdict::Solved(_) => Some(true),
            Verdict::Unsolvable => Some(false),
            Verdict::Unknown => None,
        };
        let random_play_wins = board.random_play_wins(derive_seed(seed, "play", number as u64));
        activity.advance(1);
        Outcome { is_solvable, random_play_wins }
    };
    // A few deals take far longer than the rest, so each is a job of its own.
    let outcomes: Vec<Outcome> = (0..args.count).into_par_iter().with_max_len(1).map(study_deal).collect();

    let share = |test: fn(&&Outcome) -> bool| Share::new(outcomes.iter().filter(test).count(), args.count);
    Shares {
        solvable: share(|outcome| outcome.is_solvable == Some(true)),
        unsolvable: share(|outcome| outcome.is_solvable == Some(false)),
        undecided: share(|outcome| outcome.is_solvable.is_none()),
        random_play: share(|outcome| outcome.random_play_wins),
    }
}
