//! Measured proportions and means, with their 95% intervals.

use std::fmt::{self, Display};

use serde::Serialize;

const Z_95: f64 = 1.959_964;

/// How many standard errors reach to the end of a 95% interval, by Student's t. One sample gives no interval.
pub fn t_95(samples: u64) -> Option<f64> {
    const FOR_FEW_SAMPLES: [f64; 4] = [12.706, 4.303, 3.182, 2.776];
    /// The Cornish–Fisher series in 1/degrees, which is good to three decimals beyond the table.
    const SERIES: [f64; 5] = [Z_95, 2.372_27, 2.822_50, 2.555_85, 1.589_53];

    let degrees = samples.checked_sub(1).filter(|&degrees| degrees > 0)?;
    if let Some(&exact) = FOR_FEW_SAMPLES.get(degrees as usize - 1) {
        return Some(exact);
    }
    Some(SERIES.iter().rev().fold(0.0, |sum, term| sum / degrees as f64 + term))
}

/// A proportion with its Wilson interval, which stays sensible near 0 and 1.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Share {
    pub count: usize,
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    pub fn new(count: usize, of: usize) -> Self {
        let hits = count as f64;
        let trials = of.max(1) as f64;
        let z_squared = Z_95 * Z_95;

        let centre = hits + z_squared / 2.0;
        let margin = Z_95 * (hits * (trials - hits) / trials + z_squared / 4.0).sqrt();
        let low = (centre - margin) / (trials + z_squared);
        let high = (centre + margin) / (trials + z_squared);
        Self { count, share: hits / trials, low: low.max(0.0), high: high.min(1.0) }
    }
}

impl Display for Share {
    /// A narrower interval gets more decimals.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let width_in_percent = 100.0 * (self.high - self.low);
        let decimals = (1.0 - width_in_percent.log10()).ceil().clamp(1.0, 4.0) as usize;
        let [share, low, high] = [self.share, self.low, self.high].map(|share| format!("{:.decimals$}", 100.0 * share));
        write!(formatter, "{share}% ({low} to {high})")
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mean {
    pub mean: f64,
    /// Half the width of the interval. One sample gives none.
    pub margin: Option<f64>,
}

impl Mean {
    pub fn times(self, factor: f64) -> Self {
        Self { mean: factor * self.mean, margin: self.margin.map(|margin| factor * margin) }
    }
}

impl Display for Mean {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_precise = self.margin.is_some_and(|margin| margin < 3.0);
        let decimals = formatter.precision().unwrap_or(usize::from(is_precise));
        write!(formatter, "{:.decimals$}", self.mean)?;
        match self.margin {
            Some(margin) => write!(formatter, " ± {margin:.decimals$}"),
            None => Ok(()),
        }
    }
}

/// Sums of whole numbers, so that their order makes no difference.
#[derive(Clone, Copy, Default)]
pub struct Samples {
    count: u64,
    sum: u128,
    squares: u128,
}

impl Samples {
    pub fn add(&mut self, value: impl Into<u64>) {
        let value = u128::from(value.into());
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    pub fn mean(self) -> Option<Mean> {
        if self.count == 0 {
            return None;
        }
        let count = self.count as f64;
        let mean = self.sum as f64 / count;
        let squared_deviations = (self.squares as f64 - count * mean * mean).max(0.0);
        let margin = t_95(self.count).map(|t| t * (squared_deviations / (count - 1.0) / count).sqrt());
        Some(Mean { mean, margin })
    }
}

/// One sum over another, with a match as one sample, since the rounds of a match are far from independent.
#[derive(Clone, Default)]
pub struct Ratio {
    parts_and_wholes: Vec<(u64, u64)>,
}

impl Ratio {
    pub fn add(&mut self, part: u64, whole: u64) {
        if whole > 0 {
            self.parts_and_wholes.push((part, whole));
        }
    }

    pub fn mean(&self) -> Option<Mean> {
        let samples = &self.parts_and_wholes;
        if samples.is_empty() {
            return None;
        }
        let count = samples.len() as f64;
        let all_parts = samples.iter().map(|&(part, _)| part).sum::<u64>() as f64;
        let all_wholes = samples.iter().map(|&(_, whole)| whole).sum::<u64>() as f64;
        let mean = all_parts / all_wholes;

        let residuals = samples.iter().map(|&(part, whole)| part as f64 - mean * whole as f64);
        let squares: f64 = residuals.map(|residual| residual * residual).sum();
        let margin = t_95(samples.len() as u64).map(|t| t * (squares * count / (count - 1.0)).sqrt() / all_wholes);
        Some(Mean { mean, margin })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_of(values: &[u32]) -> String {
        let mut samples = Samples::default();
        for &value in values {
            samples.add(value);
        }
        format!("{:.3}", samples.mean().unwrap())
    }

    #[test]
    fn students_t_is_as_in_the_tables() {
        for (degrees, expected) in [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (30, 2.042), (100_000, 1.960)] {
            assert!((t_95(degrees + 1).unwrap() - expected).abs() < 0.001, "{degrees}");
        }
    }

    #[test]
    fn a_mean_has_the_textbook_interval_and_one_sample_has_none() {
        assert_eq!(mean_of(&[2, 4, 4, 4, 5, 5, 7, 9]), "5.000 ± 1.787");
        assert_eq!(mean_of(&[7]), "7.000");
    }

    #[test]
    fn a_ratio_of_equal_wholes_is_a_plain_mean() {
        let mut ratio = Ratio::default();
        for part in [2, 4, 4, 4, 5, 5, 7, 9] {
            ratio.add(part, 10);
        }
        assert_eq!(format!("{:.3}", ratio.mean().unwrap().times(10.0)), "5.000 ± 1.787");
    }
}
