//! Some rounds of a match, and a part of its board, as people write them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use rectangles_core::{Pos, Rect};

#[derive(Clone, Copy)]
pub enum Rounds {
    One(u32),
    /// With no last round it runs to the end.
    Range(u32, Option<u32>),
}

impl Rounds {
    /// One round stands for all up to it. A range may run past the record, but not start there.
    pub fn within(self, last_round: u32) -> Result<RangeInclusive<u32>, String> {
        match self {
            Self::One(round) | Self::Range(round, _) if round > last_round => {
                Err(format!("round {round} is past the record, since the match ends with round {last_round}"))
            }
            Self::One(round) => Ok(0..=round),
            Self::Range(first, last) => Ok(first..=last.unwrap_or(last_round).min(last_round)),
        }
    }
}

impl FromStr for Rounds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().map_err(|_| "expected a round, or a range such as 40..60");
        let Some((first, last)) = text.split_once("..") else { return number(text).map(Self::One) };
        let optional = |text: &str| (!text.trim().is_empty()).then(|| number(text)).transpose();
        let first = optional(first)?.unwrap_or(0);
        match optional(last)? {
            Some(last) if last < first => Err("the range ends before it starts"),
            last => Ok(Self::Range(first, last)),
        }
    }
}

/// Reads two opposite corners, as [`corners_text`] writes them.
pub fn corners(text: &str) -> Result<Rect, &'static str> {
    let corner = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Pos::new(x.trim().parse::<u16>().ok()?.into(), y.trim().parse::<u16>().ok()?.into()))
    };
    let rect = text.split_once("..").and_then(|(first, second)| Some(Rect::new(corner(first)?, corner(second)?)));
    rect.ok_or("expected two opposite corners, such as 10,5..30,20")
}

pub fn corners_text(rect: Rect) -> String {
    format!("{},{}..{},{}", rect.left, rect.top, rect.right, rect.bottom)
}

/// As marks have them.
pub fn corners_json(rect: Rect) -> [Pos; 2] {
    [Pos::new(rect.left, rect.top), Pos::new(rect.right, rect.bottom)]
}
