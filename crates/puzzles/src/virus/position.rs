//! The board, and how much of it the virus has absorbed.

use std::sync::Arc;

use rectangles_base::Result;

use super::clusters::Clusters;
use super::options::{Layout, MAX_COLOURS, Options, check_size};
use crate::reading::{BoardText, Colours};

/// A move is a colour's letter.
#[derive(Clone, Debug)]
pub struct Virus {
    pub(super) options: Options,
    pub(super) letters: Vec<char>,
    pub(super) clusters: Arc<Clusters>,
    /// By cluster.
    pub(super) absorbed: Vec<bool>,
    /// The colour that the virus has now.
    colour: usize,
    moves_made: usize,
}

impl Virus {
    pub(super) fn new(options: Options, cells: &[u8], letters: Vec<char>) -> Self {
        let clusters = Clusters::new(options, cells);
        let absorbed = (0..clusters.colours.len()).map(|cluster| cluster == 0).collect();
        let colour = clusters.colours[0];
        Self { options, letters, clusters: Arc::new(clusters), absorbed, colour, moves_made: 0 }
    }

    /// A board from a file, with the file's move limit or else the usual one for its size.
    pub fn from_text(text: &BoardText, layout: Layout) -> Result<Self> {
        let (width, height) = (text.width(), text.height());
        if let Err(cause) = check_size(width, height) {
            return Err(text.error(0, format!("{cause}; for a file with a board on each line, give --size")));
        }

        let is_colour = |cell: char| text.fault_of_sign(cell, true).map_or(Ok(true), Err);
        let Colours { cells, letters } = text.colours(MAX_COLOURS, is_colour)?;
        let cells: Vec<u8> = cells.into_iter().flatten().collect();
        let mut options = Options::with_usual_limit(width, height, letters.len(), layout);
        options.move_limit = text.move_limit.unwrap_or(options.move_limit);
        Ok(Self::new(options, &cells, letters))
    }

    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    /// Cells are numbered row by row. Clusters are the patches of one colour that the board started with.
    pub fn cluster_of(&self, cell: usize) -> usize {
        self.clusters.of_cell[cell]
    }

    pub fn cluster_count(&self) -> usize {
        self.absorbed.len()
    }

    pub fn is_absorbed(&self, cell: usize) -> bool {
        self.absorbed[self.cluster_of(cell)]
    }

    pub(super) fn is_all_absorbed(&self) -> bool {
        !self.absorbed.contains(&false)
    }

    pub fn colour_of(&self, cell: usize) -> usize {
        if self.is_absorbed(cell) { self.colour } else { self.clusters.colours[self.cluster_of(cell)] }
    }

    /// By cluster: whether it touches the virus, so that playing its colour would absorb it.
    pub fn frontier(&self) -> Vec<bool> {
        let touches_virus = |neighbours: &[usize]| neighbours.iter().any(|&next| self.absorbed[next]);
        let clusters = self.absorbed.iter().zip(&self.clusters.neighbours);
        clusters.map(|(&absorbed, neighbours)| !absorbed && touches_virus(neighbours)).collect()
    }

    pub fn moves_left(&self) -> usize {
        self.options.move_limit.saturating_sub(self.moves_made)
    }

    /// The position after a colour, whatever the move limit.
    pub fn recoloured(&self, colour: usize) -> Self {
        let mut next = Self { colour, moves_made: self.moves_made + 1, ..self.clone() };
        for (cluster, touches) in self.frontier().into_iter().enumerate() {
            if touches && self.clusters.colours[cluster] == colour {
                next.absorbed[cluster] = true;
            }
        }
        next
    }
}
