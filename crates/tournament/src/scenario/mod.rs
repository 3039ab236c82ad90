//! The set-up of a match or a tournament, as a file and as command words.

mod file;
mod set_up;
mod words;

pub use file::ShippedScenarios;
pub use set_up::Scenario;
pub use words::command_line;
