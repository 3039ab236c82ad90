//! The resources and components of a match, which the engine writes and the system parameters read.

mod binding;
mod players;
mod referee;
mod robots_by_system;

pub use binding::{Binding, Initialising};
pub use players::{Player, Players, Recording, add_thinking_time, record_fault};
pub use referee::Orders;
pub(crate) use referee::Referee;
pub use robots_by_system::RobotsBySystem;
