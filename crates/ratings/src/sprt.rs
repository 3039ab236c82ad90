//! A sequential probability ratio test on wins, draws and losses.
//!
//! Each hypothesis fixes the expected score and leaves the draw rate free, so its likelihood is that of the
//! best-fitting three probabilities with that mean. This needs no normal approximation, and so holds from the first
//! game.

use serde::Serialize;

use crate::elo::{ELO_PER_LOGIT, expected_score};
use crate::results::Results;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    NotBetter,
    Undecided,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    /// The advantage that is "not better", and the one that is "better".
    pub elo0: f64,
    pub elo1: f64,
    /// The accepted chances of a wrong "better" and of a wrong "not better".
    pub alpha: f64,
    pub beta: f64,
}

impl Sprt {
    /// The log-likelihood ratios at which the test stops. They are a little wider than Wald's, whose error rates are
    /// only approximate.
    pub fn bounds(&self) -> (f64, f64) {
        (self.beta.ln(), -self.alpha.ln())
    }

    pub fn log_likelihood_ratio(&self, results: Results) -> f64 {
        let likelihood = |elo: f64| best_log_likelihood(results, expected_score(elo / ELO_PER_LOGIT));
        likelihood(self.elo1) - likelihood(self.elo0)
    }

    pub fn verdict(&self, results: Results) -> Verdict {
        let (lower, upper) = self.bounds();
        match self.log_likelihood_ratio(results) {
            ratio if ratio <= lower => Verdict::NotBetter,
            ratio if ratio >= upper => Verdict::Better,
            _ => Verdict::Undecided,
        }
    }
}

/// With half the draw rate as h, wins have probability `mean` − h and losses 1 − `mean` − h. Setting the derivative in
/// h to 0 gives a quadratic, whose smaller root is the one in range.
fn best_log_likelihood(results: Results, mean: f64) -> f64 {
    let [wins, draws, losses] = [results.wins, results.draws, results.losses].map(|count| count as f64);
    let games = (wins + draws + losses).max(1.0);

    let linear = draws + wins * (1.0 - mean) + losses * mean;
    let discriminant = linear * linear - 4.0 * games * draws * mean * (1.0 - mean);
    let half_draw = (linear - discriminant.max(0.0).sqrt()) / (2.0 * games);

    let outcomes = [(wins, mean - half_draw), (draws, 2.0 * half_draw), (losses, 1.0 - mean - half_draw)];
    let occurred = outcomes.into_iter().filter(|&(count, _)| count > 0.0);
    occurred.map(|(count, probability)| count * probability.ln()).sum()
}
