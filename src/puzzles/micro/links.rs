//! The graph of a board: which squares the robot can move between.

use super::board::{ALIKE, Arrangement, Board, Square};
use crate::puzzles::bitset::members;

/// The squares of one colour, and those of one number.
const FIRST_COLOUR: u64 = 0xff;
const FIRST_NUMBER: u64 = 0x0101_0101_0101_0101;

/// Sets have a bit for each [`Square`].
pub struct Links {
    of: [u64; 64],
    all: u64,
}

/// An arrangement in which the robot cannot get everywhere.
pub struct Flaw {
    pub arrangement: Arrangement,
    pub board: Board,
    /// The squares outside the largest connected part.
    pub cut_off: Vec<Square>,
}

fn squares(set: u64) -> impl Iterator<Item = Square> {
    members(set).map(|square| Square(square as u8))
}

impl Links {
    pub fn new(board: &Board) -> Self {
        match board.size() {
            2 => Self::sized::<2>(board),
            4 => Self::sized::<4>(board),
            6 => Self::sized::<6>(board),
            _ => Self::sized::<8>(board),
        }
    }

    /// With the size known, the loops unroll.
    fn sized<const N: usize>(board: &Board) -> Self {
        let (grid, mut rows, mut columns, mut of) = (board.cells().as_chunks::<N>().0, [0_u64; N], [0_u64; N], [0; 64]);
        for (row, squares) in rows.iter_mut().zip(grid) {
            for (column, square) in columns.iter_mut().zip(squares) {
                (*row, *column) = (*row | 1 << square.0, *column | 1 << square.0);
            }
        }
        for (row, squares) in rows.iter().zip(grid) {
            for (column, &Square(square)) in columns.iter().zip(squares) {
                of[usize::from(square) % 64] =
                    (row | column) & (FIRST_COLOUR << (square & 56) ^ FIRST_NUMBER << (square & 7));
            }
        }
        Self { of, all: rows.iter().fold(0, |all, row| all | row) }
    }

    pub fn from(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        squares(self.of[usize::from(square.0)])
    }

    /// The squares that are first reached in no move, in one, in two and so on.
    pub fn rings(&self, start: Square) -> impl Iterator<Item = u64> {
        let mut seen = 0;
        std::iter::successors(Some(1 << start.0), move |&ring| {
            seen |= ring;
            Some(members(ring).fold(0, |next, square| next | self.of[square]) & !seen).filter(|&next| next != 0)
        })
    }

    pub fn is_connected(&self) -> bool {
        // Most flaws are a square with no link at all, which is quicker to see.
        self.of.iter().fold(0, |linked, links| linked | links) == self.all && self.part_of(Square(0)) == self.all
    }

    /// With both ends.
    pub fn shortest_path(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        let rings: Vec<u64> = self.rings(to).collect();
        let mut path = vec![from];
        for ring in rings[..rings.iter().position(|ring| ring >> from.0 & 1 == 1)?].iter().rev() {
            path.extend(self.from(path[path.len() - 1]).find(|next| ring >> next.0 & 1 == 1));
        }
        Some(path)
    }

    fn part_of(&self, square: Square) -> u64 {
        self.rings(square).fold(0, |part, ring| part | ring)
    }
}

impl Board {
    pub fn is_valid(&self) -> bool {
        Links::new(self).is_connected() && self.arrangements().skip(1).all(|board| Links::new(&board).is_connected())
    }

    /// Of all 6,144 arrangements.
    pub fn connected_arrangements(&self) -> usize {
        ALIKE * self.arrangements().filter(|board| Links::new(board).is_connected()).count()
    }

    pub fn flaw(&self) -> Option<Flaw> {
        let (arrangement, board) =
            Arrangement::distinct().zip(self.arrangements()).find(|(_, board)| !Links::new(board).is_connected())?;
        let links = Links::new(&board);
        let largest = squares(links.all).map(|square| links.part_of(square)).max_by_key(|part| part.count_ones())?;
        Some(Flaw { arrangement, board, cut_off: squares(links.all & !largest).collect() })
    }
}
