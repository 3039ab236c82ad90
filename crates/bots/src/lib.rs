//! From a word to a player.
//!
//! A [`BotSpec`] is what the user typed. The [`Resolver`] makes a [`Bot`] of it, and starts nothing. The
//! [`MatchBuilder`] seats bots at a match, and every process that a bot needs is started in `external::launcher`.
//!
//! This crate is internal to Rectangles, and its items may change in any release.

mod ask;
mod bot;
mod cache;
mod class;
mod data_files;
mod data_version;
mod earlier_fingerprints;
mod external;
mod folder;
mod hashing;
mod limits;
mod manifest;
mod match_builder;
mod naming;
mod parallel;
mod program;
mod python;
mod resolver;
mod rust_source;
mod sources;
mod spec;
mod submission;
pub mod suspicion;
pub mod this_program;
mod trial;
mod upload;
mod version;

pub use ask::ask;
pub use bot::{Bot, BotKind};
pub use cache::Cache;
pub use class::{Item, Leaning, Person, Role};
pub use external::check_sandbox;
pub use limits::{Clock, Conditions, HostOptions, Limits, Sandbox};
pub use match_builder::MatchBuilder;
pub use naming::make_names_unique;
pub use parallel::{cores, in_parallel};
pub use program::{KIT_STEM, Kit, Program};
pub use python::{chosen_python, find_python};
pub use resolver::Resolver;
pub use rust_source::rust_dependencies;
pub use sources::{is_own_source, source_text};
pub use spec::{BotSpec, Entrant};
pub use trial::{STAND_IN, Trial, TrialReport};
pub use upload::Packed;
