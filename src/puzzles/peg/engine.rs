//! Makes every jump from a whole layer of positions, counting as one those that some symmetries map onto each other.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::shape::{Pegs, Shape, Symmetry, image, members, set_of};
use super::table::Table;
use crate::puzzles::{Budget, Exhausted};
use rectangles_arena::tournament::{cores, in_parallel};

const MOST_SYMMETRIES: usize = 12;
const CHUNK: usize = 4_096;

/// A set under each symmetry. Spare places repeat the set itself.
pub type Images = [Pegs; MOST_SYMMETRIES];

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Forward,
    Backward,
}

pub struct Engine {
    pub symmetries: Vec<Symmetry>,
    /// For each byte of a position, by its value.
    byte_images: Vec<[Images; 256]>,
    /// A line has a jump if it has a peg in the middle and at just one end. For each 64 lines, and each byte of a position
    /// by its value: the lines in which it has the middle peg, and those in which it has one end peg.
    line_tables: Vec<Vec<[[u64; 2]; 256]>>,
    line_images: Vec<Images>,
}

/// Works through a layer on all cores, if it is large enough to gain by that.
pub fn by_chunks<T: Send>(layer: &[Pegs], work: impl Fn(&[Pegs]) -> T + Sync) -> Vec<T> {
    let chunks: Vec<&[Pegs]> = layer.chunks(CHUNK).collect();
    if chunks.len() < 2 {
        chunks.into_iter().map(work).collect()
    } else {
        in_parallel(chunks.len(), cores(), |chunk| work(chunks[chunk]))
    }
}

impl Engine {
    pub fn new(shape: &Shape, symmetries: Vec<Symmetry>) -> Self {
        let images =
            |set: Pegs| std::array::from_fn(|index| symmetries.get(index).map_or(set, |symmetry| image(set, symmetry)));
        let all = shape.all();
        let bytes = || {
            (0..shape.holes.len().div_ceil(8))
                .map(|byte| std::array::from_fn::<Pegs, 256, _>(|value| (value as Pegs) << (8 * byte) & all))
        };
        let byte_images = bytes().map(|values| values.map(images)).collect();
        let served = |lines: &[[usize; 3]], pegs: Pegs| {
            let having = |place: usize| set_of((0..lines.len()).filter(|&line| pegs >> lines[line][place] & 1 == 1));
            [having(1), having(0) ^ having(2)]
        };
        let line_tables = shape
            .lines
            .chunks(64)
            .map(|lines| bytes().map(|values| values.map(|pegs| served(lines, pegs))).collect())
            .collect();
        let line_images = shape.lines.iter().map(|&line| images(set_of(line))).collect();
        Self { symmetries, byte_images, line_tables, line_images }
    }

    #[inline(always)]
    pub fn images<const S: usize>(&self, pegs: Pegs) -> [Pegs; S] {
        let parts = self.byte_images.iter().zip(pegs.to_le_bytes()).map(|(table, byte)| &table[usize::from(byte)]);
        parts.fold([0; S], |images, part| std::array::from_fn(|index| images[index] | part[index]))
    }

    /// The position that stands for this one's class.
    pub fn class_of(&self, pegs: Pegs) -> Pegs {
        self.images::<MOST_SYMMETRIES>(pegs).into_iter().fold(pegs, Pegs::min)
    }

    /// The first symmetry that turns a position into its class.
    pub fn symmetry_to(&self, pegs: Pegs, class: Pegs) -> &Symmetry {
        &self.symmetries[self.images::<MOST_SYMMETRIES>(pegs).iter().position(|&image| image == class).unwrap_or(0)]
    }

    pub fn class_size(&self, pegs: Pegs) -> usize {
        let images: Images = self.images(pegs);
        self.symmetries.len() / images[..self.symmetries.len()].iter().filter(|&&image| image == pegs).count()
    }

    /// The classes one jump away from a layer. `guess` is how many are expected, and `memory` the bytes that are free.
    pub fn step(
        &self,
        layer: &[Pegs],
        direction: Direction,
        guess: usize,
        memory: usize,
        budget: &Budget,
    ) -> Result<Table, Exhausted> {
        let fill =
            |chunk: &[Pegs], out: &mut Vec<Pegs>| self.each_jump(chunk, direction, |_, _, class| out.push(class));
        collect(layer, guess, memory, budget, fill)
    }

    /// Visits each jump with its position's place in the list, its line's number, and the class that it leads to.
    #[inline(always)]
    pub fn each_jump(&self, positions: &[Pegs], direction: Direction, visit: impl FnMut(usize, usize, Pegs)) {
        match self.symmetries.len() {
            1 => self.each_jump_under::<1>(positions, direction, visit),
            2 => self.each_jump_under::<2>(positions, direction, visit),
            3..=8 => self.each_jump_under::<8>(positions, direction, visit),
            _ => self.each_jump_under::<MOST_SYMMETRIES>(positions, direction, visit),
        }
    }

    fn each_jump_under<const S: usize>(
        &self,
        positions: &[Pegs],
        direction: Direction,
        mut visit: impl FnMut(usize, usize, Pegs),
    ) {
        for (place, &pegs) in positions.iter().enumerate() {
            let images = self.images::<S>(pegs);
            // A jump is undone as it is made, with pegs and holes swapped.
            let jumpers = if direction == Direction::Forward { pegs } else { !pegs };
            for (first, tables) in (0..).step_by(64).zip(&self.line_tables) {
                let bytes = tables.iter().zip(jumpers.to_le_bytes()).map(|(table, byte)| table[usize::from(byte)]);
                let [middles, ends] = bytes.fold([0; 2], |[middles, ends], part| [middles | part[0], ends ^ part[1]]);
                for line in members(middles & ends).map(|line| first + line) {
                    let flipped = &self.line_images[line];
                    visit(
                        place,
                        line,
                        (0..S).fold(Pegs::MAX, |least, index| least.min(images[index] ^ flipped[index])),
                    );
                }
            }
        }
    }
}

/// The set of all that `fill` makes of a layer. If the guess at its size proves low, it starts again with more room.
pub fn collect(
    layer: &[Pegs],
    guess: usize,
    memory: usize,
    budget: &Budget,
    fill: impl Fn(&[Pegs], &mut Vec<Pegs>) + Sync,
) -> Result<Table, Exhausted> {
    let most_slots = memory / size_of::<Pegs>();
    let mut slots = (2 * guess + 64).min(most_slots);
    loop {
        let (table, count) = (Table::new(slots), AtomicUsize::new(0));
        let fits = || count.load(Relaxed) <= slots / 8 * 7;
        by_chunks(layer, |chunk| {
            let mut made = Vec::new();
            for part in chunk.chunks(128).take_while(|part| fits() && budget.spend(part.len() as u64)) {
                made.clear();
                fill(part, &mut made);
                count.fetch_add(table.insert_all(&made).unwrap_or(slots + 1), Relaxed);
            }
        });
        match fits() {
            _ if !budget.spend(0) => return Err(Exhausted::Time),
            true => return Ok(table),
            false if slots == most_slots => return Err(Exhausted::Memory),
            false => slots = (3 * slots).min(most_slots),
        }
    }
}

/// How large the layer after these is likely to be, at most: growth slows as a search goes on.
pub fn guess_after(before: usize, last: usize) -> usize {
    (last as f64 * (last as f64 / before.max(1) as f64).clamp(0.5, 6.0)) as usize
}
