//! The settings of a game, and their limits.

use std::fmt::Display;
use std::ops::RangeInclusive;

use rectangles_base::{Rect, check_range};
use serde::{Deserialize, Serialize};

pub const SIDE: RangeInclusive<i32> = 3..=2048;
pub const PLAYERS: RangeInclusive<usize> = 1..=26;
pub const ROBOTS: RangeInclusive<usize> = 1..=256;

/// Who blanks a cell by sharing it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Collisions {
    /// Robots of different players: the 2003 rule.
    #[default]
    Rivals,
    /// Any two robots, teammates too: the 2002 rule.
    Any,
}

impl Collisions {
    #[doc(hidden)]
    pub const ALL: [Self; 2] = [Self::Rivals, Self::Any];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Rivals => "rivals",
            Self::Any => "any",
        }
    }
}

/// The settings of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// The number of columns, 3 to 2048.
    pub width: i32,
    /// The number of rows, 3 to 2048.
    pub height: i32,
    /// Robots for each player, 1 to 256.
    pub robots: usize,
    /// Who blanks a cell by sharing it.
    pub collisions: Collisions,
    /// How far robots see enemy robots, if there is a limit.
    pub vision: Option<u32>,
    /// Paint cannot be painted over or blanked for this many rounds after the one in which it was laid.
    // Left out at 0, so that the course's game is written as programs without this rule write it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub wet: u32,
    /// The game ends after this many rounds without a claim.
    pub stall_rounds: u32,
    /// The game ends after this round at the latest.
    pub max_rounds: u32,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl Default for Rules {
    fn default() -> Self {
        Self::sized(50, 50)
    }
}

/// The settings in a few words, without the round limits.
impl Display for Rules {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let plural = if self.robots == 1 { "" } else { "s" };
        write!(formatter, "{} × {}, {} robot{plural}", self.width, self.height, self.robots)?;
        if let Some(radius) = self.vision {
            write!(formatter, ", vision {radius}")?;
        }
        if self.wet > 0 {
            write!(formatter, ", wet {}", self.wet)?;
        }
        if self.collisions == Collisions::Any {
            write!(formatter, ", any collisions")?;
        }
        Ok(())
    }
}

impl Rules {
    /// The default rules on a board of this size.
    pub fn sized(width: i32, height: i32) -> Self {
        let (columns, rows) = (width.unsigned_abs(), height.unsigned_abs());
        Self {
            width,
            height,
            robots: 8,
            collisions: Collisions::Rivals,
            vision: None,
            wet: 0,
            stall_rounds: columns.saturating_add(rows).saturating_mul(2),
            max_rounds: columns.saturating_mul(rows).saturating_mul(4),
        }
    }

    /// These rules with another number of robots for each player.
    pub fn with_robots(self, robots: usize) -> Self {
        Self { robots, ..self }
    }

    /// These rules with another collision rule.
    pub fn with_collisions(self, collisions: Collisions) -> Self {
        Self { collisions, ..self }
    }

    /// These rules with another limit on vision, or none.
    pub fn with_vision(self, vision: Option<u32>) -> Self {
        Self { vision, ..self }
    }

    /// These rules with paint that stays wet for this many rounds.
    pub fn with_wet(self, wet: u32) -> Self {
        Self { wet, ..self }
    }

    /// These rules with another number of rounds without a claim that ends the game.
    pub fn with_stall_rounds(self, stall_rounds: u32) -> Self {
        Self { stall_rounds, ..self }
    }

    /// These rules with another last round.
    pub fn with_max_rounds(self, max_rounds: u32) -> Self {
        Self { max_rounds, ..self }
    }

    /// The whole board.
    pub fn bounds(&self) -> Rect {
        Rect { left: 0, top: 0, right: self.width - 1, bottom: self.height - 1 }
    }

    /// How many cells can be claimed: all but the outer ring.
    pub fn claimable(&self) -> u32 {
        self.bounds().inside().area() as u32
    }

    /// Says what is wrong, if a game of `players` cannot be played by these rules.
    #[doc(hidden)]
    pub fn check(&self, players: usize) -> Result<(), String> {
        check_range("width", self.width, SIDE)?;
        check_range("height", self.height, SIDE)?;
        check_range("the number of players", players, PLAYERS)?;
        check_range("robots", self.robots, ROBOTS)?;
        check_range("stall_rounds", self.stall_rounds, 1..=u32::MAX)?;
        check_range("max_rounds", self.max_rounds, 1..=u32::MAX)?;
        Ok(())
    }
}
