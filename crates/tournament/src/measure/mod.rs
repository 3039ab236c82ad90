//! What standings leave out: when bots score, and how well they notice chasers.

mod alarms;
mod chart;
mod survey;
mod trace;

pub use chart::Subject;
pub use survey::{Measured, Survey};
