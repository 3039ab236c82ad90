//! Makes every jump from a whole layer of positions, counting as one those that some symmetries map onto each other.
//!
//! Both the images of a position and its jumps are put together from a table for each of its bytes. A jump flips three
//! holes, so the images after it are those before it, each with the image of those holes flipped.

use super::layers::{Room, collect_set};
use super::position_set::PositionSet;
use super::shape::{Pegs, Shape, Symmetry, image, set_of};
use crate::bitset::{contains, members};
use crate::budget::{Budget, Exhausted};

pub const MAX_SYMMETRIES: usize = 12;

/// A set under each symmetry. Spare places repeat the set itself.
type Images = [Pegs; MAX_SYMMETRIES];

/// An entry for each byte of a position, by its value.
type ByteTables<T> = Vec<[T; 256]>;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Forward,
    Backward,
}

/// What some pegs mean for 64 lines, with a bit for each. A line has a jump if it is in both sets.
#[derive(Clone, Copy, Default)]
struct LineSets {
    with_middle_peg: u64,
    with_one_end_peg: u64,
}

impl LineSets {
    fn new(lines: &[[usize; 3]], pegs: Pegs) -> Self {
        let with_peg_at = |place: usize| set_of((0..lines.len()).filter(|&line| contains(pegs, lines[line][place])));
        Self { with_middle_peg: with_peg_at(1), with_one_end_peg: with_peg_at(0) ^ with_peg_at(2) }
    }
}

pub struct MoveGenerator {
    symmetries: Vec<Symmetry>,
    byte_images: ByteTables<Images>,
    /// For each 64 lines.
    line_tables: Vec<ByteTables<LineSets>>,
    line_images: Vec<Images>,
}

impl MoveGenerator {
    pub fn new(shape: &Shape, symmetries: Vec<Symmetry>) -> Self {
        let images = |set: Pegs| -> Images {
            std::array::from_fn(|index| symmetries.get(index).map_or(set, |symmetry| image(set, symmetry)))
        };
        let line_tables_of = |lines| byte_tables(shape, |pegs| LineSets::new(lines, pegs));
        Self {
            byte_images: byte_tables(shape, images),
            line_tables: shape.lines.chunks(64).map(line_tables_of).collect(),
            line_images: shape.lines.iter().map(|&line| images(set_of(line))).collect(),
            symmetries,
        }
    }

    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// The position that stands for this one's class.
    pub fn class_of(&self, pegs: Pegs) -> Pegs {
        self.images::<MAX_SYMMETRIES>(pegs).into_iter().fold(pegs, Pegs::min)
    }

    /// The first symmetry that turns a position into its class.
    pub fn symmetry_to(&self, pegs: Pegs, class: Pegs) -> &Symmetry {
        let images: Images = self.images(pegs);
        let index = images.iter().position(|&image| image == class).unwrap_or(0);
        &self.symmetries[index]
    }

    pub fn class_size(&self, pegs: Pegs) -> usize {
        let images: Images = self.images(pegs);
        let leaving_it_alone = images[..self.symmetries.len()].iter().filter(|&&image| image == pegs).count();
        self.symmetries.len() / leaving_it_alone
    }

    /// The classes one jump away from a layer.
    pub fn next_layer(
        &self,
        layer: &[Pegs],
        direction: Direction,
        room: Room,
        budget: &Budget,
    ) -> Result<PositionSet, Exhausted> {
        collect_set(layer, room, budget, |positions, classes| {
            self.visit_jumps(positions, direction, |_, _, class| classes.push(class));
        })
    }

    /// Visits each jump with its position's index in the list, its line's number, and the class that it leads to.
    #[inline(always)]
    pub fn visit_jumps(&self, positions: &[Pegs], direction: Direction, visit: impl FnMut(usize, usize, Pegs)) {
        match self.symmetries.len() {
            1 => self.visit_jumps_under::<1>(positions, direction, visit),
            2 => self.visit_jumps_under::<2>(positions, direction, visit),
            3..=8 => self.visit_jumps_under::<8>(positions, direction, visit),
            _ => self.visit_jumps_under::<MAX_SYMMETRIES>(positions, direction, visit),
        }
    }

    /// With at most `S` symmetries, known in advance, the loops unroll.
    fn visit_jumps_under<const S: usize>(
        &self,
        positions: &[Pegs],
        direction: Direction,
        mut visit: impl FnMut(usize, usize, Pegs),
    ) {
        for (index, &pegs) in positions.iter().enumerate() {
            let images = self.images::<S>(pegs);
            // A jump is undone as it is made, with pegs and holes swapped.
            let jumpers = if direction == Direction::Forward { pegs } else { !pegs };
            for (group, tables) in self.line_tables.iter().enumerate() {
                for bit in members(lines_with_a_jump(tables, jumpers)) {
                    let line = 64 * group + bit;
                    let flipped = &self.line_images[line];
                    let images_after = (0..S).map(|symmetry| images[symmetry] ^ flipped[symmetry]);
                    visit(index, line, images_after.fold(Pegs::MAX, Pegs::min));
                }
            }
        }
    }

    /// A position under the first `S` symmetries.
    #[inline(always)]
    fn images<const S: usize>(&self, pegs: Pegs) -> [Pegs; S] {
        let parts = self.byte_images.iter().zip(pegs.to_le_bytes()).map(|(table, byte)| &table[usize::from(byte)]);
        // A `for` loop compiles to slower code here.
        parts.fold([0; S], |images, part| std::array::from_fn(|symmetry| images[symmetry] | part[symmetry]))
    }
}

/// `entry` is given the pegs that a byte's value stands for.
fn byte_tables<T>(shape: &Shape, entry: impl Fn(Pegs) -> T) -> ByteTables<T> {
    let all_holes = shape.all_holes();
    let table = |byte: usize| std::array::from_fn(|value| entry(((value as Pegs) << (8 * byte)) & all_holes));
    (0..shape.holes.len().div_ceil(8)).map(table).collect()
}

#[inline(always)]
fn lines_with_a_jump(tables: &ByteTables<LineSets>, pegs: Pegs) -> u64 {
    let mut lines = LineSets::default();
    for (table, byte) in tables.iter().zip(pegs.to_le_bytes()) {
        let part = table[usize::from(byte)];
        lines.with_middle_peg |= part.with_middle_peg;
        lines.with_one_end_peg ^= part.with_one_end_peg;
    }
    lines.with_middle_peg & lines.with_one_end_peg
}
