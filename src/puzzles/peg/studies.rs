//! The studies of Anoushka Muchhal's article: all 3 × 3 positions, and small boards within larger ones.

use serde::Serialize;

use super::{Drawing, Graph, MOST_NODES, Peg, Scope, Winning};
use crate::puzzles::{Budget, Exhausted};
use rectangles_core::{Pos, Rect};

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
pub struct Summary {
    pub nodes: usize,
    pub edges: usize,
    /// The most jumps that can be made.
    pub depth: usize,
    pub solvable: bool,
}

impl Summary {
    pub const OF_AN_EMPTY_BOARD: Self = Self { nodes: 1, edges: 0, depth: 0, solvable: false };

    pub fn of(start: &Peg, budget: &Budget) -> Result<Self, Exhausted> {
        let graph = Graph::new(start, &Scope { merged: false, pegs: 0..=usize::MAX, most_nodes: MOST_NODES });
        if graph.is_cut_short {
            return Err(Exhausted::Memory);
        }
        let solvable = !Winning::find(start, None, budget)?.is_empty();
        Ok(Self { nodes: graph.nodes.len(), edges: graph.edges.len(), depth: graph.layers.len() - 1, solvable })
    }
}

/// One of each class of 3 × 3 positions with this many gaps, the emptiest first.
pub fn census(gaps: usize) -> Vec<Drawing> {
    const GAP: u32 = 2;
    let cell = |index: usize| Pos::new(index as i32 % 3, index as i32 / 3);
    let square = super::Shape::new((0..9).map(cell).collect(), false);
    let boards =
        (0..3_u32.pow(9)).map(|code| std::array::from_fn::<u32, 9, _>(|index| code / 3_u32.pow(index as u32) % 3));
    let mut found: Vec<Drawing> = boards
        .filter(|cells| cells.iter().filter(|&&cell| cell == GAP).count() == gaps)
        .filter(|cells| square.symmetries.iter().all(|symmetry| symmetry.iter().map(|&hole| cells[hole]).le(*cells)))
        .map(|cells| Drawing {
            holes: (0..9).filter(|&index| cells[index] != GAP).map(|index| (cell(index), cells[index] == 1)).collect(),
            ..Drawing::default()
        })
        .collect();
    found.sort_by_key(Drawing::count);
    found
}

impl Drawing {
    pub fn count(&self) -> usize {
        self.holes.iter().filter(|&&(_, has_peg)| has_peg).count()
    }

    /// This board as the inner one of a larger. Its gaps stay gaps.
    pub fn embedded(&self, [left, top, right, bottom]: Margin) -> Result<Peg, String> {
        if self.triangular {
            return Err("only a board on the square lattice can be given a margin".to_owned());
        }
        let bounds = self.clone().check()?.shape.bounds();
        let moved = |pos: Pos| Pos::new(pos.x - bounds.left + left, pos.y - bounds.top + top);
        let inner = Rect::sized(Pos::new(left, top), bounds.width(), bounds.height());
        let outer = Rect::sized(Pos::new(0, 0), left + bounds.width() + right, top + bounds.height() + bottom);
        let added = outer.cells().filter(|&pos| !inner.contains(pos)).map(|pos| (pos, false));
        let holes = self.holes.iter().map(|&(pos, has_peg)| (moved(pos), has_peg)).chain(added).collect();
        Self { holes, triangular: false, finish: self.finish.map(moved), inner: Some(inner) }.check()
    }
}
