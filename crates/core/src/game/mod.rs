//! The rules of Rectangles as plain, cloneable data: no Bevy and no I/O.

mod bits;
mod board;
mod closing;
mod hash;
mod history;
mod outcome;
mod referee;
mod rule_lists;
mod rule_value;
mod rules;
mod seats;
mod size;
mod vision;
mod wetness;

#[cfg(test)]
mod tests;

pub use board::{Board, Cell};
pub use outcome::{Claim, End};
pub use referee::Game;
pub use rule_lists::{RuleLists, distinct_or};
pub use rule_value::{Collisions, RuleKind, RuleValue};
pub use rules::{BASIC_RULES, PLAYERS, ROBOTS, RULES, Rule, Rules};
pub use seats::{Finish, Seat, ranks, seat_letter, seat_seed};
pub use size::{SIDE, Size};
pub use vision::Sight;
