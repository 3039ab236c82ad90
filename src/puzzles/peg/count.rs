//! The size of a whole multiway graph, layer by layer, with only two layers in memory.

use serde::Serialize;

use super::engine::{Direction, Engine, by_chunks, collect, guess_after};
use super::shape::Pegs;
use super::{Peg, Winning};
use crate::puzzles::{Budget, Exhausted};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Layer {
    pub pegs: usize,
    pub positions: usize,
    /// Under all the symmetries of the board's shape.
    pub classes: usize,
}

/// Counts layers that are listed under some of a shape's symmetries.
struct Counter {
    listed_under: Engine,
    whole: Engine,
}

impl Counter {
    fn new(start: &Peg, kept: &[Pegs]) -> Self {
        let engine = |symmetries| Engine::new(&start.shape, symmetries);
        Self {
            listed_under: engine(start.shape.symmetries_keeping(kept)),
            whole: engine(start.shape.symmetries.clone()),
        }
    }

    fn count(&self, layer: &[Pegs], budget: &Budget) -> Result<Layer, Exhausted> {
        let sizes =
            by_chunks(layer, |chunk| chunk.iter().map(|&pegs| self.listed_under.class_size(pegs)).sum::<usize>());
        let merge =
            |chunk: &[Pegs], out: &mut Vec<Pegs>| out.extend(chunk.iter().map(|&pegs| self.whole.class_of(pegs)));
        let classes = if self.listed_under.symmetries.len() == self.whole.symmetries.len() {
            layer.len()
        } else {
            collect(layer, layer.len(), memory_beside(layer), budget, merge)?.into_positions().len()
        };
        Ok(Layer { pegs: layer[0].count_ones() as usize, positions: sizes.iter().sum(), classes })
    }
}

fn memory_beside(layer: &[Pegs]) -> usize {
    (Budget::MEMORY / 16 * 15).saturating_sub(size_of_val(layer))
}

impl Peg {
    /// Reports each layer of reachable positions as soon as it is known.
    pub fn count_layers(&self, budget: &Budget, mut report: impl FnMut(Layer)) -> Result<(), Exhausted> {
        let (counter, mut layer, mut before) = (Counter::new(self, &[self.pegs]), vec![self.pegs], 1);
        while !layer.is_empty() {
            report(counter.count(&layer, budget)?);
            let next = counter.listed_under.step(
                &layer,
                Direction::Forward,
                guess_after(before, layer.len()),
                memory_beside(&layer),
                budget,
            )?;
            before = layer.len();
            drop(layer);
            layer = next.into_positions();
        }
        Ok(())
    }

    pub fn count_winning(&self, winning: &Winning, budget: &Budget) -> Result<Vec<Layer>, Exhausted> {
        let counter = Counter::new(self, &[self.pegs, self.goals()]);
        winning.layers().iter().map(|layer| counter.count(layer, budget)).collect()
    }
}
