//! What a tournament keeps of one match.

use rectangles_core::{End, Fault, Finish, Keep};
use rectangles_sim::engine::Outcome;
use sha2::{Digest, Sha256};

use super::plan::ScheduledMatch;

/// The quickest that still compresses.
const COMPRESSION_LEVEL: u8 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct MatchResult {
    pub index: u64,
    pub game: u64,
    pub setting: usize,
    pub seed: u64,
    pub rounds: u32,
    /// `None` if it was adjudicated.
    pub end: Option<End>,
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

impl SeatResult {
    pub fn against(&self, rival: &Self) -> Finish {
        Finish::of(self.rank, self.fault.is_some(), rival.rank)
    }
}

/// Which matches to store the moves of, so that they can be watched.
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

    /// What a match must record.
    pub fn keep(self) -> Keep {
        if self == Self::None { Keep::Result } else { Keep::Moves }
    }
}

/// How a match ended, in results files and in JSON.
pub fn ending_name(end: Option<End>) -> &'static str {
    end.map_or("adjudicated", End::name)
}

impl MatchResult {
    pub fn new(scheduled: &ScheduledMatch, outcome: &Outcome, replays: Replays) -> Self {
        let Outcome { game, record, ranks, thinking, .. } = outcome;
        let seats = scheduled.seats.iter().enumerate().map(|(seat, &bot)| SeatResult {
            bot,
            score: game.scores()[seat],
            rank: ranks[seat],
            thinking_us: thinking[seat].as_micros() as u64,
            fault: record.faults[seat].clone(),
        });
        let keeps_replay = match replays {
            Replays::All => true,
            Replays::Faults => record.faults.iter().any(Option::is_some),
            Replays::None => false,
        };
        Self {
            index: scheduled.index,
            game: scheduled.game,
            setting: scheduled.setting,
            seed: scheduled.seed,
            rounds: game.round(),
            end: game.end(),
            digest: digest(outcome),
            seats: seats.collect(),
            replay: keeps_replay.then(|| compressed_replay(outcome)),
        }
    }

    /// The bots and their scores, best first.
    pub fn result(&self, names: &[String]) -> String {
        let mut seats: Vec<&SeatResult> = self.seats.iter().collect();
        seats.sort_by_key(|seat| seat.rank);
        let describe = |seat: &SeatResult| match &seat.fault {
            Some(fault) => format!("{} {} ({})", names[seat.bot], seat.score, fault.kind.name()),
            None => format!("{} {}", names[seat.bot], seat.score),
        };
        seats.into_iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    /// How the match went for one of its seats, compared with the best of the others.
    pub fn finish_of(&self, own: &SeatResult) -> Finish {
        let best_rival = self.seats.iter().filter(|seat| seat.bot != own.bot).map(|rival| rival.rank).min();
        Finish::of(own.rank, own.fault.is_some(), best_rival.unwrap_or(u32::MAX))
    }

    pub fn seat_of(&self, bot: usize) -> Option<&SeatResult> {
        self.seats.iter().find(|seat| seat.bot == bot)
    }
}

/// It has 48 bits, so that SQLite stores it in six bytes.
fn digest(Outcome { game, record, .. }: &Outcome) -> u64 {
    let mut hash = Sha256::new().chain_update(game.board().letters()).chain_update(game.round().to_le_bytes());
    for &place in &record.places {
        hash.update(game.board().index(place).to_le_bytes());
    }
    u64::from_le_bytes(hash.finalize().as_chunks().0[0]) >> 16
}

fn compressed_replay(outcome: &Outcome) -> Vec<u8> {
    let mut json = Vec::new();
    outcome.record.write_json(&outcome.game, &mut json).expect("a replay can be written to memory");
    miniz_oxide::deflate::compress_to_vec_zlib(&json, COMPRESSION_LEVEL)
}
