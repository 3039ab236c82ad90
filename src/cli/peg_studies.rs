//! `rectangles peg census` and `rectangles peg embed`

use serde_json::json;

use super::output;
use crate::puzzles::Budget;
use crate::puzzles::peg::Peg;
use crate::puzzles::peg::studies::{self, EMBEDDINGS, Summary};
use rectangles_base::{Error, Result, plural};

fn summary(board: &Peg) -> Result<Summary> {
    Summary::of(board, &Budget::seconds(f64::MAX)).map_err(|lack| Error::Input(format!("a board's graph is {lack}")))
}

pub fn census(gaps: usize, list: bool, json: bool) -> Result<()> {
    let mut by_pegs = vec![Vec::new(); 10 - gaps];
    for drawing in studies::census(gaps) {
        let graph = drawing.clone().check().map_or(Ok(Summary::OF_AN_EMPTY_BOARD), |board| summary(&board))?;
        if json {
            output::json(&json!({"board": drawing.picture(), "pegs": drawing.count(), "gaps": gaps, "graph": graph}))?;
        } else if list && drawing.count() > 0 {
            let verdict = if graph.solvable { "solvable" } else { "unsolvable" };
            output::say(format!(
                "# {}, {}, {verdict}\n{}\n",
                plural(graph.nodes, "node"),
                plural(graph.edges, "edge"),
                drawing.picture().join("\n")
            ))?;
        }
        by_pegs[drawing.count()].push(graph);
    }
    if json || list {
        return Ok(());
    }
    let rows = by_pegs.iter().enumerate().map(|(pegs, graphs)| {
        let count = |test: fn(&Summary) -> bool| graphs.iter().filter(|graph| test(graph)).count();
        let largest = graphs.iter().map(|graph| graph.nodes).max().unwrap_or(0);
        Vec::from(
            [pegs, graphs.len(), count(|graph| graph.depth >= 2), count(|graph| graph.solvable), largest]
                .map(|count| count.to_string()),
        )
    });
    output::say(output::table(["Pegs>", "Classes>", "With two jumps or more>", "Solvable>", "Largest graph>"], rows))
}

pub fn embed(boards: Option<Vec<Peg>>, json: bool) -> Result<()> {
    let boards =
        boards.unwrap_or_else(|| studies::census(0).into_iter().filter_map(|drawing| drawing.check().ok()).collect());
    let (mut rows, mut gained) = (Vec::new(), [0; 3]);
    for board in &boards {
        let (alone, drawing) = (summary(board)?, board.drawing());
        let larger = EMBEDDINGS
            .iter()
            .map(|&(_, margin)| summary(&drawing.embedded(margin).map_err(Error::Input)?))
            .collect::<Result<Vec<_>>>()?;
        if json {
            let mut line = json!({"board": drawing.picture(), "alone": alone});
            EMBEDDINGS.iter().zip(&larger).for_each(|((name, _), graph)| line[name.replace('-', "_")] = json!(graph));
            output::json(&line)?;
        }
        let graphs = || [&alone].into_iter().chain(&larger);
        let first = graphs().position(|graph| graph.solvable);
        first.into_iter().for_each(|first| gained[first.div_ceil(4)] += 1);
        if boards.len() <= 20 || first.is_some_and(|first| first > 0) {
            let cell = |graph: &Summary| format!("{}{}", graph.nodes, if graph.solvable { " ✓" } else { "  " });
            rows.push([drawing.picture().join("/")].into_iter().chain(graphs().map(cell)).collect());
        }
    }
    if json {
        return Ok(());
    }
    output::say(output::table(
        ["Board".to_owned(), "alone>".to_owned()].into_iter().chain(EMBEDDINGS.map(|(name, _)| format!("{name}>"))),
        rows,
    ))?;
    let [alone, corner, centre] = gained;
    output::say(format!(
        "\nNodes of each graph; ✓ is solvable. Of {}, {alone} can be solved alone, {corner} more in a corner, and {centre} more in the centre.",
        plural(boards.len(), "board")
    ))
}
