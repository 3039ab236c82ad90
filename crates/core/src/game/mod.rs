//! The rules of Rectangles as plain, cloneable data: no Bevy and no I/O.

mod bits;
mod board;
mod closing;
mod hash;
mod history;
mod outcome;
mod referee;
mod rules;
mod seats;
mod vision;
mod wetness;

#[cfg(test)]
mod tests;

pub use board::{Board, Cell};
pub use outcome::{Claim, End};
pub use referee::Game;
pub use rules::{Collisions, PLAYERS, ROBOTS, Rules, SIDE};
pub use seats::{Finish, Seat, ranks, seat_letter, seat_seed};
pub use vision::Sight;
