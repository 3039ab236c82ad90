//! Micro Robots as a [`Puzzle`].

use rectangles_base::{Result, Rng, derive_seed};

use super::arrangement::Arrangement;
use super::links::Links;
use super::position::MicroRobots;
use super::square::Square;
use super::text::{ParsedBoard, parse_all};
use super::tiles::Tiles;
use crate::budget::Budget;
use crate::puzzle::{Kind, Puzzle, Verdict};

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
        let mut rng = Rng::new(derive_seed(seed, "arrangement", 0));
        let board = tiles.board(seed).arranged(Arrangement::random(&mut rng));
        Self::roll(board, tiles, seed)
    }

    fn read(source: &str, text: &str, tiles: Option<Tiles>) -> Result<Self> {
        let ParsedBoard { board, ends } = parse_all(source, text)?.into_first(source);
        let tiles = tiles.unwrap_or(Tiles::Generated(board.size().max(4)));
        Ok(match ends {
            Some([robot, target]) => Self { board, robot, target, tiles },
            None => Self::roll(board, tiles, 0),
        })
    }

    fn rows(&self) -> Vec<String> {
        let mut rows = self.board.rows();
        rows.push(format!("from {} to {}", self.robot, self.target));
        rows
    }

    fn options(&self) -> Tiles {
        self.tiles
    }

    fn after(&self, to: Square) -> Result<Self, String> {
        if self.has_arrived() {
            return Err("The robot has arrived.".to_owned());
        }
        if !Links::new(&self.board).are_linked(self.robot, to) {
            return Err("The robot moves along its row or column, to the same colour or number.".to_owned());
        }
        Ok(Self { robot: to, ..*self })
    }

    fn is_won(&self) -> bool {
        self.has_arrived()
    }

    fn is_stuck(&self) -> bool {
        self.shortest_path().is_none()
    }

    fn solve(&self, _: &Budget) -> Verdict<Square> {
        self.shortest_path().map_or(Verdict::Unsolvable, Verdict::Solved)
    }
}
