//! The tiles of a new game: the published ones, or generated ones.

use std::fmt;
use std::str::FromStr;

use rectangles_base::derive_seed;

use super::board::Board;

/// The two sides of the published game's tiles. Game IDs name them, so they never change.
const PUBLISHED: [[&str; 6]; 2] = [
    [
        "P5 P2 P3 Y1 R5 G1",
        "R6 R4 Y3 Y6 B5 R1",
        "B4 G5 G3 P1 Y5 P6",
        "W5 G4 B3 P4 W2 Y2",
        "W3 Y4 R3 G6 G2 W1",
        "B2 B6 W6 W4 R2 B1",
    ],
    [
        "R5 G6 R1 P1 W4 P2",
        "G2 W2 Y1 G5 W5 G3",
        "W3 G1 Y3 G4 W1 P4",
        "P3 R6 R2 B2 Y6 P5",
        "B6 Y2 R3 B4 W6 P6",
        "B5 Y5 R4 B3 Y4 B1",
    ],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiles {
    /// A side of the published game, 1 or 2.
    Published(usize),
    /// For a board of this size.
    Generated(usize),
}

impl Tiles {
    pub fn board(self, seed: u64) -> Board {
        match self {
            Self::Published(side) => {
                let rows = PUBLISHED[side - 1];
                let names = rows.iter().flat_map(|row| row.split(' '));
                Board::new(rows.len(), names.map(|name| name.parse().expect("the published squares are valid")))
            }
            Self::Generated(size) => Board::random(size, derive_seed(seed, "tiles", 0)),
        }
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Published(side) => write!(formatter, "side{side}"),
            Self::Generated(size) => write!(formatter, "{size}x{size}"),
        }
    }
}

impl FromStr for Tiles {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "side1" => Ok(Self::Published(1)),
            "side2" => Ok(Self::Published(2)),
            "4x4" => Ok(Self::Generated(4)),
            "6x6" => Ok(Self::Generated(6)),
            "8x8" => Ok(Self::Generated(8)),
            _ => Err("expected side1, side2, 4x4, 6x6 or 8x8".to_owned()),
        }
    }
}
