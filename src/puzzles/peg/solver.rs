//! Finds one solution with a beam that widens until it finds one, or leaves nothing out.

use super::shape::{Pegs, members, set_of};
use super::winning::{Beam, Winning};
use super::{Jump, Peg};
use crate::puzzles::{Budget, Verdict};

const FIRST_WIDTH: usize = 16;

pub fn solve(start: &Peg, budget: &Budget) -> Verdict<Jump> {
    let (shape, finishes) = (&start.shape, start.possible_finishes());
    if finishes == 0 {
        return Verdict::Unsolvable;
    }
    // Pegs get stranded far from the rest, and in holes that few lines serve.
    let places: Vec<[f32; 2]> = shape.holes.iter().map(|&hole| shape.place(hole)).collect();
    let centre = [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f32>() / places.len() as f32);
    let lines_at = |hole: usize| shape.lines.iter().filter(move |line| line.contains(&hole));
    let remoteness: Vec<u32> = places
        .iter()
        .map(|[x, y]| (4.0 * ((x - centre[0]).powi(2) + (y - centre[1]).powi(2))).round() as u32)
        .collect();
    let neighbours: Vec<Pegs> = (0..places.len())
        .map(|hole| set_of(lines_at(hole).flat_map(|&[a, b, c]| if hole == b { [a, c] } else { [b, b] })))
        .collect();
    for attempt in 0.. {
        let (pull, cohesion) = [(1, 8), (1, 24), (1, 2)][attempt % 3];
        let cost = |pegs: Pegs| {
            members(pegs).map(|hole| pull * remoteness[hole] + cohesion * (neighbours[hole] & !pegs).count_ones()).sum()
        };
        let Ok(winning) = Winning::find(start, Some(Beam { width: FIRST_WIDTH << attempt, cost: &cost }), budget)
        else {
            break;
        };
        if !winning.is_empty() {
            let mut pegs = start.pegs;
            let next = || {
                let jump = shape.jumps(pegs).find(|&jump| winning.contains(pegs ^ set_of(jump)))?;
                pegs ^= set_of(jump);
                Some(start.spell(jump))
            };
            return Verdict::Solved(std::iter::from_fn(next).collect());
        } else if winning.is_whole {
            return Verdict::Unsolvable;
        }
    }
    Verdict::Unknown
}
