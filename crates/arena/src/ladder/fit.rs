//! The Bradley–Terry fit for thousands of bots.
//!
//! It is Newton's method, as in a tournament. A dense matrix would be too large, so each step is solved by conjugate
//! gradients over the pairs that have met.

use super::history::History;
use crate::tournament::matrix::dot;
use crate::tournament::rating::expected_score;

/// Every bot has this much of a draw with an imaginary bot at 0. It keeps sweeps finite and all bots linked.
const PRIOR_GAMES: f64 = 0.35;
const MAX_NEWTON_STEPS: usize = 100;
const MAX_SOLVER_STEPS: usize = 200;
/// In logits, which is a sixth of a point of Elo.
const SMALLEST_STEP: f64 = 1e-3;
/// The solver stops when its squared residual has fallen to this share.
const SOLVER_TOLERANCE: f64 = 1e-3;

/// Both lists are by bot.
pub struct Fit {
    pub logits: Vec<f64>,
    /// The curvature of the log-likelihood in a bot's own logit.
    pub information: Vec<f64>,
}

impl Fit {
    /// Starts from `logits`. Steps are capped, because far from the top a full one overshoots.
    pub fn new(history: &History, mut logits: Vec<f64>) -> Self {
        let pairs = (0..history.bots()).map(|bot| history.pairs(bot).len()).sum();
        let mut curvature = Curvature { history, diagonal: Vec::new(), links: Vec::with_capacity(pairs) };
        for _ in 0..MAX_NEWTON_STEPS {
            let slope = curvature.move_to(&logits);
            let step = curvature.solve(slope);
            let longest = step.iter().map(|change| change.abs()).fold(0.0, f64::max);
            add_multiple(&mut logits, longest.max(1.0).recip(), &step);
            if longest < SMALLEST_STEP {
                break;
            }
        }
        curvature.move_to(&logits);
        Self { logits, information: curvature.diagonal }
    }
}

/// Of the log-likelihood, as a sparse matrix.
struct Curvature<'a> {
    history: &'a History,
    diagonal: Vec<f64>,
    /// One for each pair, in the history's order.
    links: Vec<f32>,
}

impl Curvature<'_> {
    /// Becomes the curvature at these logits, and returns the slope there.
    fn move_to(&mut self, logits: &[f64]) -> Vec<f64> {
        let strengths: Vec<f64> = logits.iter().map(|logit| logit.exp()).collect();
        let against_the_prior = || logits.iter().map(|&logit| expected_score(logit));
        let mut slope: Vec<f64> = against_the_prior().map(|expected| PRIOR_GAMES * (0.5 - expected)).collect();
        self.diagonal = against_the_prior().map(|expected| PRIOR_GAMES * expected * (1.0 - expected)).collect();

        self.links.clear();
        for bot in 0..logits.len() {
            for pair in self.history.pairs(bot) {
                let expected = strengths[bot] / (strengths[bot] + strengths[pair.rival()]);
                let surprise = pair.points() - pair.games() * expected;
                slope[bot] += surprise;
                slope[pair.rival()] -= surprise;

                let link = (pair.games() * expected * (1.0 - expected)) as f32;
                self.diagonal[bot] += f64::from(link);
                self.diagonal[pair.rival()] += f64::from(link);
                self.links.push(link);
            }
        }
        slope
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product: Vec<f64> = vector.iter().zip(&self.diagonal).map(|(entry, factor)| entry * factor).collect();
        let mut links = self.links.iter();
        for bot in 0..vector.len() {
            let mut from_rivals = 0.0;
            for (pair, &link) in self.history.pairs(bot).iter().zip(&mut links) {
                from_rivals += f64::from(link) * vector[pair.rival()];
                product[pair.rival()] -= f64::from(link) * vector[bot];
            }
            product[bot] -= from_rivals;
        }
        product
    }

    /// Conjugate gradients, with the diagonal as the preconditioner.
    fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let scaled = |vector: &[f64]| -> Vec<f64> {
            vector.iter().zip(&self.diagonal).map(|(entry, divisor)| entry / divisor).collect()
        };
        let mut solution = vec![0.0; residual.len()];
        let mut direction = scaled(&residual);
        let mut error = dot(&residual, &direction);
        let small_enough = (SOLVER_TOLERANCE * error).max(1e-20);

        for _ in 0..MAX_SOLVER_STEPS {
            if error <= small_enough {
                break;
            }
            let image = self.times(&direction);
            let length = error / dot(&direction, &image);
            add_multiple(&mut solution, length, &direction);
            add_multiple(&mut residual, -length, &image);

            let mut next_direction = scaled(&residual);
            let next_error = dot(&residual, &next_direction);
            add_multiple(&mut next_direction, next_error / error, &direction);
            direction = next_direction;
            error = next_error;
        }
        solution
    }
}

fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for (total, entry) in sum.iter_mut().zip(vector) {
        *total += factor * entry;
    }
}
