//! The output that several puzzles' commands share.

use std::fmt::Display;

use rectangles_base::{Activity, Result, plural};
use rectangles_core::{Pos, derive_seed};
use rectangles_puzzles::{Puzzle, Verdict};
use serde_json::json;

use super::reading::Reading;
use crate::cli::output;

/// Goes through boards, and shows how many are done.
pub fn counted<T>(boards: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> impl Iterator<Item = T> {
    let boards = boards.into_iter();
    // "0 of 1 boards" would say nothing.
    let activity = (boards.len() > 1).then(|| Activity::counting("boards", 0, boards.len() as u64));
    (0..).zip(boards).map(move |(done, board)| {
        if let Some(activity) = &activity {
            activity.set_done(done);
        }
        board
    })
}

/// Deals boards, each under its game ID. The first has `first_seed` itself.
pub fn print_deals<P: Puzzle>(options: P::Options, first_seed: u64, count: u64, json: bool) -> Result<()> {
    let activity = Activity::counting("boards", 0, count);
    for number in 0..count {
        activity.set_done(number);
        let seed = if number == 0 { first_seed } else { derive_seed(first_seed, "deal", number) };
        let id = format!("{}:{options}:{seed}", P::KIND.name());
        let rows = P::deal(options, seed).rows();
        if json {
            output::json(&json!({"id": id, "board": rows}))?;
        } else {
            output::say(format!("# {id}\n{}\n", rows.join("\n")))?;
        }
    }
    Ok(())
}

/// What a solver found, for a puzzle whose moves are two cells. `proof` is what would show that there is no solution.
pub fn print_verdict<M: Display>(
    reading: &Reading,
    verdict: &Verdict<M>,
    cells_of: fn(&M) -> [Pos; 2],
    proof: Option<&str>,
    json: bool,
) -> Result<()> {
    if json {
        let mut line = json!({"verdict": verdict.name(), "moves": []});
        match (verdict, proof) {
            (Verdict::Solved(moves), _) => {
                line["moves"] = moves.iter().map(cells_of).map(|[a, b]| [a.x, a.y, b.x, b.y]).collect();
            }
            (Verdict::Unsolvable, Some(proof)) => line["proof"] = proof.into(),
            _ => {}
        }
        return reading.print_with(line);
    }

    reading.say()?;
    match (verdict, proof) {
        (Verdict::Solved(moves), _) => {
            let words: Vec<String> = moves.iter().map(M::to_string).collect();
            output::say(format!("Solved in {}: {}", plural(moves.len(), "move"), words.join(" ")))
        }
        (Verdict::Unsolvable, Some(proof)) => output::say(format!("Unsolvable, by {proof}.")),
        (Verdict::Unsolvable, None) => output::say("Unsolvable."),
        (Verdict::Unknown, _) => output::say("Unknown: the time or the memory ran out. Try more --seconds."),
    }
}

/// A row of a table: its label, then its cells.
pub fn labelled_row(label: impl Into<String>, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    std::iter::once(label.into()).chain(cells).collect()
}
