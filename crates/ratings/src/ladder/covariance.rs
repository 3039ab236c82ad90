//! How well the contenders' ratings are known, each against each other.

use super::history::History;
use crate::fit::Fit;
use crate::matrix::dot;

/// What is known of a bot before any match: next to nothing. It keeps the variance between two groups finite.
const LEAST_INFORMATION: f64 = 0.01;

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
        let mut curvature = fit.curvature_among(&bots, history);
        for row in 0..bots.len() {
            curvature[(row, row)] += LEAST_INFORMATION;
        }
        let curvature = curvature.cholesky();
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

    /// Each contender, with the variance of its difference from a weighted mean of all.
    pub fn against_the_mean(&self, weight_of: impl Fn(usize) -> f64) -> Vec<(usize, f64)> {
        let weights: Vec<f64> = self.bots.iter().map(|&bot| weight_of(bot)).collect();
        if weights.iter().filter(|&&weight| weight > 0.0).count() < 2 {
            return Vec::new();
        }
        let total: f64 = weights.iter().sum();
        let with_the_mean: Vec<f64> = self.rows.iter().map(|row| dot(row, &weights) / total).collect();
        let of_the_mean = dot(&with_the_mean, &weights) / total;

        let variance = |row: usize| (self.rows[row][row] - 2.0 * with_the_mean[row] + of_the_mean).max(0.0);
        self.bots.iter().enumerate().map(|(row, &bot)| (bot, variance(row))).collect()
    }
}
