//! Where a board's holes are, and the jumps and symmetries that follow from that.

pub use crate::puzzles::bitset::members;
use rectangles_core::{Pos, Rect};

pub const MOST_HOLES: usize = 64;

/// A set of holes, with a bit for each.
pub type Pegs = u64;

/// A symmetry: the hole that each hole goes to.
pub type Symmetry = Vec<usize>;

#[derive(Debug, PartialEq)]
pub struct Shape {
    /// Row by row.
    pub holes: Vec<Pos>,
    /// Neighbours in a row are two columns apart, and each row is set off from the last by one.
    pub triangular: bool,
    /// Three holes in a row. A jump either way flips all three.
    pub lines: Vec<[usize; 3]>,
    /// The identity is first.
    pub symmetries: Vec<Symmetry>,
}

pub fn set_of(holes: impl IntoIterator<Item = usize>) -> Pegs {
    holes.into_iter().fold(0, |set, hole| set | 1 << hole)
}

pub fn image(pegs: Pegs, symmetry: &Symmetry) -> Pegs {
    set_of(members(pegs).map(|hole| symmetry[hole]))
}

/// Where to draw a cell, with neighbours one unit apart.
pub fn place(Pos { x, y }: Pos, triangular: bool) -> [f32; 2] {
    if triangular { [x as f32 / 2.0, y as f32 * 0.75_f32.sqrt()] } else { [x as f32, y as f32] }
}

impl Shape {
    pub fn new(holes: Vec<Pos>, triangular: bool) -> Self {
        let mut shape = Self { holes, triangular, lines: Vec::new(), symmetries: Vec::new() };
        let steps: &[(i32, i32)] = if triangular { &[(2, 0), (1, 1), (-1, 1)] } else { &[(1, 0), (0, 1)] };
        let line = |first: usize, (dx, dy): (i32, i32)| {
            let along =
                |steps| shape.hole_at(Pos::new(shape.holes[first].x + steps * dx, shape.holes[first].y + steps * dy));
            Some([first, along(1)?, along(2)?])
        };
        shape.lines =
            (0..shape.holes.len()).flat_map(|first| steps.iter().filter_map(move |&step| line(first, step))).collect();
        shape.symmetries = shape.find_symmetries();
        shape
    }

    pub fn all(&self) -> Pegs {
        set_of(0..self.holes.len())
    }

    pub fn hole_at(&self, pos: Pos) -> Option<usize> {
        self.holes.iter().position(|&hole| hole == pos)
    }

    pub fn bounds(&self) -> Rect {
        let corner = |pick: fn(i32, i32) -> i32| {
            self.holes.iter().copied().reduce(|a, b| Pos::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
        };
        Rect::new(corner(i32::min), corner(i32::max))
    }

    pub fn place(&self, pos: Pos) -> [f32; 2] {
        place(pos, self.triangular)
    }

    /// The places of the top left and the bottom right.
    pub fn extent(&self) -> [[f32; 2]; 2] {
        let Rect { left, top, right, bottom } = self.bounds();
        [self.place(Pos::new(left, top)), self.place(Pos::new(right, bottom))]
    }

    /// The jumps that these pegs allow, as from, over and to.
    pub fn jumps(&self, pegs: Pegs) -> impl Iterator<Item = [usize; 3]> {
        let both_ways = self.lines.iter().flat_map(|&[a, b, c]| [[a, b, c], [c, b, a]]);
        both_ways.filter(move |&jump| pegs & set_of(jump) == set_of([jump[0], jump[1]]))
    }

    /// The symmetries that leave each of these sets as it is.
    pub fn symmetries_keeping(&self, sets: &[Pegs]) -> Vec<Symmetry> {
        self.symmetries.iter().filter(|symmetry| sets.iter().all(|&set| image(set, symmetry) == set)).cloned().collect()
    }

    /// The holes in which one last peg has the same position class as `pegs`. A jump adds a line modulo 2, so two positions
    /// that do not differ by a sum of lines can never lead to each other.
    pub fn finishes_in_class(&self, pegs: Pegs) -> Pegs {
        let reduce = |basis: &[Pegs], set: Pegs| basis.iter().fold(set, |rest, vector| rest.min(rest ^ vector));
        let mut basis = Vec::new();
        for &line in &self.lines {
            basis.extend(Some(reduce(&basis, set_of(line))).filter(|&rest| rest != 0));
        }
        set_of((0..self.holes.len()).filter(|hole| reduce(&basis, pegs ^ 1 << hole) == 0))
    }

    /// Tries every turn and reflection of the lattice.
    fn find_symmetries(&self) -> Vec<Symmetry> {
        let turn = |(x, y): (i32, i32)| if self.triangular { ((x - 3 * y) / 2, (x + y) / 2) } else { (-y, x) };
        let origin = self.holes.first().copied().unwrap_or_default();
        let mut found: Vec<Symmetry> = Vec::new();
        for mirror in [1, -1] {
            let mut moved: Vec<(i32, i32)> =
                self.holes.iter().map(|hole| (mirror * (hole.x - origin.x), hole.y - origin.y)).collect();
            for _ in 0..if self.triangular { 6 } else { 4 } {
                let first = moved.iter().copied().min_by_key(|&(x, y)| (y, x)).unwrap_or_default();
                let landing =
                    |&(x, y): &(i32, i32)| self.hole_at(Pos::new(x - first.0 + origin.x, y - first.1 + origin.y));
                let symmetry: Option<Symmetry> = moved.iter().map(landing).collect();
                found.extend(symmetry.filter(|symmetry| !found.contains(symmetry)));
                moved.iter_mut().for_each(|hole| *hole = turn(*hole));
            }
        }
        found
    }
}
