//! The graph of a board: which squares the robot can move between.

use super::arrangement::{Arrangement, EQUIVALENT_ARRANGEMENTS};
use super::board::Board;
use super::square::Square;
use crate::bitset::{contains, members};

/// A bit for each [`Square`].
type Squares = u64;

const OF_FIRST_COLOUR: Squares = 0xff;
const OF_FIRST_NUMBER: Squares = 0x0101_0101_0101_0101;

pub struct Links {
    /// By square.
    neighbours: [Squares; 64],
    all: Squares,
}

/// An arrangement in which the robot cannot get everywhere.
pub struct Flaw {
    pub arrangement: Arrangement,
    pub board: Board,
    /// The squares outside the largest connected part.
    pub cut_off: Vec<Square>,
}

fn squares_in(set: Squares) -> impl Iterator<Item = Square> {
    members(set).map(|index| Square(index as u8))
}

/// The other squares that have this one's colour or its number.
fn matching(Square(index): Square) -> Squares {
    let same_colour = OF_FIRST_COLOUR << (index / 8 * 8);
    let same_number = OF_FIRST_NUMBER << (index % 8);
    same_colour ^ same_number
}

impl Links {
    pub fn new(board: &Board) -> Self {
        match board.size() {
            2 => Self::of_size::<2>(board),
            4 => Self::of_size::<4>(board),
            6 => Self::of_size::<6>(board),
            _ => Self::of_size::<8>(board),
        }
    }

    /// With the size known, the loops unroll.
    fn of_size<const N: usize>(board: &Board) -> Self {
        let (grid, _) = board.cells().as_chunks::<N>();
        let mut rows: [Squares; N] = [0; N];
        let mut columns: [Squares; N] = [0; N];
        for (row, squares) in rows.iter_mut().zip(grid) {
            for (column, square) in columns.iter_mut().zip(squares) {
                *row |= 1 << square.0;
                *column |= 1 << square.0;
            }
        }

        let mut neighbours = [0; 64];
        for (row, squares) in rows.iter().zip(grid) {
            for (column, &square) in columns.iter().zip(squares) {
                // The remainder spares a bounds check.
                neighbours[square.index() % 64] = (row | column) & matching(square);
            }
        }
        Self { neighbours, all: rows.iter().fold(0, |all, row| all | row) }
    }

    /// The squares that are one move away.
    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        squares_in(self.neighbours[square.index()])
    }

    pub fn are_linked(&self, a: Square, b: Square) -> bool {
        contains(self.neighbours[a.index()], b.index())
    }

    /// With both ends.
    pub fn shortest_path(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        let by_distance: Vec<Squares> = self.by_distance(to).collect();
        let distance = by_distance.iter().position(|&squares| contains(squares, from.index()))?;

        let mut current = from;
        let mut path = vec![from];
        for &nearer in by_distance[..distance].iter().rev() {
            current = squares_in(self.neighbours[current.index()] & nearer).next()?;
            path.push(current);
        }
        Some(path)
    }

    /// The squares that are first reached in no move, in one, in two and so on.
    pub(super) fn by_distance(&self, start: Square) -> impl Iterator<Item = Squares> {
        let mut seen = 0;
        std::iter::successors(Some(1 << start.0), move |&frontier| {
            seen |= frontier;
            let reached = members(frontier).fold(0, |reached, square| reached | self.neighbours[square]);
            let new = reached & !seen;
            (new != 0).then_some(new)
        })
    }

    fn is_connected(&self) -> bool {
        // Most flaws are a square with no link at all, which is quicker to see.
        let linked = self.neighbours.iter().fold(0, |linked, neighbours| linked | neighbours);
        linked == self.all && self.reachable_from(Square::FIRST) == self.all
    }

    fn reachable_from(&self, square: Square) -> Squares {
        self.by_distance(square).fold(0, |reached, squares| reached | squares)
    }
}

impl Board {
    pub fn is_valid(&self) -> bool {
        // Most boards fail as they lie, and that test needs no arranging.
        self.is_connected() && self.arrangements().skip(1).all(|board| board.is_connected())
    }

    /// Of all 6,144 arrangements.
    pub fn connected_arrangements(&self) -> usize {
        EQUIVALENT_ARRANGEMENTS * self.arrangements().filter(Self::is_connected).count()
    }

    pub fn flaw(&self) -> Option<Flaw> {
        let (arrangement, board) =
            Arrangement::distinct().zip(self.arrangements()).find(|(_, board)| !board.is_connected())?;
        let links = Links::new(&board);
        let parts = squares_in(links.all).map(|square| links.reachable_from(square));
        let largest = parts.max_by_key(|part| part.count_ones())?;
        Some(Flaw { arrangement, board, cut_off: squares_in(links.all & !largest).collect() })
    }

    fn is_connected(&self) -> bool {
        Links::new(self).is_connected()
    }
}
