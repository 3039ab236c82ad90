//! The positions that lie on a way from the start to one peg, found by searching from both ends.

use super::Peg;
use super::engine::{Direction, Engine, by_chunks, guess_after};
use super::shape::{Pegs, members, set_of};
use super::table::Table;
use crate::puzzles::{Budget, Exhausted};

/// Keeps a forward search to a width. It then finds only some of the winning positions, and perhaps none.
pub struct Beam<'a> {
    pub width: usize,
    /// The lowest are kept.
    pub cost: &'a (dyn Fn(Pegs) -> u32 + Sync),
}

/// Classes are under the symmetries that keep the start and the finish.
pub struct Winning {
    engine: Engine,
    /// By jumps made. If there is no solution, there are none.
    layers: Vec<Vec<Pegs>>,
    /// No beam left anything out.
    pub is_whole: bool,
}

/// The ways from a position to the end.
#[derive(Clone, Copy, Default)]
pub struct Ways {
    /// It stops at the largest number that it can hold.
    pub solutions: u128,
    /// With a chain of jumps by one peg as one move.
    pub fewest_moves: u8,
    /// The pegs that can make the first of that few moves.
    openers: Pegs,
}

impl Winning {
    pub fn find(start: &Peg, beam: Option<Beam>, budget: &Budget) -> Result<Self, Exhausted> {
        let engine = Engine::new(&start.shape, start.shape.symmetries_keeping(&[start.pegs, start.goals()]));
        let goals =
            members(start.possible_finishes()).map(|hole| 1 << hole).filter(|&goal| engine.class_of(goal) == goal);
        let mut sides = [vec![vec![start.pegs]], vec![goals.collect()]];
        // If the finish is the start with pegs and holes swapped, so is every layer on the way back from it.
        let all = start.shape.all();
        let ends_mirror = start.possible_finishes() == start.pegs ^ all && start.count() + 1 == start.shape.holes.len();
        let mut winning = Self { engine, layers: Vec::new(), is_whole: true };
        let width = beam.as_ref().map_or(usize::MAX, |beam| beam.width);
        let free = |layers: &[Vec<Pegs>], more: &[Vec<Pegs>]| {
            // An eighth is kept back for what sorting and sifting need.
            (Budget::MEMORY / 8 * 7)
                .saturating_sub(layers.iter().chain(more).map(|layer| size_of_val(&layer[..])).sum())
        };
        while sides[0].len() + sides[1].len() <= start.count() {
            let [ahead, behind] = [0, 1].map(|side| sides[side].last().map_or(0, Vec::len));
            if ahead == 0 || behind == 0 {
                return Ok(winning);
            }
            let (side, direction) = if ahead <= behind { (0, Direction::Forward) } else { (1, Direction::Backward) };
            let (layers, memory) = (&sides[side], free(&sides[0], &sides[1]));
            let (before, last) = (&layers[layers.len().saturating_sub(2)], &layers[layers.len() - 1]);
            let guess = if last.len() == width { 5 * width } else { guess_after(before.len(), last.len()) };
            let mut next = match sides[0].get(layers.len()).filter(|_| side == 1 && ends_mirror && winning.is_whole) {
                Some(mirrored) => by_chunks(mirrored, |chunk| {
                    Vec::from_iter(chunk.iter().map(|pegs| winning.engine.class_of(pegs ^ all)))
                })
                .concat(),
                None => winning.engine.step(last, direction, guess, memory, budget)?.into_positions(),
            };
            if let Some(beam) = beam.as_ref().filter(|_| side == 0 && next.len() > width) {
                (next, winning.is_whole) = (beam.narrow(next), false);
            }
            sides[side].push(next);
        }
        let [mut ahead, mut behind] = sides;
        let (Some(from_start), Some(from_end)) = (ahead.pop(), behind.pop()) else { return Ok(winning) };
        if 3 * size_of_val(&from_end[..]) > free(&ahead, &behind).saturating_sub(size_of_val(&from_start[..])) {
            return Err(Exhausted::Memory);
        }
        let mut layers = vec![within(&from_start, &Table::of(&from_end))];
        drop((from_start, from_end));
        for direction in [Direction::Backward, Direction::Forward] {
            while let Some(layer) = if direction == Direction::Backward { ahead.pop() } else { behind.pop() } {
                let last = &layers[layers.len() - 1];
                let near = winning.engine.step(last, direction, 5 * last.len(), free(&ahead, &behind), budget)?;
                layers.push(within(&layer, &near));
            }
            if direction == Direction::Backward {
                layers.reverse();
            }
        }
        layers.retain(|layer| !layer.is_empty());
        layers.iter_mut().for_each(|layer| layer.sort_unstable());
        Ok(Self { layers, ..winning })
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// For a position that the start leads to.
    pub fn contains(&self, pegs: Pegs) -> bool {
        let jumps = self.layers.len().checked_sub(pegs.count_ones() as usize);
        jumps
            .and_then(|jumps| self.layers.get(jumps))
            .is_some_and(|layer| layer.binary_search(&self.engine.class_of(pegs)).is_ok())
    }

    pub fn layers(&self) -> &[Vec<Pegs>] {
        &self.layers
    }

    pub fn ways(&self, start: &Peg) -> Ways {
        let Some((last, earlier)) = self.layers.split_last() else { return Ways::default() };
        let mut later = Table::of(last);
        let mut ways = vec![Ways { solutions: 1, ..Ways::default() }; later.slots()];
        for layer in earlier.iter().rev() {
            let found = by_chunks(layer, |chunk| {
                let mut found = vec![Ways { fewest_moves: u8::MAX, ..Ways::default() }; chunk.len()];
                let (mut jumps, mut classes, mut slots) = (Vec::new(), Vec::new(), Vec::new());
                self.engine.each_jump(chunk, Direction::Forward, |place, line, class| {
                    jumps.push((place, line));
                    classes.push(class);
                });
                later.find_all(&classes, |jump, slot| slots.push((jump, slot)));
                // Fetched on their own, these do not wait for each other.
                let onward: Vec<Ways> = slots.iter().map(|&(_, slot)| ways[slot]).collect();
                for (&(jump, _), onward) in slots.iter().zip(onward) {
                    let ((place, line), class) = (jumps[jump], classes[jump]);
                    let (pegs, own, [a, b, c]) = (chunk[place], &mut found[place], start.shape.lines[line]);
                    let (from, to) = if pegs >> a & 1 == 1 { (a, c) } else { (c, a) };
                    own.solutions = own.solutions.saturating_add(onward.solutions);
                    if onward.fewest_moves > own.fewest_moves {
                        continue;
                    }
                    let landed = self.engine.symmetry_to(pegs ^ set_of([a, b, c]), class)[to];
                    let moves = onward.fewest_moves + u8::from(onward.openers >> landed & 1 == 0);
                    if moves < own.fewest_moves {
                        (own.fewest_moves, own.openers) = (moves, 0);
                    }
                    own.openers |= Pegs::from(moves == own.fewest_moves) << from;
                }
                found
            });
            later = Table::of(layer);
            ways.resize(later.slots(), Ways::default());
            for (slot, found) in layer.iter().filter_map(|&pegs| later.slot_of(pegs)).zip(found.into_iter().flatten()) {
                ways[slot] = found;
            }
        }
        later.slot_of(start.pegs).map(|slot| ways[slot]).unwrap_or_default()
    }
}

fn within(layer: &[Pegs], set: &Table) -> Vec<Pegs> {
    let sift = |chunk: &[Pegs]| {
        let mut kept = Vec::new();
        set.find_all(chunk, |place, _| kept.push(chunk[place]));
        kept
    };
    by_chunks(layer, sift).concat()
}

impl Beam<'_> {
    fn narrow(&self, mut layer: Vec<Pegs>) -> Vec<Pegs> {
        let costs = by_chunks(&layer, |chunk| Vec::from_iter(chunk.iter().map(|&pegs| (self.cost)(pegs)))).concat();
        let bar = *costs.clone().select_nth_unstable(self.width).1;
        // The table's order depends on the threads' timing, so ties go by the positions themselves.
        let mut tied: Vec<Pegs> =
            layer.iter().zip(&costs).filter(|&(_, &cost)| cost == bar).map(|(&pegs, _)| pegs).collect();
        tied.sort_unstable_by_key(|pegs| pegs.wrapping_mul(0x2545_f491_4f6c_dd1d));
        let mut costs = costs.into_iter();
        layer.retain(|_| costs.next().is_some_and(|cost| cost < bar));
        layer.extend_from_slice(&tied[..self.width - layer.len()]);
        layer.shrink_to_fit();
        layer
    }
}
