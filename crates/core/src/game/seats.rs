//! Players' seats, and their ranks.

use rectangles_base::derive_seed;

/// A player's place at the table, from 0.
pub type Seat = usize;

/// The letter that stands for a seat's claimed cells: `A` for seat 0.
pub fn seat_letter(seat: Seat) -> char {
    char::from(b'A' + seat as u8)
}

pub fn seat_seed(match_seed: u64, seat: Seat) -> u64 {
    derive_seed(match_seed, "seat", seat as u64)
}

/// Each seat's rank: 1 plus the number of players ahead. A player that faulted is behind all that did not.
pub fn ranks(scores: &[u32], faulted: impl Fn(Seat) -> bool) -> Vec<u32> {
    let merit = |seat: Seat| (!faulted(seat), scores[seat]);
    let players_ahead = |seat: Seat| (0..scores.len()).filter(|&other| merit(other) > merit(seat)).count() as u32;
    (0..scores.len()).map(|seat| 1 + players_ahead(seat)).collect()
}

/// How a match went for a player, compared with one rival or with the best of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Win,
    Draw,
    Loss,
}

impl Finish {
    /// A fault loses, although it ranks first if the player was alone or if all the others faulted too.
    pub fn of(rank: u32, has_faulted: bool, rival_rank: u32) -> Self {
        if has_faulted || rank > rival_rank {
            Self::Loss
        } else if rank == rival_rank {
            Self::Draw
        } else {
            Self::Win
        }
    }

    pub fn points(self) -> f64 {
        match self {
            Self::Win => 1.0,
            Self::Draw => 0.5,
            Self::Loss => 0.0,
        }
    }
}
