//! A ladder's ratings, and its choice of matches. Nothing here reads or writes a file.
//!
//! The caller loops: [`History::fit`], [`next_matches`], play them, and [`History::add`] each result.

mod contender;
mod covariance;
mod fit;
mod history;
mod matchmaking;
mod ratings;

pub use contender::{BotId, Contender};
pub use history::History;
pub use matchmaking::next_matches;
pub use ratings::{Estimate, Ratings};
