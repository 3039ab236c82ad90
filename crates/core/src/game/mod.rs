//! The rules of Rectangles as plain, cloneable data: no Bevy and no I/O.

mod bits;
mod board;
mod closing;
mod geometry;
mod referee;
mod rules;
mod vision;

#[cfg(test)]
mod tests;

pub use board::{Board, Cell};
pub use geometry::{Move, Pos, Rect};
pub use referee::{Claim, End, Game};
pub use rules::{Collisions, Rules};
pub use rules::{PLAYERS, ROBOTS, SIDE};
pub use vision::Sight;

/// A player's place at the table, from 0.
pub type Seat = usize;

/// The letter that stands for a seat's claimed cells: `A` for seat 0.
pub fn seat_letter(seat: Seat) -> char {
    Cell::Claimed(seat).letter()
}

/// Each seat's rank: 1 plus the number of players ahead. A player that faulted is behind all that did not.
pub fn ranks(scores: &[u32], faulted: impl Fn(Seat) -> bool) -> Vec<u32> {
    let merit = |seat: Seat| (!faulted(seat), scores[seat]);
    let seats = 0..scores.len();
    seats.clone().map(|seat| 1 + seats.clone().filter(|&other| merit(other) > merit(seat)).count() as u32).collect()
}
