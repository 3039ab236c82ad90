//! The winning positions, by a search on maps of bits.
//!
//! It marks all that the start leads to, and goes back from the finishes through those. If the finish is the start with
//! pegs and holes swapped, a solution that is swapped and played backwards is another, so half a search is enough.

use super::dense::{Map, Numbering};
use super::move_generator::Direction;
use super::position::Peg;
use super::shape::Pegs;
use crate::bitset::members;
use crate::budget::{Budget, Exhausted};

/// One position of each winning class, by jumps made. If there is no solution, the layers are empty.
pub fn winning_layers(start: &Peg, numbering: &Numbering, budget: &Budget) -> Result<Vec<Vec<Pegs>>, Exhausted> {
    let all_jumps = start.peg_count() - 1;
    let jumps = if start.finishes_in_its_complement() { all_jumps.div_ceil(2) } else { all_jumps };

    // Layers differ in their number of pegs, so one map holds them all.
    let mut reached = numbering.map_of([start.pegs]);
    let mut layer = reached.clone();
    let mut next = numbering.empty_map();
    for _ in 0..jumps {
        numbering.step(&mut layer, Direction::Forward, &mut next, budget)?;
        std::mem::swap(&mut layer, &mut next);
        combine(&mut reached, &layer, |a, b| a | b);
    }

    let all_holes = start.shape.all_holes();
    if jumps < all_jumps {
        numbering.keep_complements_of(&mut layer, &reached, all_holes);
    } else {
        let finishes = numbering.map_of(members(start.possible_finishes()).map(|hole| 1 << hole));
        combine(&mut layer, &finishes, |a, b| a & b);
    }

    let bytes_of_maps = 3 * size_of_val(&layer[..]);
    let mut layers = vec![numbering.positions(&layer, bytes_of_maps)?];
    for _ in 0..jumps {
        numbering.step(&mut layer, Direction::Backward, &mut next, budget)?;
        std::mem::swap(&mut layer, &mut next);
        combine(&mut layer, &reached, |a, b| a & b);
        // Each layer may be needed twice, for its complement.
        let bytes_of_layers: usize = layers.iter().map(|layer| size_of_val(&layer[..])).sum();
        layers.push(numbering.positions(&layer, bytes_of_maps + 2 * bytes_of_layers)?);
    }
    drop((reached, layer, next));

    layers.reverse();
    for counterpart in (0..all_jumps - jumps).rev() {
        layers.push(layers[counterpart].iter().map(|pegs| pegs ^ all_holes).collect());
    }
    Ok(layers)
}

fn combine(map: &mut Map, other: &Map, operation: impl Fn(u64, u64) -> u64) {
    for (word, &other) in map.iter_mut().zip(other) {
        *word = operation(*word, other);
    }
}
