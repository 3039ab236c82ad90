//! A board of four tiles.

use std::sync::OnceLock;

use super::arrangement::{Arrangement, LaidTile, Sources, corner_cells};
use super::square::Square;

pub const SIZES: [usize; 4] = [2, 4, 6, 8];

/// Each square once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    size: usize,
    cells: [Square; 64],
}

impl Board {
    /// From squares row by row.
    pub(super) fn new(size: usize, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut cells = [Square::FIRST; 64];
        for (cell, square) in cells.iter_mut().zip(squares) {
            *cell = square;
        }
        Self { size, cells }
    }

    /// A row for each colour, with the numbers in order.
    pub fn sorted(size: usize) -> Self {
        Self::new(size, Square::all(size))
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Row by row.
    pub fn cells(&self) -> &[Square] {
        &self.cells[..self.size * self.size]
    }

    pub(super) fn cells_mut(&mut self) -> &mut [Square] {
        &mut self.cells[..self.size * self.size]
    }

    pub fn names(&self) -> Vec<Vec<String>> {
        self.cells().chunks(self.size).map(|row| row.iter().map(Square::to_string).collect()).collect()
    }

    pub fn rows(&self) -> Vec<String> {
        self.names().iter().map(|row| row.join(" ")).collect()
    }

    pub fn arranged(&self, arrangement: Arrangement) -> Self {
        self.permuted(&arrangement.sources(self.size))
    }

    /// This board in each of [`Arrangement::distinct`].
    pub(super) fn arrangements(&self) -> impl Iterator<Item = Self> {
        static SOURCES_BY_SIZE: [OnceLock<Vec<Sources>>; SIZES.len()] = [const { OnceLock::new() }; SIZES.len()];

        let work_out = || Arrangement::distinct().map(|arrangement| arrangement.sources(self.size)).collect();
        let all_sources = SOURCES_BY_SIZE[self.size / 2 - 1].get_or_init(work_out);
        all_sources.iter().map(|sources| self.permuted(sources))
    }

    /// The same for all arrangements: each tile has its lowest corner at the top left, and the tiles are in that order.
    pub fn canonical(&self) -> Self {
        let mut tiles = [0, 1, 2, 3].map(|tile| {
            let corners = corner_cells(self.size, tile).map(|cell| self.cells[cell]);
            let lowest = (0..4).min_by_key(|&corner| corners[corner]).unwrap_or(0);
            (corners[lowest], LaidTile { tile, turns: (4 - lowest) % 4 })
        });
        tiles.sort_by_key(|&(lowest_square, _)| lowest_square);
        self.arranged(Arrangement(tiles.map(|(_, laid)| laid)))
    }

    fn permuted(&self, sources: &Sources) -> Self {
        // The remainder spares a bounds check in the generator's innermost loop.
        let squares = sources[..self.size * self.size].iter().map(|&cell| self.cells[usize::from(cell) % 64]);
        Self::new(self.size, squares)
    }
}
