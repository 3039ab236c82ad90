//! `rectangles peg count`

use rectangles_base::{Error, Result, plural, with_commas};
use rectangles_puzzles::peg::{LayerCount, Peg, Solutions, WinningPositions};
use rectangles_puzzles::{Boards, Budget, Exhausted};
use serde_json::{Value, json};

use super::args::parse_seconds;
use super::peg_args::BoardArgs;
use super::print::counted;
use super::reading::Reading;
use crate::cli::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs,
    /// Count only the positions that can be won, which is far quicker
    #[arg(long)]
    winning: bool,
    /// Leave out the number of solutions and the length of the shortest
    #[arg(long)]
    no_solutions: bool,
    /// The time for each board [default: no limit]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<f64>,
}

struct Counts {
    /// `None` if only the winning positions are wanted.
    reachable: Option<Vec<LayerCount>>,
    winning: Vec<LayerCount>,
    /// `None` if they are not wanted.
    solutions: Option<Solutions>,
}

pub fn run(args: &Args, json: bool) -> Result<()> {
    let Boards { boards, notes } = args.boards.read(json)?;
    for board in counted(boards) {
        let budget = args.seconds.map_or_else(Budget::without_time_limit, Budget::seconds);
        let counts = count(&board, args, &budget)?;
        let reading = Reading::of_peg(&board).with_notes(&notes);
        if json {
            reading.print_with(to_json(&counts))?;
        } else {
            reading.say()?;
            print_table(&counts, board.peg_count())?;
        }
    }
    Ok(())
}

fn count(board: &Peg, args: &Args, budget: &Budget) -> Result<Counts> {
    let reachable = if args.winning { None } else { Some(count_reachable(board, budget)?) };

    let too_large = |limit: Exhausted| {
        Error::Failed(format!("the search for winning positions is {limit}; `rectangles peg solve` finds one solution"))
    };
    let positions = WinningPositions::find(board, budget).map_err(too_large)?;
    let winning = board.count_winning(&positions, budget).map_err(too_large)?;

    if args.no_solutions {
        return Ok(Counts { reachable, winning, solutions: None });
    }
    let too_many = |limit| Error::Failed(format!("the count of solutions is {limit}; --no-solutions leaves it out"));
    let solutions = positions.solutions(board, budget).map_err(too_many)?;
    if solutions.count == u128::MAX {
        return Err(Error::Failed("the number of solutions is past the limit of 128 bits".to_owned()));
    }
    Ok(Counts { reachable, winning, solutions: Some(solutions) })
}

fn count_reachable(board: &Peg, budget: &Budget) -> Result<Vec<LayerCount>> {
    let mut layers = Vec::new();
    if let Err(limit) = board.count_layers(budget, |layer| layers.push(layer)) {
        let reached = plural(layers.last().map_or(board.peg_count(), |layer| layer.pegs), "peg");
        return Err(Error::Failed(format!(
            "the graph is {limit} below {reached}; --winning counts a smaller part of it"
        )));
    }
    Ok(layers)
}

fn positions_in(layers: &[LayerCount]) -> usize {
    layers.iter().map(|layer| layer.positions).sum()
}

fn classes_in(layers: &[LayerCount]) -> usize {
    layers.iter().map(|layer| layer.classes).sum()
}

fn to_json(counts: &Counts) -> Value {
    let mut line = json!({
        "winning_positions": positions_in(&counts.winning),
        "winning_classes": classes_in(&counts.winning),
        "winning_layers": counts.winning,
    });
    if let Some(Solutions { count, fewest_moves, .. }) = counts.solutions {
        line["solutions"] = count.to_string().into();
        line["fewest_moves"] = json!((count > 0).then_some(fewest_moves));
    }
    if let Some(layers) = &counts.reachable {
        line["positions"] = positions_in(layers).into();
        line["classes"] = classes_in(layers).into();
        line["layers"] = json!(layers);
    }
    line
}

fn print_table(counts: &Counts, pegs_at_start: usize) -> Result<()> {
    let mut headings = vec!["Pegs>"];
    let mut groups = Vec::new();
    if let Some(layers) = &counts.reachable {
        headings.extend(["Positions>", "Classes>"]);
        groups.push(layers);
    }
    headings.extend(["Winning positions>", "Winning classes>"]);
    groups.push(&counts.winning);

    let cells =
        |layers: &[LayerCount]| [positions_in(layers), classes_in(layers)].map(|count| with_commas(count as u64));
    let depth = groups.iter().map(|layers| layers.len()).max().unwrap_or(0);
    let mut rows = Vec::new();
    for jumps in 0..depth {
        let mut row = vec![(pegs_at_start - jumps).to_string()];
        row.extend(groups.iter().flat_map(|layers| cells(layers.get(jumps..=jumps).unwrap_or_default())));
        rows.push(row);
    }
    let mut totals = vec!["All".to_owned()];
    totals.extend(groups.iter().flat_map(|layers| cells(layers)));
    rows.push(totals);
    output::say(output::table(headings, rows))?;

    match counts.solutions {
        None => output::say(""),
        Some(Solutions { count: 0, .. }) => output::say("\nThere is no solution.\n"),
        Some(Solutions { count, fewest_moves, .. }) => {
            let shortest = plural(fewest_moves, "move");
            output::say(format!("\nSolutions: {count}. The shortest has {shortest}, with a chain of jumps as one.\n"))
        }
    }
}
