//! The paper's Table 2, over all arrangements, and the lengths of paths.

use serde::Serialize;

use super::board::Board;
use super::links::Links;

/// A figure of one arrangement, over all of them.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Statistics {
    pub mean: f64,
    pub deviation: f64,
    pub min: f64,
    pub max: f64,
}

impl Statistics {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
        Self {
            mean,
            deviation: variance.sqrt(),
            min: values.iter().copied().fold(f64::MAX, f64::min),
            max: values.iter().copied().fold(0.0, f64::max),
        }
    }
}

#[derive(Serialize)]
pub struct Analysis {
    pub connected: usize,
    /// How many squares have no link, one, two and so on.
    pub links: Vec<Statistics>,
    pub degree: Statistics,
    /// Paths count only between squares that have one.
    pub mean_path: Statistics,
    pub diameter: Statistics,
}

/// Of the shortest paths between all squares of one arrangement.
struct PathLengths {
    mean: f64,
    max: usize,
}

impl PathLengths {
    fn of(board: &Board) -> Self {
        let links = Links::new(board);
        let mut paths = 0;
        let mut moves = 0;
        let mut max = 0;
        for &start in board.cells() {
            for (length, ends) in links.by_distance(start).enumerate().skip(1) {
                let count = ends.count_ones() as usize;
                paths += count;
                moves += length * count;
                max = max.max(length);
            }
        }
        Self { mean: moves as f64 / paths.max(1) as f64, max }
    }
}

/// The number of links of each square.
fn degrees(board: &Board) -> Vec<usize> {
    let links = Links::new(board);
    board.cells().iter().map(|&square| links.neighbours(square).count()).collect()
}

impl Board {
    /// The mean shortest path over all arrangements.
    pub fn difficulty(&self) -> f64 {
        Statistics::of(self.arrangements().map(|board| PathLengths::of(&board).mean)).mean
    }

    pub fn analysis(&self) -> Analysis {
        let all_degrees: Vec<Vec<usize>> = self.arrangements().map(|board| degrees(&board)).collect();
        let all_lengths: Vec<PathLengths> = self.arrangements().map(|board| PathLengths::of(&board)).collect();

        let max_degree = all_degrees.iter().flatten().copied().max().unwrap_or(0);
        let squares_with_degree = |wanted: usize| {
            let count = |degrees: &Vec<usize>| degrees.iter().filter(|&&degree| degree == wanted).count() as f64;
            Statistics::of(all_degrees.iter().map(count))
        };
        let mean_degree = |degrees: &Vec<usize>| degrees.iter().sum::<usize>() as f64 / degrees.len() as f64;

        Analysis {
            connected: self.connected_arrangements(),
            links: (0..=max_degree).map(squares_with_degree).collect(),
            degree: Statistics::of(all_degrees.iter().map(mean_degree)),
            mean_path: Statistics::of(all_lengths.iter().map(|lengths| lengths.mean)),
            diameter: Statistics::of(all_lengths.iter().map(|lengths| lengths.max as f64)),
        }
    }
}
