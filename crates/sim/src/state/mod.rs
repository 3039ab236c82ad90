//! The resources of a match, which the engine writes and the system parameters read.

mod binding;
mod players;
mod referee;

pub use binding::{Binding, Charge, Initialising};
pub use players::{Players, Recording, SeatState, add_thinking_time, record_fault};
pub use referee::Orders;
pub(crate) use referee::Referee;
