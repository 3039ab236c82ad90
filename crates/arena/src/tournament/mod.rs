//! Many matches: planning them, playing them on all cores, storing them, and saying what they show.

mod duel;
mod entrants;
mod estimate;
mod filter;
mod header;
mod job_slots;
mod lineups;
mod match_result;
mod matrix;
mod measure;
mod plan;
mod rating;
mod report;
mod roster;
mod runner;
mod session;
mod shard;
mod slurm;
mod sprt;
mod store;
mod tables;
mod tally;
mod tune;

#[cfg(test)]
mod plan_tests;
#[cfg(test)]
mod tests;

pub use duel::Duel;
pub use entrants::Entrants;
pub use estimate::{Mean, Samples, Share};
pub use filter::Filter;
pub use header::{Header, LeftOut};
pub use match_result::{MatchResult, Replays, SeatResult};
pub use measure::{Measured, Survey};
pub use plan::{Plan, ScheduledMatch, Setting};
pub use rating::Z_95;
pub use report::{Report, Standing};
pub use runner::{Runner, cores};
pub use session::{Request, Tournament};
pub use shard::Shard;
pub use slurm::Slurm;
pub use sprt::{Sprt, Verdict};
pub use store::{Listing, Store, merge};
pub use tables::{Table, write_csv};
pub use tally::Tally;
pub use tune::Tuner;
