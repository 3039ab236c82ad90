//! All boards in order, each once up to the order and turns of its tiles.

use std::collections::BTreeMap;

use super::{Board, Square};
use rectangles_arena::tournament::in_parallel;

const CORNERS: usize = 16;

/// A place in the order, for a board of 4 × 4 or more. It is a permutation of the squares with the tiles' corners first,
/// since they alone decide whether a board is [`Board::canonical`].
#[derive(Clone)]
pub struct Odometer {
    size: usize,
    cells: Vec<usize>,
    digits: Vec<Square>,
}

impl Odometer {
    pub fn at(board: &Board) -> Self {
        let (board, size) = (board.canonical(), board.size());
        let mut cells: Vec<usize> = (0..4).flat_map(|tile| Board::corners(size, tile)).collect();
        cells.extend(Vec::from_iter((0..size * size).filter(|cell| !cells.contains(cell))));
        Self { size, digits: cells.iter().map(|&cell| board.cells()[cell]).collect(), cells }
    }

    pub fn board(&self) -> Board {
        let mut board = Board::new(self.size, []);
        self.cells.iter().zip(&self.digits).for_each(|(&cell, &square)| board.cells_mut()[cell] = square);
        board
    }

    /// After the last board comes the first.
    pub fn advance(&mut self) {
        loop {
            let digits = &mut self.digits[..];
            let Some(pivot) = digits.windows(2).rposition(|pair| pair[0] < pair[1]) else { return digits.reverse() };
            digits.swap(pivot, digits.iter().rposition(|&digit| digit > digits[pivot]).unwrap_or(pivot));
            digits[pivot + 1..].reverse();
            let is_wrong = |&place: &usize| match place % 4 {
                0 => {
                    (place > 0 && digits[place] < digits[place - 4])
                        || digits[place..].iter().filter(|&&later| later >= digits[place]).count() < CORNERS - place
                }
                corner => digits[place] < digits[place - corner],
            };
            let Some(wrong) = (pivot..CORNERS).find(is_wrong) else { return };
            digits[wrong + 1..].sort_unstable_by(|a, b| b.cmp(a));
        }
    }
}

/// The boards that follow `last`, valid or not. The order begins at a fixed valid board, since the squares in their own
/// order are followed by more invalid boards than anyone can wait for, and it ends on coming round to that one again.
pub fn boards_after(size: usize, last: Option<&Board>) -> impl Iterator<Item = Board> + use<> {
    let first = Board::random(size, 0).canonical();
    let mut odometer = Odometer::at(last.unwrap_or(&first));
    let later = std::iter::repeat_with(move || {
        odometer.advance();
        odometer.board()
    });
    last.is_none().then_some(first).into_iter().chain(later.take_while(move |board| *board != first))
}

/// A renaming of the squares that keeps every link: of colours, of numbers, or of one as the other.
type Renaming = [Square; 32];
type Tile = [Square; 4];

/// Every valid 4 × 4 board, up to the order and turns of its tiles.
///
/// The tile with the first square on it is one of 2,730, but renaming leaves only a few kinds. The other three tiles are
/// searched once for each kind.
pub struct Resolver {
    /// For each kind: the valid boards with one tile of it, and the renamings that make all such tiles of that one.
    kinds: Vec<(Vec<Board>, Vec<Renaming>)>,
}

impl Resolver {
    pub fn of_4_by_4(jobs: usize) -> Self {
        let (renamings, squares) = (renamings(), Vec::from_iter(Square::all(4)));
        let mut kinds: BTreeMap<Tile, BTreeMap<Tile, Renaming>> = BTreeMap::new();
        for code in 0..16 * 16 * 16 {
            let tile = [0, code >> 8, code >> 4 & 15, code & 15].map(|index| squares[index]);
            if (1..4).any(|corner| tile[..corner].contains(&tile[corner]))
                || kinds.values().any(|kind| kind.contains_key(&tile))
            {
                continue;
            }
            let renamed = |renaming: &Renaming| {
                let mut other = tile.map(|square| renaming[usize::from(square.0)]);
                let first = other.iter().position(|&square| square == Square(0))?;
                other.rotate_left(first);
                Some((other, *renaming))
            };
            kinds.insert(tile, renamings.iter().filter_map(renamed).collect());
        }
        let tiles: Vec<&Tile> = kinds.keys().collect();
        let searched = in_parallel(tiles.len(), jobs, |kind| {
            let (tile, mut odometer) = (tiles[kind], Odometer::at(&Board::new(4, Square::all(4))));
            odometer.digits =
                tile.iter().chain(squares.iter().filter(|square| !tile.contains(square))).copied().collect();
            let mut valid = Vec::new();
            while odometer.digits.starts_with(tile) {
                valid.extend(Some(odometer.board()).filter(Board::is_valid));

                odometer.advance();
            }
            valid
        });

        Self {
            kinds: searched
                .into_iter()
                .zip(kinds.into_values())
                .map(|(valid, kind)| (valid, kind.into_values().collect()))
                .collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.kinds.iter().map(|(valid, renamings)| valid.len() * renamings.len()).sum()
    }

    pub fn get(&self, mut index: usize) -> Option<Board> {
        for (valid, renamings) in &self.kinds {
            if index < valid.len() * renamings.len() {
                let (board, renaming) = (valid[index % valid.len()], renamings[index / valid.len()]);
                return Some(Board::new(4, board.cells().iter().map(|square| renaming[usize::from(square.0)])));
            }
            index -= valid.len() * renamings.len();
        }
        None
    }
}

fn renamings() -> Vec<Renaming> {
    let orders = (0..=u8::MAX)
        .map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3))
        .filter(|order| (0..4).all(|value| order.contains(&value)));
    let pairs = orders.clone().flat_map(|colours| orders.clone().map(move |numbers| (colours, numbers)));
    let renaming = |(colours, numbers): ([u8; 4], [u8; 4]), [per_colour, per_number]: [u8; 2]| {
        std::array::from_fn(|square| Square(per_colour * colours[square / 8] + per_number * numbers[square % 4]))
    };
    pairs.flat_map(|pair| [renaming(pair, [8, 1]), renaming(pair, [1, 8])]).collect()
}
