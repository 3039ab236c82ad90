//! What results say: ratings, intervals, the sequential test, and a ladder's choice of matches. Numbers go in and
//! numbers come out, and nothing here reads a file or starts a bot.
//!
//! This crate is internal to Rectangles, and its items may change in any release.

mod elo;
mod estimate;
mod fit;
pub mod ladder;
pub mod matrix;
mod orders;
mod results;
mod sprt;

pub use elo::{ELO_PER_LOGIT, expected_score, points_for};
pub use estimate::{Mean, Ratio, Samples, Share, t_95};
pub use orders::{Orders, Rating};
pub use results::Results;
pub use sprt::{Sprt, Verdict};
