//! Where a board's holes are, and the jumps and symmetries that follow from that.

use rectangles_base::{Pos, Rect};

use crate::bitset::members;

pub const MAX_HOLES: usize = 64;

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
    pub(super) symmetries: Vec<Symmetry>,
}

pub fn set_of(holes: impl IntoIterator<Item = usize>) -> Pegs {
    holes.into_iter().fold(0, |set, hole| set | (1 << hole))
}

/// Where a symmetry takes these pegs.
pub fn image(pegs: Pegs, symmetry: &Symmetry) -> Pegs {
    set_of(members(pegs).map(|hole| symmetry[hole]))
}

/// Where to draw a cell, with neighbours one unit apart.
pub fn point_of(Pos { x, y }: Pos, triangular: bool) -> [f32; 2] {
    if triangular { [x as f32 / 2.0, y as f32 * 0.75_f32.sqrt()] } else { [x as f32, y as f32] }
}

impl Shape {
    pub(super) fn new(holes: Vec<Pos>, triangular: bool) -> Self {
        let mut shape = Self { holes, triangular, lines: Vec::new(), symmetries: Vec::new() };
        shape.lines = shape.find_lines();
        shape.symmetries = shape.find_symmetries();
        shape
    }

    pub fn hole_at(&self, pos: Pos) -> Option<usize> {
        self.holes.iter().position(|&hole| hole == pos)
    }

    pub fn point_of(&self, pos: Pos) -> [f32; 2] {
        point_of(pos, self.triangular)
    }

    /// The points of the top left and the bottom right.
    pub fn extent(&self) -> [[f32; 2]; 2] {
        let Rect { left, top, right, bottom } = self.bounds();
        [self.point_of(Pos::new(left, top)), self.point_of(Pos::new(right, bottom))]
    }

    pub(super) fn all_holes(&self) -> Pegs {
        set_of(0..self.holes.len())
    }

    pub(super) fn bounds(&self) -> Rect {
        let corner = |pick: fn(i32, i32) -> i32| {
            let x = self.holes.iter().map(|hole| hole.x).reduce(pick);
            let y = self.holes.iter().map(|hole| hole.y).reduce(pick);
            Pos::new(x.unwrap_or(0), y.unwrap_or(0))
        };
        Rect::new(corner(i32::min), corner(i32::max))
    }

    /// The jumps that these pegs allow, as from, over and to.
    pub(super) fn jumps(&self, pegs: Pegs) -> impl Iterator<Item = [usize; 3]> {
        let both_ways = self.lines.iter().flat_map(|&[a, b, c]| [[a, b, c], [c, b, a]]);
        both_ways.filter(move |&[from, over, to]| pegs & set_of([from, over, to]) == set_of([from, over]))
    }

    /// The symmetries that leave each of these sets as it is.
    pub(super) fn symmetries_keeping(&self, sets: &[Pegs]) -> Vec<Symmetry> {
        let keeps_all = |symmetry: &&Symmetry| sets.iter().all(|&set| image(set, symmetry) == set);
        self.symmetries.iter().filter(keeps_all).cloned().collect()
    }

    /// The holes in which one last peg has the same position class as `pegs`.
    ///
    /// A jump adds a line modulo 2, so two positions that do not differ by a sum of lines can never lead to each other.
    /// Gaussian elimination finds out whether they do.
    pub(super) fn finishes_in_class(&self, pegs: Pegs) -> Pegs {
        let remainder = |set: Pegs, basis: &[Pegs]| basis.iter().fold(set, |rest, vector| rest.min(rest ^ vector));
        let mut basis = Vec::new();
        for &line in &self.lines {
            let rest = remainder(set_of(line), &basis);
            if rest != 0 {
                basis.push(rest);
            }
        }
        set_of((0..self.holes.len()).filter(|hole| remainder(pegs ^ (1 << hole), &basis) == 0))
    }

    fn find_lines(&self) -> Vec<[usize; 3]> {
        let directions: &[(i32, i32)] = if self.triangular { &[(2, 0), (1, 1), (-1, 1)] } else { &[(1, 0), (0, 1)] };
        let mut lines = Vec::new();
        for (first, pos) in self.holes.iter().enumerate() {
            for (dx, dy) in directions {
                let hole_after = |steps: i32| self.hole_at(Pos::new(pos.x + steps * dx, pos.y + steps * dy));
                if let (Some(second), Some(third)) = (hole_after(1), hole_after(2)) {
                    lines.push([first, second, third]);
                }
            }
        }
        lines
    }

    /// Tries every turn and reflection of the lattice.
    fn find_symmetries(&self) -> Vec<Symmetry> {
        let turns = if self.triangular { 6 } else { 4 };
        let turned = |Pos { x, y }: Pos| {
            if self.triangular { Pos::new((x - 3 * y) / 2, (x + y) / 2) } else { Pos::new(-y, x) }
        };
        let origin = self.holes.first().copied().unwrap_or_default();

        let mut found = Vec::new();
        for mirror in [1, -1] {
            let mirrored = |hole: &Pos| Pos::new(mirror * (hole.x - origin.x), hole.y - origin.y);
            let mut moved: Vec<Pos> = self.holes.iter().map(mirrored).collect();
            for _ in 0..turns {
                if let Some(symmetry) = self.slide_onto_holes(&moved)
                    && !found.contains(&symmetry)
                {
                    found.push(symmetry);
                }
                moved = moved.into_iter().map(turned).collect();
            }
        }
        found
    }

    /// The hole that each cell lands on when the first in reading order is slid onto the first hole, if all land on
    /// one.
    fn slide_onto_holes(&self, cells: &[Pos]) -> Option<Symmetry> {
        let from = cells.iter().min_by_key(|cell| (cell.y, cell.x))?;
        let to = self.holes.first()?;
        cells.iter().map(|cell| self.hole_at(Pos::new(cell.x - from.x + to.x, cell.y - from.y + to.y))).collect()
    }
}
