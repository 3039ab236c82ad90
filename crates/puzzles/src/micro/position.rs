//! The robot and its target on a board.

use rectangles_base::Rng;

use super::arrangement::Arrangement;
use super::board::Board;
use super::links::Links;
use super::square::Square;
use super::tiles::Tiles;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MicroRobots {
    pub board: Board,
    pub robot: Square,
    pub target: Square,
    pub(super) tiles: Tiles,
}

impl MicroRobots {
    /// Throws the dice for a start and a target, which differ.
    pub(super) fn roll(board: Board, tiles: Tiles, seed: u64) -> Self {
        let mut squares = board.cells().to_vec();
        Rng::new(seed).shuffle(&mut squares);
        Self { board, robot: squares[0], target: squares[1], tiles }
    }

    /// The same board with a new start and target.
    pub fn rolled_again(self, seed: u64) -> Self {
        Self::roll(self.board, self.tiles, seed)
    }

    pub fn arranged(self, arrangement: Arrangement) -> Self {
        Self { board: self.board.arranged(arrangement), ..self }
    }

    pub(super) fn has_arrived(&self) -> bool {
        self.robot == self.target
    }

    /// Without the robot's own square.
    pub fn shortest_path(&self) -> Option<Vec<Square>> {
        let mut path = Links::new(&self.board).shortest_path(self.robot, self.target)?;
        path.remove(0);
        Some(path)
    }
}
