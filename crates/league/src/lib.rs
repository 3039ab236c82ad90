//! A league: people upload bots, and a ladder runs by itself. It is one process and one folder.
//!
//! All that must last is in the `store`. The `intake` builds and tries uploads, the `scheduler` chooses, stores and
//! rates matches, and `web` only reads what those two leave and adds to their queues. Every queue is a table, so a
//! league that is killed goes on where it was. Work that the machine could not do is held in `trouble`, and tried again.
//!
//! This crate is internal to Rectangles, and its items may change in any release.

mod admission;
mod blame;
mod bots;
mod bracket;
mod client;
mod commands;
mod course;
mod export;
mod failure;
mod highlights;
mod house;
mod intake;
mod job;
mod league;
mod limits;
mod markdown;
mod matchmaker;
mod names;
mod play;
mod practice;
mod recipes;
mod scheduler;
mod serve;
mod settings;
mod standings;
mod static_site;
mod steps;
mod store;
mod sync;
mod tally;
pub mod time;
mod tokens;
mod trouble;
mod turns;
mod web;

pub use client::{Client, RunMatch, RunStatus, Status, Submission, TestRun};
pub use commands::{Invitation, invite, renew_organiser_link, undo_void, void_matches, voids};
pub use course::Course;
pub use course::milestones::Terms;
pub use course::roster::Roster;
pub use league::StarterKit;
pub use limits::MAX_UPLOAD_MB;
pub use names::{class_list, safe_filename};
pub use recipes::Recipes;
pub use serve::{Options, Server, log_to_standard_error};
pub use settings::public_url;
pub use steps::STEPS;
pub use store::{Void, back_up, remove_unfinished_backup};
