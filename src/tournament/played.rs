//! What a tournament keeps of one match.

use sha2::{Digest, Sha256};

use super::Fixture;
use crate::game::End;
use crate::sim::{Fault, Outcome};

#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub index: u64,
    pub game: u64,
    pub setting: usize,
    pub seed: u64,
    pub rounds: u32,
    pub end: End,
    /// A hash of the last round, by which identical games are noticed.
    pub digest: u64,
    pub seats: Vec<SeatResult>,
    /// The compressed replay, if it is to be stored.
    pub replay: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatResult {
    pub bot: usize,
    pub score: u32,
    pub rank: u32,
    pub thinking_us: u64,
    pub fault: Option<Fault>,
}

impl Played {
    pub fn new(fixture: &Fixture, outcome: &Outcome) -> Self {
        let Outcome { game, record, ranks, thinking } = outcome;
        let seats = fixture.seats.iter().enumerate().map(|(seat, &bot)| SeatResult {
            bot,
            score: game.scores()[seat],
            rank: ranks[seat],
            thinking_us: thinking[seat].as_micros() as u64,
            fault: record.faults[seat].clone(),
        });
        let mut hash = Sha256::new().chain_update(game.board().letters()).chain_update(game.round().to_le_bytes());
        record.places.iter().for_each(|pos| hash.update(game.board().index(*pos).to_le_bytes()));
        Self {
            index: fixture.index,
            game: fixture.game,
            setting: fixture.setting,
            seed: fixture.seed,
            rounds: game.round(),
            end: game.end().unwrap_or(End::MaxRounds),
            digest: u64::from_le_bytes(hash.finalize().as_chunks().0[0]) >> 16,
            seats: seats.collect(),
            replay: None,
        }
    }
}
