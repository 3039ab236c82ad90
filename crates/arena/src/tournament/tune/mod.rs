//! Finding good parameters for a bot.

mod axis;
mod search;

pub use search::{Tuned, Tuner};
