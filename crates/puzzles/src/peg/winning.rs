//! The positions that lie on a way from the start to one peg.
//!
//! Layers grow forward from the start and backward from the finishes, the smaller side first, until both have a layer
//! of the same number of pegs. What those two share can be won. From there outward, each layer keeps only the positions
//! that are a jump away from one that was kept. Boards that fit a map of bits have a quicker search of their own.

use super::dense::Numbering;
use super::dense_winning::winning_layers;
use super::layers::{Room, expected_next_size, map_chunks};
use super::move_generator::{Direction, MoveGenerator};
use super::position::Peg;
use super::position_set::PositionSet;
use super::shape::Pegs;
use crate::bitset::members;
use crate::budget::{Budget, Exhausted};

/// About how many neighbours a thin layer has for each of its own positions.
const GROWTH_OF_A_THIN_LAYER: usize = 5;

/// Keeps a forward search to a width. It then finds only some of the winning positions, and perhaps none.
pub struct Beam<'a> {
    pub width: usize,
    /// The lowest are kept.
    pub cost: &'a (dyn Fn(Pegs) -> u32 + Sync),
}

/// Classes are under the symmetries that keep the start and the finish.
pub struct WinningPositions {
    pub(super) generator: MoveGenerator,
    /// By jumps made, each sorted. If there is no solution, there are none.
    layers: Vec<Vec<Pegs>>,
    /// No beam left anything out.
    pub(super) is_complete: bool,
}

impl WinningPositions {
    pub fn find(start: &Peg, budget: &Budget) -> Result<Self, Exhausted> {
        let symmetries = start.shape.symmetries_keeping(&[start.pegs, start.allowed_finishes()]);
        match Numbering::if_worthwhile(start, &symmetries) {
            Some(numbering) if !start.is_ruled_out_by_class() => Self::find_on_maps(start, &numbering, budget),
            _ => Self::find_within(start, None, budget),
        }
    }

    pub(super) fn find_on_maps(start: &Peg, numbering: &Numbering, budget: &Budget) -> Result<Self, Exhausted> {
        let generator = generator_for(start);
        let mut layers = winning_layers(start, numbering, budget)?;
        layers.retain(|layer| !layer.is_empty());
        for layer in &mut layers {
            budget.check()?;
            for pegs in layer.iter_mut() {
                *pegs = generator.class_of(*pegs);
            }
            layer.sort_unstable();
        }
        Ok(Self { generator, layers, is_complete: true })
    }

    pub(super) fn find_within(start: &Peg, beam: Option<Beam>, budget: &Budget) -> Result<Self, Exhausted> {
        let mut search = Search::new(start, beam, budget);
        let mut layers = Vec::new();
        if search.grow_until_the_sides_meet()? {
            layers = search.keep_what_is_connected()?;
        }
        Ok(Self { generator: search.generator, layers, is_complete: search.is_complete })
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// For a position that the start leads to.
    pub(super) fn contains(&self, pegs: Pegs) -> bool {
        let Some(jumps) = self.layers.len().checked_sub(pegs.count_ones() as usize) else { return false };
        let Some(layer) = self.layers.get(jumps) else { return false };
        layer.binary_search(&self.generator.class_of(pegs)).is_ok()
    }

    pub(super) fn layers(&self) -> &[Vec<Pegs>] {
        &self.layers
    }
}

fn generator_for(start: &Peg) -> MoveGenerator {
    MoveGenerator::new(&start.shape, start.shape.symmetries_keeping(&[start.pegs, start.allowed_finishes()]))
}

struct Search<'a> {
    start: &'a Peg,
    beam: Option<Beam<'a>>,
    budget: &'a Budget,
    generator: MoveGenerator,
    /// By jumps from the start.
    forward: Vec<Vec<Pegs>>,
    /// By jumps to a finish.
    backward: Vec<Vec<Pegs>>,
    /// The finish is the start with pegs and holes swapped. Then so is every layer on the way back from it.
    finish_is_complement: bool,
    is_complete: bool,
}

impl<'a> Search<'a> {
    fn new(start: &'a Peg, beam: Option<Beam<'a>>, budget: &'a Budget) -> Self {
        let generator = generator_for(start);
        let finishes = start.possible_finishes();
        let last_layer =
            members(finishes).map(|hole| 1 << hole).filter(|&peg| generator.class_of(peg) == peg).collect();
        Self {
            start,
            beam,
            budget,
            generator,
            forward: vec![vec![start.pegs]],
            backward: vec![last_layer],
            finish_is_complement: start.finishes_in_its_complement(),
            is_complete: true,
        }
    }

    /// Returns `false` if a side dies out first.
    fn grow_until_the_sides_meet(&mut self) -> Result<bool, Exhausted> {
        while self.forward.len() + self.backward.len() <= self.start.peg_count() {
            let forward_size = self.forward.last().map_or(0, Vec::len);
            let backward_size = self.backward.last().map_or(0, Vec::len);
            if forward_size == 0 || backward_size == 0 {
                return Ok(false);
            }
            if forward_size <= backward_size {
                self.grow_forward()?;
            } else {
                self.grow_backward()?;
            }
        }
        Ok(true)
    }

    fn grow_forward(&mut self) -> Result<(), Exhausted> {
        let mut next = self.layer_after(&self.forward, Direction::Forward)?;
        if let Some(beam) = &self.beam
            && next.len() > beam.width
        {
            beam.narrow(&mut next);
            self.is_complete = false;
        }
        self.forward.push(next);
        Ok(())
    }

    fn grow_backward(&mut self) -> Result<(), Exhausted> {
        let next = match self.forward.get(self.backward.len()) {
            Some(counterpart) if self.finish_is_complement && self.is_complete => self.complement(counterpart),
            _ => self.layer_after(&self.backward, Direction::Backward)?,
        };
        self.backward.push(next);
        Ok(())
    }

    fn layer_after(&self, side: &[Vec<Pegs>], direction: Direction) -> Result<Vec<Pegs>, Exhausted> {
        let last = &side[side.len() - 1];
        let before_last = &side[side.len().saturating_sub(2)];
        let expected_positions = match &self.beam {
            Some(beam) if last.len() == beam.width => GROWTH_OF_A_THIN_LAYER * beam.width,
            _ => expected_next_size(before_last.len(), last.len()),
        };
        let room = Room { expected_positions, free_bytes: self.free_bytes() };
        Ok(self.generator.next_layer(last, direction, room, self.budget)?.into_positions())
    }

    fn complement(&self, layer: &[Pegs]) -> Vec<Pegs> {
        let all_holes = self.start.shape.all_holes();
        let class_of_complement = |&pegs: &Pegs| self.generator.class_of(pegs ^ all_holes);
        map_chunks(layer, |chunk| chunk.iter().map(class_of_complement).collect::<Vec<_>>()).concat()
    }

    /// The winning layers, once the sides have met. The sides are used up on the way, to free their memory.
    fn keep_what_is_connected(&mut self) -> Result<Vec<Vec<Pegs>>, Exhausted> {
        let mut layers = vec![self.take_meeting_layer()?];
        while let Some(earlier) = self.forward.pop() {
            let kept = self.keep_neighbours(&earlier, &layers[0], Direction::Backward)?;
            layers.insert(0, kept);
        }
        while let Some(later) = self.backward.pop() {
            let kept = self.keep_neighbours(&later, &layers[layers.len() - 1], Direction::Forward)?;
            layers.push(kept);
        }

        layers.retain(|layer| !layer.is_empty());
        for layer in &mut layers {
            self.budget.check()?;
            layer.sort_unstable();
        }
        Ok(layers)
    }

    /// What the last layers of the two sides share.
    fn take_meeting_layer(&mut self) -> Result<Vec<Pegs>, Exhausted> {
        self.budget.check()?;
        let from_start = self.forward.pop().unwrap_or_default();
        let from_finish = self.backward.pop().unwrap_or_default();
        let bytes_of_set = 3 * size_of_val(&from_finish[..]);
        if bytes_of_set > self.free_bytes().saturating_sub(size_of_val(&from_start[..])) {
            return Err(Exhausted::Memory);
        }
        Ok(intersection(&from_start, &PositionSet::of(&from_finish)))
    }

    /// Those of `layer` that are a jump away from one of `winning`.
    fn keep_neighbours(&self, layer: &[Pegs], winning: &[Pegs], direction: Direction) -> Result<Vec<Pegs>, Exhausted> {
        let room = Room { expected_positions: GROWTH_OF_A_THIN_LAYER * winning.len(), free_bytes: self.free_bytes() };
        let neighbours = self.generator.next_layer(winning, direction, room, self.budget)?;
        Ok(intersection(layer, &neighbours))
    }

    fn free_bytes(&self) -> usize {
        let used = self.forward.iter().chain(&self.backward).map(|layer| size_of_val(&layer[..])).sum();
        // An eighth is kept back for what sorting and filtering need.
        (Budget::MAX_BYTES / 8 * 7).saturating_sub(used)
    }
}

fn intersection(layer: &[Pegs], set: &PositionSet) -> Vec<Pegs> {
    let members_of_set = |chunk: &[Pegs]| {
        let mut kept = Vec::new();
        set.find_all(chunk, |index, _| kept.push(chunk[index]));
        kept
    };
    map_chunks(layer, members_of_set).concat()
}

impl Beam<'_> {
    /// For a layer that is wider than the beam.
    fn narrow(&self, layer: &mut Vec<Pegs>) {
        let costs = map_chunks(layer, |chunk| chunk.iter().map(|&pegs| (self.cost)(pegs)).collect::<Vec<_>>()).concat();
        let cutoff = *costs.clone().select_nth_unstable(self.width).1;

        // The layer's order depends on the threads' timing, so ties go by a hash of the positions themselves.
        let at_cutoff = layer.iter().zip(&costs).filter(|&(_, &cost)| cost == cutoff);
        let mut tied: Vec<Pegs> = at_cutoff.map(|(&pegs, _)| pegs).collect();
        tied.sort_unstable_by_key(|pegs| pegs.wrapping_mul(0x2545_f491_4f6c_dd1d));

        let mut costs = costs.into_iter();
        layer.retain(|_| costs.next().is_some_and(|cost| cost < cutoff));
        layer.extend_from_slice(&tied[..self.width - layer.len()]);
        layer.shrink_to_fit();
    }
}
