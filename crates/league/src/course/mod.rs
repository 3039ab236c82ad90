//! What a graded course adds to a league. A league that uses none of it shows none of it.

mod commands;
pub mod enrolment;
pub mod fair_play;
pub mod gradebook;
pub mod marker;
pub mod marks;
pub mod milestones;
pub mod repeat;
pub mod roster;
pub mod sources;

pub use commands::Course;
