//! A ladder's ratings, and its choice of matches.
//!
//! The caller loops: [`History::fit`], [`next_matches`], play them, and [`History::add`] each result.

mod contender;
mod covariance;
mod doubt;
mod history;
mod matchmaking;
mod progress;
mod ratings;

pub use contender::{BotId, Contender};
pub use history::{History, PLACING_MATCHES};
pub use matchmaking::next_matches;
pub use progress::Progress;
pub use ratings::{Estimate, Ratings};
