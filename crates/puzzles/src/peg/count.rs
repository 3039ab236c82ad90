//! The size of a whole multiway graph, layer by layer, with only two layers in memory.

use serde::Serialize;

use super::layers::{Room, collect_set, expected_next_size, map_chunks};
use super::move_generator::{Direction, MoveGenerator};
use super::position::Peg;
use super::shape::Pegs;
use super::winning::WinningPositions;
use crate::budget::{Budget, Exhausted};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LayerCount {
    pub pegs: usize,
    pub positions: usize,
    /// Under all the symmetries of the board's shape.
    pub classes: usize,
}

impl Peg {
    /// Reports each layer of reachable positions as soon as it is known.
    pub fn count_layers(&self, budget: &Budget, mut report: impl FnMut(LayerCount)) -> Result<(), Exhausted> {
        let counter = Counter::new(self, &[self.pegs]);
        let mut layer = vec![self.pegs];
        let mut previous_size = 1;
        while !layer.is_empty() {
            report(counter.count(&layer, budget)?);

            let room = room_beside(&layer, expected_next_size(previous_size, layer.len()));
            let next = counter.listed_under.next_layer(&layer, Direction::Forward, room, budget)?;
            previous_size = layer.len();
            drop(layer);
            layer = next.into_positions();
        }
        Ok(())
    }

    pub fn count_winning(&self, winning: &WinningPositions, budget: &Budget) -> Result<Vec<LayerCount>, Exhausted> {
        let counter = Counter::new(self, &[self.pegs, self.allowed_finishes()]);
        winning.layers().iter().map(|layer| counter.count(layer, budget)).collect()
    }
}

/// Counts layers that are listed under only some of a shape's symmetries.
struct Counter {
    listed_under: MoveGenerator,
    all_symmetries: MoveGenerator,
}

impl Counter {
    /// The layers are listed under the symmetries that keep each of the sets in `kept`.
    fn new(start: &Peg, kept: &[Pegs]) -> Self {
        let shape = &start.shape;
        Self {
            listed_under: MoveGenerator::new(shape, shape.symmetries_keeping(kept)),
            all_symmetries: MoveGenerator::new(shape, shape.symmetries.clone()),
        }
    }

    fn count(&self, layer: &[Pegs], budget: &Budget) -> Result<LayerCount, Exhausted> {
        let count_positions =
            |chunk: &[Pegs]| chunk.iter().map(|&pegs| self.listed_under.class_size(pegs)).sum::<usize>();
        Ok(LayerCount {
            pegs: layer[0].count_ones() as usize,
            positions: map_chunks(layer, count_positions).into_iter().sum(),
            classes: self.count_classes(layer, budget)?,
        })
    }

    fn count_classes(&self, layer: &[Pegs], budget: &Budget) -> Result<usize, Exhausted> {
        if self.listed_under.symmetry_count() == self.all_symmetries.symmetry_count() {
            return Ok(layer.len());
        }
        let classes = collect_set(layer, room_beside(layer, layer.len()), budget, |positions, classes| {
            classes.extend(positions.iter().map(|&pegs| self.all_symmetries.class_of(pegs)));
        })?;
        Ok(classes.into_positions().len())
    }
}

fn room_beside(layer: &[Pegs], expected_positions: usize) -> Room {
    // A sixteenth is kept back for everything else.
    let free_bytes = (Budget::MAX_BYTES / 16 * 15).saturating_sub(size_of_val(layer));
    Room { expected_positions, free_bytes }
}
