//! Measured proportions and means, with their intervals.

use serde::Serialize;

use super::Z_95;

/// A proportion with its 95% Wilson interval, which stays sensible near 0 and 1.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Share {
    pub count: usize,
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    pub fn new(count: usize, of: usize) -> Self {
        let (hits, trials, z2) = (count as f64, of.max(1) as f64, Z_95 * Z_95);
        let (centre, margin) = (hits + z2 / 2.0, Z_95 * (hits * (trials - hits) / trials + z2 / 4.0).sqrt());
        Self {
            count,
            share: hits / trials,
            low: ((centre - margin) / (trials + z2)).max(0.0),
            high: ((centre + margin) / (trials + z2)).min(1.0),
        }
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let decimals = (1.0 - (100.0 * (self.high - self.low)).log10()).ceil().clamp(1.0, 4.0) as usize;
        let [share, low, high] = [self.share, self.low, self.high].map(|share| format!("{:.decimals$}", 100.0 * share));
        write!(formatter, "{share}% ({low} to {high})")
    }
}

/// Sums of whole numbers, so that their order makes no difference.
#[derive(Clone, Copy, Default)]
pub struct Samples {
    count: u64,
    sum: u128,
    squares: u128,
}

/// A mean with the half-width of its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mean {
    pub mean: f64,
    pub margin: f64,
}

impl Samples {
    pub fn add(&mut self, value: impl Into<u64>) {
        let value = u128::from(value.into());
        *self = Self { count: self.count + 1, sum: self.sum + value, squares: self.squares + value * value };
    }

    pub fn mean(self) -> Option<Mean> {
        let (count, sum) = (self.count as f64, self.sum as f64);
        let variance = (self.squares as f64 - sum * sum / count).max(0.0) / (count - 1.0).max(1.0);
        (self.count > 0).then(|| Mean { mean: sum / count, margin: Z_95 * (variance / count).sqrt() })
    }
}

impl std::fmt::Display for Mean {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let decimals = formatter.precision().unwrap_or(usize::from(self.margin < 3.0));
        write!(formatter, "{:.decimals$} ± {:.decimals$}", self.mean, self.margin)
    }
}

/// One sum over another, with a match as one sample, since the rounds of a match are far from independent.
#[derive(Clone, Default)]
pub struct Ratio(Vec<[u64; 2]>);

impl Ratio {
    pub fn add(&mut self, part: u64, whole: u64) {
        self.0.push([part, whole]);
    }

    pub fn mean(&self) -> Option<Mean> {
        let [part, whole] = [0, 1].map(|side| self.0.iter().map(|sample| sample[side]).sum::<u64>() as f64);
        let misses = self.0.iter().map(|&[own, of]| (own as f64 - of as f64 * part / whole).powi(2));
        (whole > 0.0).then(|| Mean { mean: part / whole, margin: Z_95 * misses.sum::<f64>().sqrt() / whole })
    }
}
