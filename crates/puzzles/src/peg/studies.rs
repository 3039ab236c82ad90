//! The studies of Anoushka Muchhal's article: all 3 × 3 positions, and small boards within larger ones.

use rectangles_base::{Pos, Rect};
use serde::Serialize;

use super::drawing::{Drawing, Hole};
use super::graph::{Graph, MAX_NODES, Scope};
use super::position::Peg;
use super::shape::Shape;
use super::winning::WinningPositions;
use crate::budget::{Budget, Exhausted};

/// Empty holes added at the left, top, right and bottom.
pub type Margin = [i32; 4];

/// The article's embeddings, named by where the board ends up.
pub const EMBEDDINGS: [(&str, Margin); 5] = [
    ("top-left", [0, 0, 1, 1]),
    ("top-right", [1, 0, 0, 1]),
    ("bottom-left", [0, 1, 1, 0]),
    ("bottom-right", [1, 1, 0, 0]),
    ("centre", [1, 1, 1, 1]),
];

/// A position's multiway graph in figures, with symmetric positions apart.
#[derive(Clone, Copy, Serialize)]
pub struct GraphSummary {
    pub nodes: usize,
    pub edges: usize,
    /// The most jumps that can be made.
    pub depth: usize,
    pub solvable: bool,
}

impl GraphSummary {
    pub const OF_AN_EMPTY_BOARD: Self = Self { nodes: 1, edges: 0, depth: 0, solvable: false };

    pub fn of(start: &Peg, budget: &Budget) -> Result<Self, Exhausted> {
        let graph = Graph::new(start, &Scope { merged: false, pegs: 0..=usize::MAX, max_nodes: MAX_NODES });
        if graph.is_cut_short {
            return Err(Exhausted::Memory);
        }
        let solvable = !WinningPositions::find(start, budget)?.is_empty();
        Ok(Self { nodes: graph.nodes.len(), edges: graph.edges.len(), depth: graph.layers.len() - 1, solvable })
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Cell {
    Empty,
    Peg,
    Gap,
}

/// One of each class of 3 × 3 positions with this many gaps, the emptiest first.
pub fn census(gaps: usize) -> Vec<Drawing> {
    let square = Shape::new(Rect::sized(Pos::new(0, 0), 3, 3).cells().collect(), false);
    let mut found = Vec::new();
    for code in 0..3_usize.pow(9) {
        let digit = |index: usize| code / 3_usize.pow(index as u32) % 3;
        let cells: [Cell; 9] = std::array::from_fn(|index| [Cell::Empty, Cell::Peg, Cell::Gap][digit(index)]);
        if cells.iter().filter(|&&cell| cell == Cell::Gap).count() != gaps {
            continue;
        }

        let is_last_of_class =
            square.symmetries.iter().all(|symmetry| symmetry.iter().map(|&hole| cells[hole]).le(cells));
        if is_last_of_class {
            let not_gaps = square.holes.iter().zip(cells).filter(|&(_, cell)| cell != Cell::Gap);
            let holes = not_gaps.map(|(&pos, cell)| Hole { pos, has_peg: cell == Cell::Peg }).collect();
            found.push(Drawing { holes, ..Drawing::default() });
        }
    }
    found.sort_by_key(Drawing::peg_count);
    found
}

impl Drawing {
    /// This board as the inner one of a larger. Its gaps stay gaps.
    pub fn embedded(&self, [left, top, right, bottom]: Margin) -> Result<Peg, String> {
        if self.triangular {
            return Err("only a board on the square lattice can be given a margin".to_owned());
        }
        let bounds = self.to_position()?.shape.bounds();
        let inner = Rect::sized(Pos::new(left, top), bounds.width(), bounds.height());
        let outer = Rect::sized(Pos::new(0, 0), left + bounds.width() + right, top + bounds.height() + bottom);
        let moved = |pos: Pos| Pos::new(pos.x - bounds.left + left, pos.y - bounds.top + top);

        let own_holes = self.holes.iter().map(|&hole| Hole { pos: moved(hole.pos), ..hole });
        let margin_holes = outer.cells().filter(|&pos| !inner.contains(pos)).map(|pos| Hole { pos, has_peg: false });
        let holes = own_holes.chain(margin_holes).collect();
        Self { holes, triangular: false, finish: self.finish.map(moved), inner: Some(inner) }.to_position()
    }
}
