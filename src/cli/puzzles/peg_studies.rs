//! `rectangles peg census` and `rectangles peg embed`

use std::path::PathBuf;

use rectangles_base::{Error, Result, plural};
use rectangles_puzzles::peg::studies::{self, EMBEDDINGS, GraphSummary};
use rectangles_puzzles::peg::{Drawing, Peg};
use rectangles_puzzles::{Boards, Budget};
use serde_json::json;

use super::peg_args::BoardArgs;
use super::print::{counted, labelled_row};
use super::reading::Reading;
use crate::cli::output;

/// Of more boards than this, `embed` lists only those that a larger board makes solvable.
const MAX_LISTED_IN_FULL: usize = 20;

fn summarise(board: &Peg) -> Result<GraphSummary> {
    let summary = GraphSummary::of(board, &Budget::without_time_limit());
    summary.map_err(|limit| Error::Input(format!("a board's graph is {limit}")))
}

pub fn census(gaps: usize, list: bool, json: bool) -> Result<()> {
    let holes = 9 - gaps;
    let mut by_pegs = vec![Vec::new(); holes + 1];
    for drawing in studies::census(gaps) {
        let pegs = drawing.peg_count();
        let graph = match pegs {
            0 => GraphSummary::OF_AN_EMPTY_BOARD,
            _ => summarise(&drawing.to_position().map_err(Error::Input)?)?,
        };
        if json {
            output::json(&json!({"board": drawing.picture(), "pegs": pegs, "gaps": gaps, "graph": graph}))?;
        } else if list && pegs > 0 {
            print_as_board_file(&drawing, graph)?;
        }
        by_pegs[pegs].push(graph);
    }
    if json || list {
        return Ok(());
    }

    let rows = by_pegs.iter().enumerate().map(|(pegs, graphs)| {
        let with_two_jumps = graphs.iter().filter(|graph| graph.depth >= 2).count();
        let solvable = graphs.iter().filter(|graph| graph.solvable).count();
        let largest = graphs.iter().map(|graph| graph.nodes).max().unwrap_or(0);
        [pegs, graphs.len(), with_two_jumps, solvable, largest].iter().map(usize::to_string).collect()
    });
    output::say(output::table(["Pegs>", "Classes>", "With two jumps or more>", "Solvable>", "Largest graph>"], rows))
}

fn print_as_board_file(drawing: &Drawing, graph: GraphSummary) -> Result<()> {
    let nodes = plural(graph.nodes, "node");
    let edges = plural(graph.edges, "edge");
    let verdict = if graph.solvable { "solvable" } else { "unsolvable" };
    output::say(format!("# {nodes}, {edges}, {verdict}\n{}\n", drawing.picture().join("\n")))
}

pub fn embed(file: Option<PathBuf>, json: bool) -> Result<()> {
    let Boards { boards, notes } = match file {
        Some(file) => BoardArgs::of_file(file).read(json)?,
        None => {
            let boards = studies::census(0).iter().filter_map(|drawing| drawing.to_position().ok()).collect();
            Boards { boards, notes: Vec::new() }
        }
    };

    let mut rows = Vec::new();
    let mut solvable_alone = 0;
    let mut solvable_in_a_corner = 0;
    let mut solvable_in_the_centre = 0;
    for board in counted(&boards) {
        let drawing = board.drawing();
        let alone = summarise(board)?;
        let embedded = summarise_embeddings(&drawing)?;
        if json {
            let mut line = json!({"board": drawing.picture(), "alone": alone});
            for ((name, _), graph) in EMBEDDINGS.iter().zip(&embedded) {
                line[name.replace('-', "_")] = json!(graph);
            }
            Reading::of_peg(board).with_notes(&notes).print_with(line)?;
        }

        // The corners come before the centre.
        let first_solvable = embedded.iter().position(|graph| graph.solvable);
        match first_solvable {
            _ if alone.solvable => solvable_alone += 1,
            Some(0..4) => solvable_in_a_corner += 1,
            Some(_) => solvable_in_the_centre += 1,
            None => {}
        }
        let gains_by_embedding = !alone.solvable && first_solvable.is_some();
        if gains_by_embedding || boards.len() <= MAX_LISTED_IN_FULL {
            let cell = |graph: GraphSummary| format!("{} {}", graph.nodes, if graph.solvable { '✓' } else { ' ' });
            rows.push(labelled_row(drawing.picture().join("/"), [alone].into_iter().chain(embedded).map(cell)));
        }
    }
    if json {
        return Ok(());
    }

    let mut headings = vec!["Board".to_owned(), "alone>".to_owned()];
    headings.extend(EMBEDDINGS.map(|(name, _)| format!("{name}>")));
    output::say(output::table(headings, rows))?;
    output::say(format!(
        "\nNodes of each graph; ✓ is solvable. Of {}, {solvable_alone} can be solved alone, \
         {solvable_in_a_corner} more in a corner, and {solvable_in_the_centre} more in the centre.",
        plural(boards.len(), "board")
    ))
}

/// In the order of [`EMBEDDINGS`].
fn summarise_embeddings(drawing: &Drawing) -> Result<Vec<GraphSummary>> {
    let mut summaries = Vec::new();
    for (_, margin) in EMBEDDINGS {
        let larger = drawing.embedded(margin).map_err(Error::Input)?;
        summaries.push(summarise(&larger)?);
    }
    Ok(summaries)
}
