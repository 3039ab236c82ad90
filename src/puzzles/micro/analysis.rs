//! The paper's Table 2, over all arrangements, and the lengths of paths.

use serde::Serialize;

use super::{Board, Links};

/// A figure of one arrangement, over all of them.
#[derive(Clone, Copy, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub deviation: f64,
    pub min: f64,
    pub max: f64,
}

impl Spread {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let deviation = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt();
        let (min, max) = values.iter().fold((f64::MAX, 0.0), |(min, max), &value| (value.min(min), value.max(max)));
        Self { mean, deviation, min, max }
    }
}

#[derive(Serialize)]
pub struct Analysis {
    pub connected: usize,
    /// How many squares have no link, one, two and so on.
    pub links: Vec<Spread>,
    pub degree: Spread,
    /// Paths count only between squares that have one.
    pub mean_path: Spread,
    pub diameter: Spread,
}

/// The mean and the longest of the shortest paths.
fn paths(board: &Board) -> (f64, usize) {
    let (links, mut pairs, mut moves, mut longest) = (Links::new(board), 0, 0, 0);
    for (length, ring) in board.cells().iter().flat_map(|&square| links.rings(square).enumerate().skip(1)) {
        pairs += ring.count_ones() as usize;
        moves += length * ring.count_ones() as usize;
        longest = longest.max(length);
    }
    (moves as f64 / pairs.max(1) as f64, longest)
}

impl Board {
    /// The mean shortest path over all arrangements.
    pub fn difficulty(&self) -> f64 {
        Spread::of(self.arrangements().map(|board| paths(&board).0)).mean
    }

    pub fn analysis(&self) -> Analysis {
        let degrees = |board: Board| {
            let links = Links::new(&board);
            Vec::from_iter(board.cells().iter().map(|&square| links.from(square).count()))
        };
        let degrees: Vec<Vec<usize>> = self.arrangements().map(degrees).collect();
        let paths: Vec<(f64, usize)> = self.arrangements().map(|board| paths(&board)).collect();
        let with = |links: usize| {
            Spread::of(degrees.iter().map(|each| each.iter().filter(|&&degree| degree == links).count() as f64))
        };
        Analysis {
            connected: self.connected_arrangements(),
            links: (0..=degrees.iter().flatten().copied().max().unwrap_or(0)).map(with).collect(),
            degree: Spread::of(degrees.iter().map(|each| each.iter().sum::<usize>() as f64 / each.len() as f64)),
            mean_path: Spread::of(paths.iter().map(|&(mean, _)| mean)),
            diameter: Spread::of(paths.iter().map(|&(_, longest)| longest as f64)),
        }
    }
}
