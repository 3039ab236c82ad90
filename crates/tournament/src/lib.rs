//! Many matches: planning them, playing them on all cores, storing them, and saying what they show.
//!
//! This crate is internal to Rectangles, and its items may change in any release.

mod class_check;
mod duel;
mod entrants;
mod fault_counts;
mod filter;
mod gauntlet;
mod header;
mod job_slots;
mod lineups;
mod match_result;
mod measure;
mod merit;
mod pages;
mod plan;
mod proven;
mod report;
mod roster;
mod runner;
pub mod scenario;
mod session;
mod shard;
pub mod similar;
mod slurm;
mod spreadsheet;
mod standing;
mod store;
mod sweep;
mod tables;
mod tally;
mod tune;

#[cfg(test)]
mod plan_tests;
#[cfg(test)]
mod tests;

pub use class_check::{CheckVerdict, Checked, check_all};
pub use duel::Duel;
pub use entrants::Entrants;
pub use fault_counts::FaultCounts;
pub use filter::Filter;
pub use gauntlet::Gauntlet;
pub use header::{Header, LeftOut};
pub use match_result::{MatchResult, Replays, SeatResult, ending_name};
pub use measure::{Measured, Subject, Survey};
pub use merit::{Aim, Merit};
pub use pages::{Site, report_page};
pub use plan::{Plan, ScheduledMatch, Setting};
pub use report::Report;
pub use runner::Runner;
pub use session::{Request, Tournament};
pub use shard::Shard;
pub use slurm::Slurm;
pub use spreadsheet::{without_formulas, write_csv};
pub use standing::Standing;
pub use store::{Listing, Store, merge};
pub use sweep::{Figure, SweepRow};
pub use tally::Tally;
pub use tune::{
    Budget, Confirmation, GENERATIONS, Generation, Optimiser, POPULATION, Sample, Tried, Tuner, TuningState,
};
