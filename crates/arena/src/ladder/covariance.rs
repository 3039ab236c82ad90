//! How well the contenders' ratings are known, each against each other.

use super::fit::Fit;
use super::history::History;
use crate::tournament::matrix::{Matrix, dot};
use crate::tournament::rating::expected_score;

/// In squared logits. Retired versions are taken as known, which keeps the matrix small.
#[derive(Clone, Default)]
pub struct Covariance {
    /// In order.
    bots: Vec<usize>,
    rows: Vec<Vec<f64>>,
}

impl Covariance {
    /// Every one of `bots` must have played.
    pub fn new(history: &History, fit: &Fit, mut bots: Vec<usize>) -> Self {
        bots.sort_unstable();
        bots.dedup();
        let curvature = curvature_among(&bots, history, fit).cholesky();
        let dispersion = history.dispersion();

        let row = |row: usize| {
            let unit = (0..bots.len()).map(|column| if column == row { dispersion } else { 0.0 });
            curvature.solve(unit.collect())
        };
        let rows = (0..bots.len()).map(row).collect();
        Self { bots, rows }
    }

    /// The variance of the difference between two contenders.
    pub fn between(&self, a: usize, b: usize) -> Option<f64> {
        let a = self.bots.binary_search(&a).ok()?;
        let b = self.bots.binary_search(&b).ok()?;
        Some(self.rows[a][a] + self.rows[b][b] - 2.0 * self.rows[a][b])
    }

    /// Each contender, with the variance of its difference from the mean of all.
    pub fn against_the_mean(&self) -> Vec<(usize, f64)> {
        if self.bots.len() < 2 {
            return Vec::new();
        }
        let weights = vec![(self.bots.len() as f64).recip(); self.bots.len()];
        let with_the_mean: Vec<f64> = self.rows.iter().map(|row| dot(row, &weights)).collect();
        let of_the_mean = dot(&with_the_mean, &weights);

        let variance = |row: usize| (self.rows[row][row] - 2.0 * with_the_mean[row] + of_the_mean).max(0.0);
        self.bots.iter().enumerate().map(|(row, &bot)| (bot, variance(row))).collect()
    }
}

fn curvature_among(bots: &[usize], history: &History, fit: &Fit) -> Matrix {
    let mut links = Matrix::filled(bots.len(), 0.0);
    for (row, &bot) in bots.iter().enumerate() {
        for pair in history.pairs(bot) {
            if let Ok(column) = bots.binary_search(&pair.rival()) {
                let expected = expected_score(fit.logits[bot] - fit.logits[pair.rival()]);
                links.add_link(row, column, pair.games() * expected * (1.0 - expected));
            }
        }
    }
    for (row, &bot) in bots.iter().enumerate() {
        links[(row, row)] = fit.information[bot];
    }
    links
}
