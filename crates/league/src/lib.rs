//! A league: people upload bots, and a ladder runs by itself. It is one process and one folder.
//!
//! All that must last is in the `store`. The `intake` builds and tries uploads, the `scheduler` chooses, stores and
//! rates matches, and `web` only reads what those two leave and adds to their queues. Every queue is a table, so a
//! league that is killed goes on where it was.
//!
//! This crate is internal to Rectangles, and its items may change in any release.

mod bots;
mod bracket;
mod client;
mod commands;
mod export;
mod failure;
mod house;
mod intake;
mod league;
mod limits;
mod matchmaker;
mod names;
mod play;
mod scheduler;
mod serve;
mod settings;
mod standings;
mod store;
mod tally;
mod time;
mod tokens;
mod web;

pub use client::{Client, Status, Submission};
pub use commands::{Invitation, back_up, invite, renew_organiser_link};
pub use league::StarterKit;
pub use limits::MAX_UPLOAD_MB;
pub use names::{class_list, safe_filename};
pub use serve::{Options, Server};
pub use settings::public_url;
