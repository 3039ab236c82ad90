//! A measured proportion.

use serde::Serialize;

use crate::tournament::Z_95;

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
