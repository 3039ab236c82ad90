//! Virus 2, and Flood-It: recolour a growing region until it has absorbed the whole board.

mod clusters;
mod dominance;
mod options;
mod players;
mod search;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use clusters::Clusters;
pub use options::{Layout, MOST_COLOURS, MOST_SIDE, Options};
pub use players::{METRICS, Player, anneal, mean_moves};
use search::Goal;
pub use search::USUAL_WIDTH;

use super::{Budget, Kind, Puzzle, Sheet, Verdict};
use rectangles_base::Result;
use rectangles_core::Rng;

const LETTERS: &str = "123456789abcdefghijklmnopqrstuvw";

/// A move is a colour's letter.
#[derive(Clone, Debug)]
pub struct Virus {
    options: Options,
    letters: Vec<char>,
    clusters: Arc<Clusters>,
    /// By cluster.
    absorbed: Vec<bool>,
    /// The colour that the virus has now.
    colour: usize,
    moves_made: usize,
}

/// A way to absorb everything, whatever the move limit.
pub struct Solution {
    pub moves: Vec<char>,
    /// Whether it is proved that there is no shorter one.
    pub optimal: bool,
}

impl Virus {
    fn new(options: Options, cells: &[u8], letters: Vec<char>) -> Self {
        let clusters = Clusters::new(options, cells);
        let absorbed = (0..clusters.colours.len()).map(|cluster| cluster == 0).collect();
        Self { options, letters, colour: clusters.colours[0], clusters: Arc::new(clusters), absorbed, moves_made: 0 }
    }

    /// A board from a file, with the usual move limit for its size.
    pub fn from_sheet(sheet: &Sheet, layout: Layout) -> Result<Self> {
        let (width, height) = (sheet.width(), sheet.height());
        options::check_size(width, height)
            .map_err(|cause| sheet.error(0, cause + "; for a file with a board on each line, give --size"))?;
        let (cells, letters) = sheet.colours(MOST_COLOURS, |cell| {
            if cell.is_control() { Err(format!("{cell:?} is not a colour")) } else { Ok(true) }
        })?;
        let cells: Vec<u8> = cells.into_iter().flatten().collect();
        Ok(Self::new(Options::with_usual_limit(width, height, letters.len(), layout), &cells, letters))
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

    pub fn colour_of(&self, cell: usize) -> usize {
        if self.is_absorbed(cell) { self.colour } else { self.clusters.colours[self.cluster_of(cell)] }
    }

    /// By cluster: whether it touches the virus, so that playing its colour would absorb it.
    pub fn frontier(&self) -> Vec<bool> {
        let touches = |(cluster, neighbours): (usize, &Vec<usize>)| {
            !self.absorbed[cluster] && neighbours.iter().any(|&next| self.absorbed[next])
        };
        self.clusters.neighbours.iter().enumerate().map(touches).collect()
    }

    pub fn moves_left(&self) -> usize {
        self.options.limit.saturating_sub(self.moves_made)
    }

    /// The position after a colour, whatever the move limit.
    pub fn recoloured(&self, colour: usize) -> Self {
        let mut next = Self { colour, moves_made: self.moves_made + 1, ..self.clone() };
        for (cluster, touching) in self.frontier().into_iter().enumerate() {
            next.absorbed[cluster] |= touching && self.clusters.colours[cluster] == colour;
        }
        next
    }

    /// A short solution, by beam search.
    pub fn beam(&self, width: usize, budget: &Budget) -> Solution {
        self.spell(search::best(self, width, Goal::Short, budget))
    }

    /// A shortest solution, or the best found if the budget runs out.
    pub fn optimal(&self, budget: &Budget) -> Solution {
        self.spell(search::best(self, search::WIDTH_BEFORE_PROOF, Goal::Shortest, budget))
    }

    /// The beam's solution, or a shortest one if the proof ends in time.
    pub fn par(&self, budget: &Budget) -> Solution {
        self.spell(search::best(self, USUAL_WIDTH, Goal::Shortest, budget))
    }

    fn spell(&self, (colours, fewest): (Vec<usize>, usize)) -> Solution {
        Solution {
            optimal: colours.len() == fewest,
            moves: colours.into_iter().map(|colour| self.letters[colour]).collect(),
        }
    }
}

impl Puzzle for Virus {
    type Move = char;
    type Options = Options;

    const KIND: Kind = Kind::Virus;
    const PRESETS: &[(&str, &str)] = &[
        ("Virus 2: 20 × 16 hexagons", "20x16c7h35"),
        ("Small: 10 × 8 hexagons", "10x8c5h14"),
        ("Flood-It: 14 × 14", "14x14c6s25"),
        ("Flood-It from the centre", "19x19c6m26"),
    ];

    fn deal(options: Options, seed: u64) -> Self {
        let mut random = Rng::new(seed);
        let cells: Vec<u8> = (0..options.width * options.height).map(|_| random.below(options.colours) as u8).collect();
        Self::new(options, &cells, LETTERS.chars().take(options.colours).collect())
    }

    fn read(source: &str, text: &str, options: Option<Options>) -> Result<Self> {
        let mut virus = Self::from_sheet(
            &Sheet::parse(source, text, None)?[0],
            options.map_or(Layout::Hex, |options| options.layout),
        )?;
        virus.options.limit = options.map_or(virus.options.limit, |options| options.limit);
        Ok(virus)
    }

    fn rows(&self) -> Vec<String> {
        let row =
            |clusters: &[usize]| clusters.iter().map(|&cluster| self.letters[self.clusters.colours[cluster]]).collect();
        self.clusters.of_cell.chunks(self.options.width).map(row).collect()
    }

    fn options(&self) -> Options {
        self.options
    }

    fn after(&self, letter: char) -> Result<Self, String> {
        let colour = self.letters.iter().position(|known| known.eq_ignore_ascii_case(&letter));
        let next = colour.map(|colour| self.recoloured(colour)).filter(|next| next.absorbed != self.absorbed);
        match next {
            Some(_) if self.moves_left() == 0 => Err("There are no moves left.".to_owned()),
            next => next.ok_or_else(|| "That colour does not touch the virus.".to_owned()),
        }
    }

    fn is_won(&self) -> bool {
        !self.absorbed.contains(&false)
    }

    fn is_stuck(&self) -> bool {
        !self.is_won() && self.moves_left() == 0
    }

    fn solve(&self, budget: &Budget) -> Verdict<char> {
        let (colours, fewest) = search::best(self, USUAL_WIDTH, Goal::Within(self.moves_left()), budget);
        match self.moves_left() {
            left if colours.len() <= left => Verdict::Solved(self.spell((colours, fewest)).moves),
            left if fewest > left => Verdict::Unsolvable,
            _ => Verdict::Unknown,
        }
    }
}
