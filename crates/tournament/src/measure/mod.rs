//! What standings leave out: when bots score, and how well they notice chasers.

mod alarms;
mod survey;
mod trace;

pub use survey::{Measured, Survey};
