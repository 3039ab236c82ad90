//! Micro Robots, by Andreas Kuhnekath: bring the robot to its target along rows and columns, by colour or by number.

mod analysis;
mod board;
mod generate;
mod links;
mod print;
mod race;
mod systematic;
mod text;

#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub use analysis::{Analysis, Spread};
pub use board::{ARRANGEMENTS, Arrangement, Board, COLOURS, PAINTS, SIZES, Square};
pub use generate::NEAR_ENOUGH;
pub use links::Links;
pub use race::Race;
pub use systematic::{Resolver, boards_after};
pub use text::read_all;

use super::{Budget, Kind, Puzzle, Verdict};
use crate::shipped::SCENARIOS;
use rectangles_base::Result;
use rectangles_core::{Rng, derive_seed};

/// The tiles of a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiles {
    /// A side of the published game, 1 or 2.
    Published(usize),
    Generated(usize),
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
        let all = [Self::Published(1), Self::Published(2), Self::Generated(4), Self::Generated(6), Self::Generated(8)];
        all.into_iter()
            .find(|tiles| tiles.to_string() == text)
            .ok_or_else(|| "expected side1, side2, 4x4, 6x6 or 8x8".to_owned())
    }
}

impl Tiles {
    pub fn board(self, seed: u64) -> Board {
        match self {
            Self::Published(side) => {
                let text = SCENARIOS.file(&format!("puzzles/micro-robots-side{side}.txt")).unwrap_or_default();
                read_all("", text).expect("both sides are shipped")[0].board
            }
            Self::Generated(size) => Board::random(size, derive_seed(seed, "tiles", 0)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MicroRobots {
    pub board: Board,
    pub robot: Square,
    pub target: Square,
    tiles: Tiles,
}

impl MicroRobots {
    /// Throws the dice for a start and a target, which differ.
    pub fn rolled(self, seed: u64) -> Self {
        let mut squares = self.board.cells().to_vec();
        Rng::new(seed).shuffle(&mut squares);
        Self { robot: squares[0], target: squares[1], ..self }
    }

    pub fn arranged(self, arrangement: Arrangement) -> Self {
        Self { board: self.board.arranged(arrangement), ..self }
    }

    /// Without the robot's own square.
    pub fn shortest_path(&self) -> Option<Vec<Square>> {
        Some(Links::new(&self.board).shortest_path(self.robot, self.target)?.split_off(1))
    }
}

impl Puzzle for MicroRobots {
    type Move = Square;
    type Options = Tiles;

    const KIND: Kind = Kind::MicroRobots;
    const PRESETS: &[(&str, &str)] = &[
        ("Published, first side", "side1"),
        ("Published, second side", "side2"),
        ("New 4 × 4 tiles", "4x4"),
        ("New 6 × 6 tiles", "6x6"),
        ("New 8 × 8 tiles", "8x8"),
    ];

    fn deal(tiles: Tiles, seed: u64) -> Self {
        let board = tiles.board(seed).arranged(Arrangement::random(&mut Rng::new(derive_seed(seed, "arrangement", 0))));
        Self { board, robot: Square(0), target: Square(0), tiles }.rolled(seed)
    }

    fn read(source: &str, text: &str, tiles: Option<Tiles>) -> Result<Self> {
        let text::Written { board, task } = read_all(source, text)?.swap_remove(0);
        let game = Self {
            board,
            robot: Square(0),
            target: Square(0),
            tiles: tiles.unwrap_or(Tiles::Generated(board.size().max(4))),
        };
        Ok(task.map_or_else(|| game.rolled(0), |[robot, target]| Self { robot, target, ..game }))
    }

    fn rows(&self) -> Vec<String> {
        self.board.rows().into_iter().chain([format!("from {} to {}", self.robot, self.target)]).collect()
    }

    fn options(&self) -> Tiles {
        self.tiles
    }

    fn after(&self, to: Square) -> Result<Self, String> {
        if self.is_won() {
            return Err("The robot has arrived.".to_owned());
        }
        let robot = Links::new(&self.board).from(self.robot).find(|&square| square == to);
        robot
            .map(|robot| Self { robot, ..*self })
            .ok_or_else(|| "The robot moves along its row or column, to the same colour or number.".to_owned())
    }

    fn is_won(&self) -> bool {
        self.robot == self.target
    }

    fn is_stuck(&self) -> bool {
        self.shortest_path().is_none()
    }

    fn solve(&self, _: &Budget) -> Verdict<Square> {
        self.shortest_path().map_or(Verdict::Unsolvable, Verdict::Solved)
    }
}
