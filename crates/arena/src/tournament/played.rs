//! What a tournament keeps of one match.

use sha2::{Digest, Sha256};

use super::ScheduledMatch;
use rectangles_core::End;
use rectangles_core::Fault;
use rectangles_sim::engine::Outcome;

#[derive(Clone, Debug, PartialEq)]
pub struct MatchResult {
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

/// Which matches' moves are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Replays {
    #[default]
    All,
    Faults,
    None,
}

impl Replays {
    pub fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Faults => "faults",
            Self::None => "none",
        }
    }
}

/// The replay file, compressed for speed more than for size.
fn pack(outcome: &Outcome) -> Vec<u8> {
    let mut json = Vec::new();
    outcome.record.write_json(&outcome.game, &mut json).expect("a replay can be written to memory");
    miniz_oxide::deflate::compress_to_vec_zlib(&json, 1)
}

impl MatchResult {
    /// The bots and their scores, best first.
    pub fn result(&self, names: &[String]) -> String {
        let mut seats: Vec<&SeatResult> = self.seats.iter().collect();
        seats.sort_by_key(|seat| seat.rank);
        let describe = |seat: &SeatResult| {
            let fault = seat.fault.as_ref().map(|fault| format!(" ({})", fault.kind.name())).unwrap_or_default();
            format!("{} {}{fault}", names[seat.bot], seat.score)
        };
        seats.into_iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    pub fn new(fixture: &ScheduledMatch, outcome: &Outcome, replays: Replays) -> Self {
        let faulted = outcome.record.faults.iter().any(Option::is_some);
        let Outcome { game, record, ranks, thinking, .. } = outcome;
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
            replay: (replays == Replays::All || (replays == Replays::Faults && faulted)).then(|| pack(outcome)),
        }
    }
}
