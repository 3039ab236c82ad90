//! All boards in order, each once up to the order and turns of its tiles.
//!
//! A board is a permutation of the squares, and they are gone through in lexicographic order. The tiles' corners come
//! first in the permutation, since they alone decide whether a board is [`Board::canonical`]. So one corner that is out
//! of order rules out all permutations that begin in the same way, and they are skipped at once.

use super::arrangement::corner_cells;
use super::board::Board;
use super::square::Square;

const CORNERS: usize = 16;

/// A place in the order, for a board of 4 × 4 or more.
pub struct Permutation {
    size: usize,
    /// The cell that each of `squares` is in.
    cells: Vec<usize>,
    squares: Vec<Square>,
}

impl Permutation {
    /// `squares` begins with the corners, clockwise and tile after tile.
    pub fn new(size: usize, squares: Vec<Square>) -> Self {
        Self { size, cells: corners_first(size), squares }
    }

    fn of(board: &Board) -> Self {
        let canonical = board.canonical();
        let squares = corners_first(board.size()).into_iter().map(|cell| canonical.cells()[cell]).collect();
        Self::new(board.size(), squares)
    }

    pub fn starts_with(&self, squares: &[Square]) -> bool {
        self.squares.starts_with(squares)
    }

    pub fn board(&self) -> Board {
        let mut board = Board::new(self.size, []);
        let board_cells = board.cells_mut();
        for (&cell, &square) in self.cells.iter().zip(&self.squares) {
            board_cells[cell] = square;
        }
        board
    }

    /// Goes on to the next canonical board. After the last comes the first.
    pub fn advance(&mut self) {
        let squares = &mut self.squares[..];
        while let Some(first_changed) = next_permutation(squares) {
            let Some(wrong) = (first_changed..CORNERS).find(|&corner| is_out_of_order(squares, corner)) else { return };
            // This is the last permutation that begins in the same way.
            squares[wrong + 1..].sort_unstable_by(|a, b| b.cmp(a));
        }
    }
}

fn corners_first(size: usize) -> Vec<usize> {
    let corners: Vec<usize> = (0..4).flat_map(|tile| corner_cells(size, tile)).collect();
    let others = (0..size * size).filter(|cell| !corners.contains(cell));
    corners.iter().copied().chain(others).collect()
}

/// Returns the first index that changed, or `None` on going round from the last permutation to the first.
fn next_permutation(squares: &mut [Square]) -> Option<usize> {
    let Some(pivot) = squares.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        squares.reverse();
        return None;
    };
    let successor = squares.iter().rposition(|&square| square > squares[pivot]).unwrap_or(pivot);
    squares.swap(pivot, successor);
    squares[pivot + 1..].reverse();
    Some(pivot)
}

/// Whether the square at this one of the corners keeps the board from being canonical, whatever follows it.
fn is_out_of_order(squares: &[Square], corner: usize) -> bool {
    let square = squares[corner];
    let first_of_tile = corner / 4 * 4;
    if corner != first_of_tile {
        return square < squares[first_of_tile];
    }
    if corner > 0 && square < squares[corner - 4] {
        return true;
    }
    // All later corners must be higher, so there have to be enough higher squares left.
    let not_lower = squares[corner..].iter().filter(|&&later| later >= square).count();
    not_lower < CORNERS - corner
}

/// The boards that follow `last`, valid or not. The order begins at a fixed valid board, since the squares in their own
/// order are followed by more invalid boards than anyone can wait for, and it ends on coming round to that one again.
pub fn boards_after(size: usize, last: Option<&Board>) -> impl Iterator<Item = Board> + use<> {
    let first = Board::random(size, 0).canonical();
    let mut permutation = Permutation::of(last.unwrap_or(&first));
    let later = std::iter::repeat_with(move || {
        permutation.advance();
        permutation.board()
    });
    let opening = last.is_none().then_some(first);
    opening.into_iter().chain(later.take_while(move |board| *board != first))
}
