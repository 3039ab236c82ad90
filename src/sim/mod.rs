//! A match as a Bevy `World` and `Schedule`: what a strategy sees and may do, and the record that a match leaves.

mod arena;
mod casting;
mod condition;
mod diary;
mod dice;
mod outsiders;
mod param;
mod recipe;
mod record;
mod registry;
mod replay;
mod resolve;
mod robot;
mod turns;
mod understudy;
mod view;

#[cfg(test)]
mod allocations;
#[cfg(test)]
mod tests;

pub use dice::Dice;
pub use param::Param;
pub use registry::{Registration, Registry};
pub use robot::{Robot, Robots};
pub use view::{Enemy, View};

pub(crate) use arena::{Entrant, Keep, Match, Outcome, Setup};
pub(crate) use condition::Condition;
pub(crate) use diary::{Diary, Mark, Status};
pub(crate) use dice::{Stream, derive_seed, fresh_seed, seat_seed};
pub(crate) use outsiders::{Outsiders, Table};
pub(crate) use param::{ParamKind, ParamSpec};
pub(crate) use recipe::{MOST_STAGES, Part, Recipe, Role, RoleSize, Stage};
pub(crate) use record::{Fault, FaultKind, Record};
pub(crate) use registry::{Job, Strategy};
pub(crate) use understudy::Understudy;
