//! Many matches: planning them, playing them on all cores, and adding them up.

mod lineups;
mod plan;
mod played;
mod run;

pub use plan::{Fixture, Plan, Setting};
pub use played::{Played, SeatResult};
pub use run::{Runner, default_jobs};
