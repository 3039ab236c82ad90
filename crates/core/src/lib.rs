//! The rules of Rectangles, the record of a match and the bot protocol: plain data, with no Bevy
//! and no processes.
//!
//! Bots get what they need of this from the prelude of `rectangles-sim`. The rest may change in any release.

mod adjudication;
mod fault;
mod game;
pub mod protocol;
mod record;

#[cfg(test)]
#[path = "../../../tests/all/fuzzer.rs"]
mod fuzzer;
#[cfg(test)]
mod tests;

pub use adjudication::is_decided;
pub use fault::{Fault, FaultCause, FaultKind, Resource, Silence, TimeLimit};
pub use game::*;
pub use record::{Cut, Event, EventKind, Keep, Mark, Moment, Record, SeatLog, Status, Story};
pub use rectangles_base::{Move, Pos, Rect, Rng, derive_seed, fresh_seed};
