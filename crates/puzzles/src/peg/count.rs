//! The size of a whole multiway graph, layer by layer, with only two layers in memory.

use serde::Serialize;

use super::dense::Numbering;
use super::layers::{Room, collect_set, expected_next_size, map_chunks_within};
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
        if let Some(numbering) = Numbering::if_worthwhile(self, counter.listed_under.symmetries()) {
            return self.count_layers_on_maps(&numbering, budget, report);
        }

        let mut layer = vec![self.pegs];
        let mut previous_size = 1;
        while !layer.is_empty() {
            report(counter.count(&layer, 0, budget)?);

            let room = room_beside(&layer, expected_next_size(previous_size, layer.len()));
            let next = counter.listed_under.next_layer(&layer, Direction::Forward, room, budget)?;
            previous_size = layer.len();
            drop(layer);
            layer = next.into_positions();
        }
        Ok(())
    }

    pub(super) fn count_layers_on_maps(
        &self,
        numbering: &Numbering,
        budget: &Budget,
        mut report: impl FnMut(LayerCount),
    ) -> Result<(), Exhausted> {
        let counter = Counter::new(self, &[self.pegs]);
        let mut layer = numbering.map_of([self.pegs]);
        let mut next = numbering.empty_map();
        loop {
            let positions = numbering.positions(&layer, 2 * size_of_val(&layer[..]))?;
            if positions.is_empty() {
                return Ok(());
            }
            report(counter.count(&positions, 2 * size_of_val(&layer[..]), budget)?);
            numbering.step(&mut layer, Direction::Forward, &mut next, budget)?;
            std::mem::swap(&mut layer, &mut next);
        }
    }

    pub fn count_winning(&self, winning: &WinningPositions, budget: &Budget) -> Result<Vec<LayerCount>, Exhausted> {
        let counter = Counter::new(self, &[self.pegs, self.allowed_finishes()]);
        winning.layers().iter().map(|layer| counter.count(layer, 0, budget)).collect()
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

    /// `used_bytes` are held besides the layer.
    fn count(&self, layer: &[Pegs], used_bytes: usize, budget: &Budget) -> Result<LayerCount, Exhausted> {
        let count_positions =
            |chunk: &[Pegs]| chunk.iter().map(|&pegs| self.listed_under.class_size(pegs)).sum::<usize>();
        Ok(LayerCount {
            pegs: layer[0].count_ones() as usize,
            positions: map_chunks_within(layer, budget, count_positions)?.into_iter().sum(),
            classes: self.count_classes(layer, used_bytes, budget)?,
        })
    }

    fn count_classes(&self, layer: &[Pegs], used_bytes: usize, budget: &Budget) -> Result<usize, Exhausted> {
        if self.listed_under.symmetries().len() == self.all_symmetries.symmetries().len() {
            return Ok(layer.len());
        }
        let mut room = room_beside(layer, layer.len());
        room.free_bytes = room.free_bytes.saturating_sub(used_bytes);
        let classes = collect_set(layer, room, budget, |positions, classes| {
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
