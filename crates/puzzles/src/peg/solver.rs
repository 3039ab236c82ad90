//! Finds one solution with a beam that widens until it finds one, or leaves nothing out.
//!
//! Pegs get stranded far from the centre and from each other, so the beam prefers compact positions. Each attempt
//! doubles the width, and weighs those two differently.

use super::position::{Jump, Peg};
use super::shape::{Pegs, Shape, set_of};
use super::winning::{Beam, WinningPositions};
use crate::bitset::members;
use crate::budget::Budget;
use crate::puzzle::Verdict;

const FIRST_WIDTH: usize = 16;
/// What an empty hole beside a peg costs, in one attempt after another.
const EMPTY_NEIGHBOUR_COSTS: [u32; 3] = [8, 24, 2];

pub fn solve(start: &Peg, budget: &Budget) -> Verdict<Jump> {
    if start.is_ruled_out_by_class() {
        return Verdict::Unsolvable;
    }

    let remoteness = remoteness(&start.shape);
    let neighbours = neighbours(&start.shape);
    for (attempt, empty_neighbour_cost) in EMPTY_NEIGHBOUR_COSTS.into_iter().cycle().enumerate() {
        let cost = |pegs: Pegs| {
            let empty_neighbours = |hole: usize| (neighbours[hole] & !pegs).count_ones();
            members(pegs).map(|hole| remoteness[hole] + empty_neighbour_cost * empty_neighbours(hole)).sum()
        };
        let beam = Beam { width: FIRST_WIDTH << attempt, cost: &cost };
        let Ok(winning) = WinningPositions::find_within(start, Some(beam), budget) else { break };

        if !winning.is_empty() {
            return Verdict::Solved(path_through(start, &winning));
        }
        if winning.is_complete {
            return Verdict::Unsolvable;
        }
    }
    Verdict::Unknown
}

/// By hole: four times the square of its distance from the centre.
fn remoteness(shape: &Shape) -> Vec<u32> {
    let points: Vec<[f32; 2]> = shape.holes.iter().map(|&hole| shape.point_of(hole)).collect();
    let mean = |axis: usize| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32;
    let (centre_x, centre_y) = (mean(0), mean(1));
    let squared_distances = points.iter().map(|[x, y]| (x - centre_x).powi(2) + (y - centre_y).powi(2));
    squared_distances.map(|squared| (4.0 * squared).round() as u32).collect()
}

/// By hole: those beside it in some line.
fn neighbours(shape: &Shape) -> Vec<Pegs> {
    let mut neighbours = vec![0; shape.holes.len()];
    for &[first, middle, last] in &shape.lines {
        neighbours[first] |= set_of([middle]);
        neighbours[middle] |= set_of([first, last]);
        neighbours[last] |= set_of([middle]);
    }
    neighbours
}

fn path_through(start: &Peg, winning: &WinningPositions) -> Vec<Jump> {
    let mut pegs = start.pegs;
    let mut path = Vec::new();
    while let Some(holes) = start.shape.jumps(pegs).find(|&holes| winning.contains(pegs ^ set_of(holes))) {
        pegs ^= set_of(holes);
        path.push(start.jump_along(holes));
    }
    path
}
