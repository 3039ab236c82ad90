//! How many solutions there are, and how short the shortest is.
//!
//! Both are worked out for each winning position from those a jump later, starting at the finishes.

use super::layers::map_chunks_within;
use super::move_generator::{Direction, MoveGenerator};
use super::position::Peg;
use super::position_set::PositionSet;
use super::shape::{Pegs, Shape, set_of};
use super::winning::WinningPositions;
use crate::bitset::contains;
use crate::budget::{Budget, Exhausted};

/// The ways from a position to the end.
#[derive(Clone, Copy, Default)]
pub struct Solutions {
    /// It stops at the largest number that it can hold.
    pub count: u128,
    /// With a chain of jumps by one peg as one move.
    pub fewest_moves: u8,
    /// The pegs that can make the first of that few moves.
    first_movers: Pegs,
}

impl Solutions {
    const OF_A_FINISH: Self = Self { count: 1, fewest_moves: 0, first_movers: 0 };
    const NONE_YET: Self = Self { count: 0, fewest_moves: u8::MAX, first_movers: 0 };

    /// Takes note of a solution of so many moves that begins with the peg in this hole.
    fn note_length(&mut self, moves: u8, first_mover: usize) {
        if moves < self.fewest_moves {
            self.fewest_moves = moves;
            self.first_movers = 0;
        }
        if moves == self.fewest_moves {
            self.first_movers |= 1 << first_mover;
        }
    }
}

/// A layer whose solutions are known.
struct SolvedLayer {
    classes: PositionSet,
    /// By slot of `classes`.
    solutions: Vec<Solutions>,
}

impl WinningPositions {
    pub fn solutions(&self, start: &Peg, budget: &Budget) -> Result<Solutions, Exhausted> {
        let Some((finishes, earlier_layers)) = self.layers().split_last() else { return Ok(Solutions::default()) };
        // A position of the widest layer has three slots and one result on its way.
        let widest = self.layers().iter().map(Vec::len).max().unwrap_or(0);
        let bytes_of_layers: usize = self.layers().iter().map(|layer| size_of_val(&layer[..])).sum();
        if bytes_of_layers + widest * (3 * size_of::<Pegs>() + 4 * size_of::<Solutions>()) > Budget::MAX_BYTES {
            return Err(Exhausted::Memory);
        }

        let classes = PositionSet::of(finishes);
        let mut later = SolvedLayer { solutions: vec![Solutions::OF_A_FINISH; classes.slot_count()], classes };

        for layer in earlier_layers.iter().rev() {
            let found =
                map_chunks_within(layer, budget, |chunk| solutions_of(chunk, &later, &self.generator, &start.shape))?;
            later.classes = PositionSet::of(layer);
            later.solutions.resize(later.classes.slot_count(), Solutions::default());
            let slots = layer.iter().filter_map(|&pegs| later.classes.slot_of(pegs));
            for (slot, solutions) in slots.zip(found.into_iter().flatten()) {
                later.solutions[slot] = solutions;
            }
        }
        Ok(later.classes.slot_of(start.pegs).map(|slot| later.solutions[slot]).unwrap_or_default())
    }
}

/// The solutions of positions that are one jump before `later`.
fn solutions_of(positions: &[Pegs], later: &SolvedLayer, generator: &MoveGenerator, shape: &Shape) -> Vec<Solutions> {
    // Each step is done for all jumps at once, so that its reads from memory do not wait for each other.
    let mut jumps = Vec::new();
    let mut classes = Vec::new();
    generator.visit_jumps(positions, Direction::Forward, |index, line, class| {
        jumps.push((index, line));
        classes.push(class);
    });
    let mut winning_jumps = Vec::new();
    later.classes.find_all(&classes, |jump, slot| winning_jumps.push((jump, slot)));
    let onward: Vec<Solutions> = winning_jumps.iter().map(|&(_, slot)| later.solutions[slot]).collect();

    let mut found = vec![Solutions::NONE_YET; positions.len()];
    for (&(jump, _), onward) in winning_jumps.iter().zip(onward) {
        let (index, line) = jumps[jump];
        let own = &mut found[index];
        own.count = own.count.saturating_add(onward.count);
        if onward.fewest_moves > own.fewest_moves {
            continue;
        }

        let pegs = positions[index];
        let holes @ [one_end, _, other_end] = shape.lines[line];
        let (from, to) = if contains(pegs, one_end) { (one_end, other_end) } else { (other_end, one_end) };
        // `onward` is for the class, so the hole that the peg lands in is turned in the same way.
        let landed_in = generator.symmetry_to(pegs ^ set_of(holes), classes[jump])[to];
        let continues_a_chain = contains(onward.first_movers, landed_in);
        own.note_length(onward.fewest_moves + u8::from(!continues_a_chain), from);
    }
    found
}
