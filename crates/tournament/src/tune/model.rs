//! A smooth guess at a bot's fitness everywhere, from all the noisy samples so far: a Gaussian process.
//!
//! Its kernel is a weighted sum of parts: a gentle and a sharp curve along each axis, the same two over all axes
//! together, the luck that seeds bring to all settings, the luck that they bring to similar ones, and noise. The
//! weights are fitted too, so that an axis that does not matter drops out.

use rectangles_ratings::matrix::{Cholesky, Matrix, dot};
use serde::{Deserialize, Serialize};

/// On an axis from 0 to 1, the distances at which the gentle and the sharp curve's correlation falls to a half.
const GENTLE: f64 = 0.7;
const SHARP: f64 = 0.2;
const WEIGHT_STEPS: usize = 5;
/// How many degrees of freedom the first guess at a weight counts for.
const TRUST_IN_FIRST_GUESS: f64 = 0.5;

/// One setting, and how it did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    /// From 0 to 1 on each axis.
    pub point: Vec<f64>,
    /// The mean over its matches.
    pub fitness: f64,
    pub matches: u64,
    pub generation: u64,
    /// How often its generation had this setting before. Samples of one generation and repeat played the same seeds.
    pub repeat: u64,
}

/// Its fitness is in standard deviations of the samples.
pub struct Model<'a> {
    samples: &'a [Sample],
    /// For each of the [`shapes`], then the two kinds of luck and the noise.
    weights: Vec<f64>,
    /// How much each axis counts in the distance over all axes.
    relevance: Vec<f64>,
    covariance: Cholesky,
    /// How much each sample pulls on the mean.
    pulls: Vec<f64>,
}

impl<'a> Model<'a> {
    /// There must be a sample.
    pub fn new(samples: &'a [Sample]) -> Self {
        let axes = samples[0].point.len();
        let mut first_guess = [0.5 / axes as f64, 0.1 / axes as f64].repeat(axes);
        first_guess.extend([0.3, 0.05, 0.05, 0.05, 0.5]);

        let mut model = Self::with_weights(samples, first_guess.clone());
        for _ in 0..WEIGHT_STEPS {
            model = Self::with_weights(samples, model.better_weights(&first_guess));
        }
        model
    }

    pub fn mean_at(&self, point: &[f64]) -> f64 {
        dot(&self.links_of(point), &self.pulls)
    }

    /// The means at these points, and the covariance of their errors.
    pub fn belief_at(&self, points: &[Vec<f64>]) -> (Vec<f64>, Cholesky) {
        let links: Vec<Vec<f64>> = points.iter().map(|point| self.links_of(point)).collect();
        let explained: Vec<Vec<f64>> = links.iter().map(|links| self.covariance.solve_lower(links.clone())).collect();
        let mut covariance = Matrix::filled(points.len(), 0.0);
        for a in 0..points.len() {
            for b in 0..=a {
                covariance[(a, b)] = self.kernel(&points[a], &points[b]) - dot(&explained[a], &explained[b]);
            }
            // Close points would make the matrix singular.
            covariance[(a, a)] += 1e-6;
        }
        (links.iter().map(|links| dot(links, &self.pulls)).collect(), covariance.cholesky())
    }

    fn with_weights(samples: &'a [Sample], weights: Vec<f64>) -> Self {
        let relevance = relevance(&weights[..2 * samples[0].point.len()]);
        let mut covariance = Matrix::filled(samples.len(), 0.0);
        let usual_matches = mean(samples.iter().map(|sample| sample.matches as f64));
        for a in 0..samples.len() {
            for b in 0..=a {
                let parts = parts(samples, a, b, usual_matches, &relevance);
                covariance[(a, b)] = parts.zip(&weights).map(|(part, weight)| part * weight).sum();
            }
        }
        let covariance = covariance.cholesky();
        let pulls = covariance.solve(standardised(samples));
        Self { samples, weights, relevance, covariance, pulls }
    }

    /// MacKay's step towards the most likely weights: what a part explains, over the freedom that it uses.
    fn better_weights(&self, first_guess: &[f64]) -> Vec<f64> {
        let count = self.samples.len();
        let usual_matches = mean(self.samples.iter().map(|sample| sample.matches as f64));
        let mut explained = vec![0.0; self.weights.len()];
        let mut freedom = vec![0.0; self.weights.len()];
        for a in 0..count {
            let inverse = self.covariance.solve((0..count).map(|b| f64::from(a == b)).collect());
            for (b, inverse) in inverse.iter().enumerate().take(a + 1) {
                let copies = if a == b { 1.0 } else { 2.0 };
                for (index, part) in parts(self.samples, a, b, usual_matches, &self.relevance).enumerate() {
                    explained[index] += copies * part * self.pulls[a] * self.pulls[b];
                    freedom[index] += copies * part * inverse;
                }
            }
        }

        let better = |(index, weight): (usize, &f64)| {
            let squares = weight * weight * explained[index] + TRUST_IN_FIRST_GUESS * first_guess[index];
            squares / (weight * freedom[index] + TRUST_IN_FIRST_GUESS)
        };
        self.weights.iter().enumerate().map(better).collect()
    }

    fn links_of(&self, point: &[f64]) -> Vec<f64> {
        self.samples.iter().map(|sample| self.kernel(point, &sample.point)).collect()
    }

    fn kernel(&self, a: &[f64], b: &[f64]) -> f64 {
        shapes(a, b, &self.relevance).zip(&self.weights).map(|(shape, weight)| shape * weight).sum()
    }
}

/// An axis counts in proportion to the weights of its own curves, so idle ones do not hide how the others interact.
fn relevance(weights_of_axes: &[f64]) -> Vec<f64> {
    let strengths: Vec<f64> = weights_of_axes.chunks(2).map(|pair| pair[0] + pair[1]).collect();
    let scale = 2.0 * (strengths.len() as f64).sqrt() / strengths.iter().sum::<f64>();
    strengths.iter().map(|strength| strength * scale).collect()
}

fn square_over_all(a: &[f64], b: &[f64], relevance: &[f64]) -> f64 {
    a.iter().zip(b).zip(relevance).map(|((a, b), relevance)| (a - b) * (a - b) * relevance).sum()
}

fn correlation(square_of_distance: f64, length: f64) -> f64 {
    length * length / (length * length + square_of_distance)
}

/// The correlations of two points: gentle and sharp along each axis, and then over all axes.
fn shapes(a: &[f64], b: &[f64], relevance: &[f64]) -> impl Iterator<Item = f64> {
    let squares = a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).chain([square_over_all(a, b, relevance)]);
    squares.flat_map(|square| [GENTLE, SHARP].map(|length| correlation(square, length)))
}

/// The correlations of two samples, in the order of the weights.
fn parts(samples: &[Sample], a: usize, b: usize, usual_matches: f64, relevance: &[f64]) -> impl Iterator<Item = f64> {
    let (first, second) = (&samples[a], &samples[b]);
    let noise = usual_matches / (first.matches as f64 * second.matches as f64).sqrt();
    let mut luck = [0.0; 2];
    if first.generation == second.generation && first.repeat == second.repeat {
        luck = [noise, noise * correlation(square_over_all(&first.point, &second.point, relevance), SHARP)];
    }
    shapes(&first.point, &second.point, relevance).chain(luck).chain([if a == b { noise } else { 0.0 }])
}

fn standardised(samples: &[Sample]) -> Vec<f64> {
    let centre = mean(samples.iter().map(|sample| sample.fitness));
    let spread = mean(samples.iter().map(|sample| (sample.fitness - centre).powi(2))).sqrt().max(1e-9);
    samples.iter().map(|sample| (sample.fitness - centre) / spread).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
