//! HTML, in the look of a tournament's report. `maud` escapes every name and log, and every page works with no script.

mod chart;
pub mod course;
pub mod editor;
pub mod entrant;
pub mod fair_play;
pub mod finals;
pub mod home;
pub mod join;
pub mod layout;
pub mod lesson;
mod marks;
pub mod matches;
pub mod organiser;
mod own;
mod parts;
pub mod people;
pub mod projector;
pub mod reference;
pub mod roster;
pub mod rules;
mod running_a_final;
pub mod setbacks;
pub mod staff;
pub mod submission;
mod when;
