//! Ratings: a Bradley–Terry fit over finishing orders.
//!
//! A match of k players is every pair in it, each with weight 1/(k − 1), and a tie is half a win. The pairs of one match
//! are not independent, so intervals come from the sandwich estimator with the match as the unit. Every bot also has one
//! imaginary draw, spread over the field, which keeps sweeps finite and the field connected.

use std::collections::BTreeMap;

use super::matrix::Matrix;

pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
pub const Z_95: f64 = 1.959_964;
const RANK_BITS: u16 = 5;

/// How often each finishing order occurred. The counts are all that the fit uses, so the order of results cannot matter.
#[derive(Clone, Default)]
pub struct Orders(BTreeMap<Box<[u16]>, u64>);

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub margin: f64,
}

pub fn expected_score(logits: f64) -> f64 {
    1.0 / (1.0 + (-logits).exp())
}

/// Each pair of an order: the two places in it, the two bots, and the first one's result.
fn pairs(order: &[u16]) -> impl Iterator<Item = ([usize; 2], [usize; 2], f64)> {
    (0..order.len()).flat_map(move |a| {
        (0..a).map(move |b| {
            let [rank_a, rank_b] = [a, b].map(|place| order[place] % (1 << RANK_BITS));
            (
                [a, b],
                [a, b].map(|place| usize::from(order[place] >> RANK_BITS)),
                0.5 + 0.5 * f64::from(rank_b.cmp(&rank_a) as i8),
            )
        })
    })
}

impl Orders {
    /// Takes each bot of a match with its rank.
    pub fn add(&mut self, finishers: impl Iterator<Item = (usize, u32)>) {
        let mut order: Box<[u16]> = finishers.map(|(bot, rank)| (bot as u16) << RANK_BITS | rank as u16).collect();
        order.sort_unstable();
        *self.0.entry(order).or_default() += 1;
    }

    /// The ratings, centred on their mean.
    pub fn fit(&self, bots: usize) -> Vec<Rating> {
        let prior = 1.0 / (bots.max(2) - 1) as f64;
        let mut points = Matrix::filled(bots, prior / 2.0);
        for (order, &count) in &self.0 {
            let weight = count as f64 / (order.len().max(2) - 1) as f64;
            for (_, [a, b], result) in pairs(order) {
                points[(a, b)] += weight * result;
                points[(b, a)] += weight * (1.0 - result);
            }
        }
        let logits = maximise(&points, bots);

        let mut scatter = Matrix::filled(bots, 0.0);
        all_pairs(bots).for_each(|(a, b)| scatter.add_link(a, b, prior / 4.0));
        for (order, &count) in &self.0 {
            let mut surprises = [0.0; 1 << RANK_BITS];
            for ([place_a, place_b], [a, b], result) in pairs(order) {
                let surprise = (result - expected_score(logits[a] - logits[b])) / (order.len() - 1) as f64;
                surprises[place_a] += surprise;
                surprises[place_b] -= surprise;
            }
            pairs(order).for_each(|([place_a, place_b], [a, b], _)| {
                // A match's surprises sum to 0, so their outer product is a sum of links.
                scatter.add_link(a, b, -(count as f64) * surprises[place_a] * surprises[place_b]);
            });
        }
        let curvature = slope_and_curvature(&points, &logits).1.cholesky();
        let rating = |bot: usize| {
            let influence =
                curvature.solve((0..bots).map(|other| f64::from(other == bot) - 1.0 / bots as f64).collect());
            Rating {
                elo: ELO_PER_LOGIT * logits[bot],
                margin: ELO_PER_LOGIT * Z_95 * scatter.quadratic(&influence).max(0.0).sqrt(),
            }
        };
        (0..bots).map(rating).collect()
    }
}

fn all_pairs(bots: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..bots).flat_map(|a| (0..a).map(move |b| (a, b)))
}

/// Newton's method. Steps are capped, because far from the top a full one overshoots.
fn maximise(points: &Matrix, bots: usize) -> Vec<f64> {
    let mut logits = vec![0.0; bots];
    for _ in 0..500 {
        let (slope, curvature) = slope_and_curvature(points, &logits);
        let step = curvature.cholesky().solve(slope);
        let longest = step.iter().fold(0.0, |longest: f64, change| longest.max(change.abs()));
        logits.iter_mut().zip(step).for_each(|(logit, change)| *logit += change / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    logits
}

/// Of the log-likelihood. The constant in the curvature pins the mean, which the results leave free.
fn slope_and_curvature(points: &Matrix, logits: &[f64]) -> (Vec<f64>, Matrix) {
    let (mut slope, mut curvature) = (vec![0.0; logits.len()], Matrix::filled(logits.len(), 1.0));
    for (a, b) in all_pairs(logits.len()) {
        let (games, expected) = (points[(a, b)] + points[(b, a)], expected_score(logits[a] - logits[b]));
        slope[a] += points[(a, b)] - games * expected;
        slope[b] -= points[(a, b)] - games * expected;
        curvature.add_link(a, b, games * expected * (1.0 - expected));
    }
    (slope, curvature)
}
