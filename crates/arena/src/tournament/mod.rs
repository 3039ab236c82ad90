//! Many matches: planning them, playing them on all cores, storing them, and saying what they show.

mod duel;
mod entrants;
mod estimate;
mod event;
mod lineups;
mod matrix;
mod measure;
mod plan;
mod played;
mod rating;
mod report;
mod run;
mod shard;
mod slurm;
mod sprt;
mod store;
mod tables;
mod tally;
mod tune;

#[cfg(test)]
mod tests;

pub use duel::Duel;
pub use entrants::Field;
pub use estimate::{Mean, Samples, Share};
pub use event::{Request, Tournament};
pub use measure::{Measured, Survey};
pub use plan::{Plan, ScheduledMatch, Setting};
pub use played::{MatchResult, Replays, SeatResult};
pub use rating::Z_95;
pub use report::{Report, Standing};
pub use run::{Runner, cores, in_parallel};
pub use shard::Shard;
pub use slurm::Slurm;
pub use sprt::{Sprt, Verdict};
pub use store::{Filter, Header, Store, merge};
pub use tables::{Table, write_csv};
pub use tally::Tally;
pub use tune::Tuner;
