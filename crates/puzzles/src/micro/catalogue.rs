//! Every valid 4 × 4 board, up to the order and turns of its tiles.
//!
//! The tile with the first square on it is one of 2,730. But renaming colours and numbers keeps every link, and leaves
//! only a few kinds of that tile. The other three tiles are searched once for each kind.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::board::Board;
use super::square::Square;
use super::systematic::Permutation;

const SIZE: usize = 4;

/// Its squares, clockwise.
type Tile = [Square; 4];

/// A renaming of the squares that keeps every link: of colours, of numbers, or of one as the other.
#[derive(Clone, Copy)]
struct Renaming([Square; 8 * SIZE]);

impl Renaming {
    fn apply(&self, square: Square) -> Square {
        self.0[square.index()]
    }
}

/// The valid boards with a first tile of one kind: each of `boards` under each of `renamings`.
struct Family {
    boards: Vec<Board>,
    renamings: Vec<Renaming>,
}

impl Family {
    fn count(&self) -> usize {
        self.boards.len() * self.renamings.len()
    }
}

pub struct Catalogue {
    families: Vec<Family>,
}

impl Catalogue {
    pub fn of_4_by_4() -> Self {
        let kinds: Vec<_> = kinds_of_first_tile().into_iter().collect();
        let families = kinds.into_par_iter().with_max_len(1).map(|(tile, renamings)| Family {
            boards: valid_boards_with(tile),
            renamings: renamings.into_values().collect(),
        });
        Self { families: families.collect() }
    }

    pub fn count(&self) -> usize {
        self.families.iter().map(Family::count).sum()
    }

    pub fn get(&self, mut index: usize) -> Option<Board> {
        for family in &self.families {
            if index < family.count() {
                let board = &family.boards[index % family.boards.len()];
                let renaming = &family.renamings[index / family.boards.len()];
                return Some(Board::new(SIZE, board.cells().iter().map(|&square| renaming.apply(square))));
            }
            index -= family.count();
        }
        None
    }
}

/// For one tile of each kind: all tiles of that kind, each with a renaming that makes it of that one.
fn kinds_of_first_tile() -> BTreeMap<Tile, BTreeMap<Tile, Renaming>> {
    let renamings = all_renamings();
    let mut kinds: BTreeMap<Tile, BTreeMap<Tile, Renaming>> = BTreeMap::new();
    for tile in first_tiles() {
        if kinds.values().any(|kind| kind.contains_key(&tile)) {
            continue;
        }
        let mut kind = BTreeMap::new();
        for &renaming in &renamings {
            let mut renamed = tile.map(|square| renaming.apply(square));
            if let Some(corner) = renamed.iter().position(|&square| square == Square::FIRST) {
                renamed.rotate_left(corner);
                kind.insert(renamed, renaming);
            }
        }
        kinds.insert(tile, kind);
    }
    kinds
}

/// Every tile that begins with the first square.
fn first_tiles() -> Vec<Tile> {
    let others = || Square::all(SIZE).skip(1);
    let mut tiles = Vec::new();
    for second in others() {
        for third in others().filter(|&third| third != second) {
            for fourth in others().filter(|&fourth| fourth != second && fourth != third) {
                tiles.push([Square::FIRST, second, third, fourth]);
            }
        }
    }
    tiles
}

fn valid_boards_with(first_tile: Tile) -> Vec<Board> {
    let others = Square::all(SIZE).filter(|square| !first_tile.contains(square));
    let mut permutation = Permutation::new(SIZE, first_tile.into_iter().chain(others).collect());
    let mut valid = Vec::new();
    while permutation.starts_with(&first_tile) {
        let board = permutation.board();
        if board.is_valid() {
            valid.push(board);
        }
        permutation.advance();
    }
    valid
}

fn all_renamings() -> Vec<Renaming> {
    let digits = |code: usize| [code % 4, code / 4 % 4, code / 16 % 4, code / 64];
    let is_permutation = |order: &[usize; SIZE]| (0..SIZE).all(|value| order.contains(&value));
    let orders: Vec<[usize; SIZE]> = (0..256).map(digits).filter(is_permutation).collect();

    let mut renamings = Vec::new();
    for colours in &orders {
        for numbers in &orders {
            let colour = |index: usize| colours[index / 8];
            let number = |index: usize| numbers[index % SIZE];
            renamings.push(Renaming(std::array::from_fn(|index| Square::new(colour(index), number(index)))));
            renamings.push(Renaming(std::array::from_fn(|index| Square::new(number(index), colour(index)))));
        }
    }
    renamings
}
