//! The tests by which a recipe opens and closes its stages.

use crate::game::{Game, Seat};

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// The round to be played is at least this.
    Round(u32),
    /// The scores add up to at least this share of the claimable cells.
    Claimed(f64),
    /// Nobody has claimed a cell for this many rounds.
    Quiet(u32),
    /// There are exactly this many players.
    Players(usize),
    PlayersAtLeast(usize),
    /// The player is ahead of every other by at least this many cells.
    Leading(u32),
    /// Another player is ahead by at least this many cells.
    Trailing(u32),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn holds(&self, game: &Game, seat: Seat, round: u32) -> bool {
        let lead = || {
            let rivals = game.scores().iter().enumerate().filter(|&(other, _)| other != seat);
            i64::from(game.scores()[seat]) - rivals.map(|(_, &score)| i64::from(score)).max().unwrap_or(0)
        };
        match self {
            Self::Round(first) => round >= *first,
            Self::Claimed(share) => f64::from(game.claimed()) >= share * f64::from(game.rules().claimable()),
            Self::Quiet(rounds) => game.rounds_since_claim() >= *rounds,
            Self::Players(count) => game.players() == *count,
            Self::PlayersAtLeast(count) => game.players() >= *count,
            Self::Leading(cells) => lead() >= i64::from(*cells),
            Self::Trailing(cells) => -lead() >= i64::from(*cells),
            Self::Not(inner) => !inner.holds(game, seat, round),
            Self::All(parts) => parts.iter().all(|part| part.holds(game, seat, round)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(game, seat, round)),
        }
    }
}
