//! A match as a Bevy `World` and `Schedule`. It is public for the other crates of Rectangles, and not for bots.

#![allow(missing_docs)]

mod external;
mod game_match;
mod panics;
mod resolve;
mod served_seat;
mod stage_assignment;
mod strategy_instance;

pub use external::{ExternalPlayer, SeatAccess};
pub use game_match::{Match, Outcome, SeatSetup, Setup};
pub use served_seat::{Answer, ServedSeat};
