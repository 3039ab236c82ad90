//! From a word to a player.
//!
//! A [`BotSpec`] is what the user typed. The [`Resolver`] makes a [`Bot`] of it, and starts nothing. The
//! [`MatchBuilder`] seats bots at a match, and every process that a bot needs is started in `external::launcher`.

mod bot;
mod external;
mod folder;
mod limits;
mod manifest;
mod match_builder;
mod program;
mod resolver;
mod sources;
mod spec;
mod trial;

pub use bot::{Bot, BotKind, name_repeats};
pub use folder::KIT_STEM;
pub use limits::Limits;
pub use match_builder::MatchBuilder;
pub use program::Program;
pub use resolver::Resolver;
pub use spec::BotSpec;
pub use trial::{Trial, TrialReport};
