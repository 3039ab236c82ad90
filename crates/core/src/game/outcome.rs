//! What a round can bring: claims, and the end of the game.

use rectangles_base::{Rect, plural};
use serde::{Deserialize, Serialize};

use super::rules::Rules;
use super::seats::Seat;

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// Every cell off the outer ring is claimed.
    Full,
    /// Nobody has claimed a cell for `stall_rounds`.
    Stalled,
    /// The last allowed round has been played.
    MaxRounds,
}

impl End {
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Stalled => "stalled",
            Self::MaxRounds => "max_rounds",
        }
    }

    #[doc(hidden)]
    pub fn reason(self, rules: &Rules) -> String {
        match self {
            Self::Full => "the board is full".to_owned(),
            Self::Stalled => format!("nobody scored for {}", plural(rules.stall_rounds, "round")),
            Self::MaxRounds => "the last round has been played".to_owned(),
        }
    }
}

/// A rectangle that scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub seat: Seat,
    pub rect: Rect,
    pub cells: u32,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub round: u32,
    pub last_claim_round: u32,
    /// The sum of the scores.
    pub claimed: u32,
    pub end: Option<End>,
}
