//! Many matches: planning them, playing them on all cores, storing them, and saying what they show.

mod duel;
mod entrants;
mod estimate;
mod event;
mod html;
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
pub use html::write_html;
pub use measure::{Measured, Subject, Survey};
pub use plan::{Fixture, Plan, Setting};
pub use played::{Played, Replays, SeatResult};
pub use rating::Z_95;
pub use report::Report;
pub use run::{Runner, cores, in_parallel};
pub use shard::Shard;
pub use slurm::Slurm;
pub use sprt::{Sprt, Verdict};
pub use store::{Filter, Header, Store, merge};
pub use tables::{Table, write_csv};
pub use tally::Tally;
pub use tune::Tuner;
