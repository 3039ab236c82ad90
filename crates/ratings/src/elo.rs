//! The Elo scale. Fits work in logits, which are the logarithm of the odds of winning.

use std::cmp::Ordering;

pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

pub fn expected_score(logits: f64) -> f64 {
    1.0 / (1.0 + (-logits).exp())
}

/// What one rank earns against another.
pub fn points_for(rank: u32, rival_rank: u32) -> f64 {
    match rank.cmp(&rival_rank) {
        Ordering::Less => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Greater => 0.0,
    }
}
