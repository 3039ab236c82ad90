//! The 6,144 ways to lay four tiles. Tiles and the board's quarters are both numbered row by row.

use std::fmt;

use rectangles_base::Rng;

pub const ARRANGEMENTS: usize = 6_144;
/// Turning the whole board and swapping its halves keep every link, so each distinct arrangement stands for this many.
pub const EQUIVALENT_ARRANGEMENTS: usize = 16;

/// What lies in each quarter of the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrangement(pub(super) [LaidTile; 4]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LaidTile {
    pub tile: usize,
    /// Quarter turns clockwise.
    pub turns: usize,
}

/// By cell: the cell that its square comes from.
pub type Sources = [u8; 64];

impl Arrangement {
    pub(super) fn new(tiles: [usize; 4], turns: [usize; 4]) -> Self {
        Self(std::array::from_fn(|quarter| LaidTile { tile: tiles[quarter], turns: turns[quarter] }))
    }

    /// Two tiles change places, and the others stay.
    pub fn swapping(a: usize, b: usize) -> Self {
        let mut tiles = [0, 1, 2, 3];
        tiles.swap(a, b);
        Self::new(tiles, [0; 4])
    }

    /// One tile makes a quarter turn clockwise, and the others stay.
    pub fn turning(tile: usize) -> Self {
        let mut turns = [0; 4];
        turns[tile] = 1;
        Self::new([0, 1, 2, 3], turns)
    }

    pub fn random(rng: &mut Rng) -> Self {
        let mut tiles = [0, 1, 2, 3];
        rng.shuffle(&mut tiles);
        Self::new(tiles, std::array::from_fn(|_| rng.below(4)))
    }

    /// The 384 that leave the first tile alone. The first changes nothing.
    pub(super) fn distinct() -> impl Iterator<Item = Self> {
        const ORDERS: [[usize; 4]; 6] =
            [[0, 1, 2, 3], [0, 2, 3, 1], [0, 3, 1, 2], [0, 1, 3, 2], [0, 2, 1, 3], [0, 3, 2, 1]];

        (0..ARRANGEMENTS / EQUIVALENT_ARRANGEMENTS).map(|index| {
            let order = index % ORDERS.len();
            let round = index / ORDERS.len();
            // Three digits in base 4. An odd stride reaches all 64, each unlike the one before, so a flaw shows early.
            let turns = 27 * round + 21 * order;
            Self::new(ORDERS[order], [0, turns % 4, turns / 4 % 4, turns / 16 % 4])
        })
    }

    pub(super) fn sources(self, size: usize) -> Sources {
        let half = size / 2;
        let mut sources = [0; 64];
        for (cell, source) in sources.iter_mut().enumerate().take(size * size) {
            let (column, row) = (cell % size, cell / size);
            let LaidTile { tile, turns } = self.0[row / half * 2 + column / half];

            let (mut x, mut y) = (column % half, row % half);
            for _ in 0..turns {
                (x, y) = (y, half - 1 - x);
            }
            *source = (first_cell(size, tile) + y * size + x) as u8;
        }
        sources
    }
}

/// In the paper's notation: the tiles A to D, each with a stroke for a quarter turn.
impl fmt::Display for Arrangement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = |LaidTile { tile, turns }| format!("{}{}", ['A', 'B', 'C', 'D'][tile], "'".repeat(turns));
        let [a, b, c, d] = self.0.map(name);
        write!(formatter, "{a} {b} / {c} {d}")
    }
}

/// The cells of a tile's corners, clockwise from its top left.
pub fn corner_cells(size: usize, tile: usize) -> [usize; 4] {
    let top_left = first_cell(size, tile);
    let across = size / 2 - 1;
    let down = across * size;
    [top_left, top_left + across, top_left + down + across, top_left + down]
}

fn first_cell(size: usize, tile: usize) -> usize {
    let half = size / 2;
    let (column, row) = (tile % 2 * half, tile / 2 * half);
    row * size + column
}
