//! Finding good parameters for a bot.

mod axis;
mod model;
mod optimiser;
mod search;
mod state;

pub use model::Sample;
pub use optimiser::{GENERATIONS, Optimiser, POPULATION};
pub use search::{Budget, Confirmation, Generation, Tried, Tuner};
pub use state::TuningState;
