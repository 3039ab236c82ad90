//! A board of four tiles, and the 6,144 ways to lay them.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use rectangles_core::Rng;

pub const SIZES: [usize; 4] = [2, 4, 6, 8];
pub const ARRANGEMENTS: usize = 6_144;
/// Turning the whole board and swapping its halves keep every link, so each distinct arrangement stands for this many.
pub const ALIKE: usize = 16;
/// The published game's six, then orange and cyan.
pub const COLOURS: [char; 8] = ['R', 'G', 'B', 'Y', 'W', 'P', 'O', 'C'];
/// As `0xRRGGBB`.
pub const PAINTS: [u32; 8] = [0xe5484d, 0x3fb468, 0x3b7de8, 0xf5d33d, 0xf2f2ee, 0xe986c8, 0xf28c28, 0x4fd3dc];

/// Eight times the colour, plus the number from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub u8);

impl Square {
    pub fn all(size: usize) -> impl Iterator<Item = Self> {
        (0..size * size).map(move |index| Self((index / size * 8 + index % size) as u8))
    }

    pub fn colour(self) -> usize {
        usize::from(self.0 / 8)
    }

    pub fn number(self) -> usize {
        usize::from(self.0 % 8 + 1)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", COLOURS[self.colour()], self.number())
    }
}

impl FromStr for Square {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || match *text.trim().to_ascii_uppercase().as_bytes() {
            [letter, digit @ b'1'..=b'8'] => {
                Some(8 * COLOURS.iter().position(|&known| known as u8 == letter)? as u8 + digit - b'1')
            }
            _ => None,
        };
        read().map(Self).ok_or_else(|| {
            format!(
                "`{}` is not a square, which is one of R G B Y W P O C and a number, such as P5",
                rectangles_base::shortened(text, 12)
            )
        })
    }
}

/// For each quarter of the board, row by row: which tile lies there, and its quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrangement(pub [(usize, usize); 4]);

impl Arrangement {
    pub const AS_IT_IS: Self = Self([(0, 0), (1, 0), (2, 0), (3, 0)]);

    pub fn random(random: &mut Rng) -> Self {
        let mut tiles = [0, 1, 2, 3];
        random.shuffle(&mut tiles);
        Self(tiles.map(|tile| (tile, random.below(4))))
    }

    /// The 384 that leave the first tile alone. Each is unlike the one before, so that a flaw shows early.
    pub fn distinct() -> impl Iterator<Item = Self> {
        const ORDERS: [[usize; 3]; 6] = [[1, 2, 3], [2, 3, 1], [3, 1, 2], [1, 3, 2], [2, 1, 3], [3, 2, 1]];
        (0..ARRANGEMENTS / ALIKE).map(|index| {
            let ([b, c, d], turns) = (ORDERS[index % 6], index / 6 * 27 + index % 6 * 21);
            Self([(0, 0), (b, turns % 4), (c, turns / 4 % 4), (d, turns / 16 % 4)])
        })
    }

    /// The cell that each cell's square comes from.
    fn sources(self, size: usize) -> [u8; 64] {
        let half = size / 2;
        std::array::from_fn(|cell| {
            let (x, y) = (cell % size, cell / size % size);
            let (tile, turns) = self.0[y / half * 2 + x / half];
            let (x, y) = (0..turns).fold((x % half, y % half), |(x, y), _| (y, half - 1 - x));
            ((tile / 2 * half + y) * size + tile % 2 * half + x) as u8
        })
    }
}

/// In the paper's notation: the tiles A to D, each with a stroke for a quarter turn.
impl fmt::Display for Arrangement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [a, b, c, d] = self.0.map(|(tile, turns)| format!("{}{}", ['A', 'B', 'C', 'D'][tile], "'".repeat(turns)));
        write!(formatter, "{a} {b} / {c} {d}")
    }
}

/// Each square once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    size: usize,
    cells: [Square; 64],
}

impl Board {
    /// From squares row by row.
    pub fn new(size: usize, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut cells = [Square(0); 64];
        cells.iter_mut().zip(squares).for_each(|(cell, square)| *cell = square);
        Self { size, cells }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn cells(&self) -> &[Square] {
        &self.cells[..self.size * self.size]
    }

    pub fn cells_mut(&mut self) -> &mut [Square] {
        &mut self.cells[..self.size * self.size]
    }

    pub fn names(&self) -> Vec<Vec<String>> {
        self.cells().chunks(self.size).map(|row| row.iter().map(Square::to_string).collect()).collect()
    }

    pub fn rows(&self) -> Vec<String> {
        self.names().iter().map(|row| row.join(" ")).collect()
    }

    pub fn arranged(&self, arrangement: Arrangement) -> Self {
        self.taken_from(&arrangement.sources(self.size))
    }

    /// This board in each of [`Arrangement::distinct`].
    pub fn arrangements(&self) -> impl Iterator<Item = Self> {
        static SOURCES: [OnceLock<Vec<[u8; 64]>>; SIZES.len()] = [const { OnceLock::new() }; SIZES.len()];
        let tables = SOURCES[self.size / 2 - 1]
            .get_or_init(|| Arrangement::distinct().map(|each| each.sources(self.size)).collect());
        tables.iter().map(|sources| self.taken_from(sources))
    }

    /// The cells of a tile's corners, clockwise from its top left.
    pub fn corners(size: usize, tile: usize) -> [usize; 4] {
        let (first, last) = (tile / 2 * size / 2 * size + tile % 2 * size / 2, size / 2 - 1);
        [first, first + last, first + last * size + last, first + last * size]
    }

    /// The same for all arrangements: each tile has its least corner at the top left, and the tiles are in that order.
    pub fn canonical(&self) -> Self {
        let mut tiles = [0, 1, 2, 3].map(|tile| {
            let corners = Self::corners(self.size, tile).map(|cell| self.cells[cell]);
            let least = (0..4).min_by_key(|&corner| corners[corner]).unwrap_or(0);
            (corners[least], (tile, (4 - least) % 4))
        });
        tiles.sort();
        self.arranged(Arrangement(tiles.map(|(_, placed)| placed)))
    }

    fn taken_from(&self, sources: &[u8; 64]) -> Self {
        Self::new(self.size, sources[..self.size * self.size].iter().map(|&cell| self.cells[usize::from(cell) % 64]))
    }
}
