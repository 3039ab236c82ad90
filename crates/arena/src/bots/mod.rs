//! From a word to a player.
//!
//! A [`BotSpec`] is what the user typed. The [`Resolver`] makes a [`Bot`] of it, and starts nothing. The
//! [`MatchBuilder`] seats bots at a match, and every process that a bot needs is started in `external::launcher`.

mod bot;
mod external;
mod first_fingerprint;
mod folder;
mod limits;
mod manifest;
mod match_builder;
mod naming;
mod program;
mod python;
mod resolver;
mod rust_source;
mod sources;
mod spec;
mod submission;
mod survey;
mod trial;
mod upload;
mod version;

pub use bot::{Bot, BotKind};
pub use external::check_sandbox;
pub use limits::{Clock, HostOptions, Limits};
pub use match_builder::MatchBuilder;
pub use naming::make_names_unique;
pub use program::{KIT_STEM, Kit, Program};
pub use resolver::Resolver;
pub use rust_source::rust_dependencies;
pub use spec::{BotSpec, Entrant};
pub use submission::{keep_cache_in, remove_copies_except};
pub use survey::{Item, Role};
pub use trial::{Trial, TrialReport};
pub use upload::Packed;
