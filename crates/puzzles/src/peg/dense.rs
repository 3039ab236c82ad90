//! A search over all positions of a board with a bit for each, for boards whose positions fit in memory that way.
//!
//! From a nearly full board, a large share of all the positions in its position class can be reached, so bits take far
//! less room than a hash table. Two things make the map small enough to stay in the processor's cache:
//!
//! - Position class fixes the pegs in a few holes, given the rest. Those holes have no bit in a position's number.
//! - Up to 16 holes that the symmetries map onto each other are the *frame*. Of the patterns of pegs in it that are
//!   symmetric to each other, only one has a *block* of bits, one for each pattern of the other holes.
//!
//! The frame after a jump depends only on the frame before it and the line. So within a block, each line leads to one
//! block by one symmetry, and a jump costs two XORs and a store instead of a comparison of all its images.

use super::move_generator::{Direction, MAX_SYMMETRIES};
use super::position::Peg;
use super::prefetch::prefetch;
use super::shape::{Pegs, Shape, Symmetry, image, set_of};
use crate::bitset::{contains, members};
use crate::budget::{Budget, Exhausted};

const MAX_FRAME_HOLES: usize = 16;
/// A search holds three maps, and for a moment a fourth.
const MAX_MAP_BYTES: usize = Budget::MAX_BYTES / 6;
/// A block has an entry in a table for each of its words, so it must not have too many.
const MAX_BLOCK_HOLES: usize = 18;
const HOLES_OF_A_WORD: usize = 6;
/// With fewer holes, or more of them empty, a hash table has finished before the maps are set up.
const MIN_HOLES: usize = 26;
const MAX_EMPTY_HOLES: usize = 3;

/// A bit for each class of positions.
pub type Map = Vec<u64>;

/// What a search needs to know about some pegs. Each part of it for two sets together is the XOR of theirs.
#[derive(Clone, Copy, Default)]
struct Traits {
    pegs: Pegs,
    /// By symmetry: the number of their image within its block.
    numbers: [u32; MAX_SYMMETRIES],
    /// With a bit for each line.
    with_middle_peg: u64,
    with_one_end_peg: u64,
}

impl Traits {
    fn with(self, other: &Self) -> Self {
        Self {
            pegs: self.pegs ^ other.pegs,
            numbers: std::array::from_fn(|symmetry| self.numbers[symmetry] ^ other.numbers[symmetry]),
            with_middle_peg: self.with_middle_peg ^ other.with_middle_peg,
            with_one_end_peg: self.with_one_end_peg ^ other.with_one_end_peg,
        }
    }
}

/// Where the positions with some pattern in the frame are kept.
#[derive(Clone, Copy, Default)]
struct Home {
    block: u32,
    /// Those that turn the pattern into the block's, with a bit for each. Most patterns have one.
    symmetries: u16,
}

/// Where one line's jumps from one block lead.
#[derive(Clone, Copy, Default)]
struct Route {
    /// The first bit of the block.
    start: u32,
    symmetry: u16,
    /// What the block's frame and the jump add to a number, under that symmetry.
    flip: u32,
    other_symmetries: u16,
}

/// Numbers the classes of one position class, under some symmetries that keep it.
pub struct Numbering {
    symmetries: Vec<Symmetry>,
    lines: Vec<[usize; 3]>,
    frame: Vec<usize>,
    /// The holes with a bit in a position's number within its block.
    numbered: Vec<usize>,
    /// By pattern of the frame.
    homes: Vec<Home>,
    /// By block: its pattern, and its position number 0.
    blocks: Vec<(usize, Traits)>,
    /// What a word's place in its block, and a bit's place in its word, add to that position.
    of_word: Vec<Traits>,
    of_bit: Vec<Traits>,
    /// By line: what a jump adds to a pattern, and to a position.
    of_line: Vec<(usize, Traits)>,
}

impl Numbering {
    /// `None` unless a map is likely to be the quicker way from this start.
    pub fn if_worthwhile(start: &Peg, symmetries: &[Symmetry]) -> Option<Self> {
        let holes = start.shape.holes.len();
        let is_large_and_full = holes >= MIN_HOLES && holes - start.peg_count() <= MAX_EMPTY_HOLES;
        if is_large_and_full { Self::new(start, symmetries, MAX_FRAME_HOLES) } else { None }
    }

    /// `None` if the board is too large. The symmetries must keep the start.
    pub fn new(start: &Peg, symmetries: &[Symmetry], max_frame_holes: usize) -> Option<Self> {
        let shape = &start.shape;
        let frame = choose_frame(shape, symmetries, max_frame_holes);
        let others = (0..shape.holes.len()).filter(|hole| !frame.contains(hole));
        let basis = reduced_basis(shape, frame.iter().copied().chain(others));
        let numbered: Vec<usize> = basis.iter().map(|&(hole, _)| hole).filter(|hole| !frame.contains(hole)).collect();
        if shape.lines.len() > 64 || numbered.len() > MAX_BLOCK_HOLES {
            return None;
        }

        let mut numbering = Self {
            symmetries: symmetries.to_vec(),
            lines: shape.lines.clone(),
            frame,
            numbered,
            homes: Vec::new(),
            blocks: Vec::new(),
            of_word: Vec::new(),
            of_bit: Vec::new(),
            of_line: Vec::new(),
        };
        numbering.fill_tables(start.pegs, &basis);
        (numbering.blocks.len() * size_of::<u64>() * numbering.of_word.len() <= MAX_MAP_BYTES).then_some(numbering)
    }

    fn fill_tables(&mut self, start: Pegs, basis: &[(usize, Pegs)]) {
        // A position of the class is the start plus the vectors of the holes in which the two differ.
        let vector_of = |hole: usize| basis.iter().find(|(own, _)| *own == hole).map_or(0, |&(_, vector)| vector);
        let origin = self.traits_of(members(start).fold(start, |pegs, hole| pegs ^ vector_of(hole)));
        let traits_of_holes = |holes: &[usize]| holes.iter().map(|&hole| self.traits_of(vector_of(hole))).collect();
        let of_frame: Vec<Traits> = traits_of_holes(&self.frame);
        let of_numbered: Vec<Traits> = traits_of_holes(&self.numbered);
        let (in_word, between_words) = of_numbered.split_at(HOLES_OF_A_WORD.min(of_numbered.len()));
        self.of_bit = sums_of_subsets(in_word, Traits::with);
        self.of_word = sums_of_subsets(between_words, Traits::with);
        let of_line = |&line: &[usize; 3]| (gather(set_of(line), &self.frame), self.traits_of(set_of(line)));
        self.of_line = self.lines.iter().map(of_line).collect();

        let images_under = |symmetry: &Symmetry| {
            let of_holes: Vec<u16> =
                self.frame.iter().map(|&hole| gather(1 << symmetry[hole], &self.frame) as u16).collect();
            sums_of_subsets(&of_holes, |a, b| a ^ b)
        };
        let images: Vec<Vec<u16>> = self.symmetries.iter().map(images_under).collect();
        for pattern in 0..1 << self.frame.len() {
            let lowest = images.iter().map(|images| usize::from(images[pattern])).fold(pattern, usize::min);
            let symmetries = set_of((0..images.len()).filter(|&index| usize::from(images[index][pattern]) == lowest));
            let block = if lowest < pattern { self.homes[lowest].block } else { self.blocks.len() as u32 };
            self.homes.push(Home { block, symmetries: symmetries as u16 });
            if lowest == pattern {
                let first = members(pattern as u64).fold(origin, |sum, place| sum.with(&of_frame[place]));
                self.blocks.push((pattern, first));
            }
        }
    }

    fn traits_of(&self, pegs: Pegs) -> Traits {
        let number = |symmetry: &Symmetry| gather(image(pegs, symmetry), &self.numbered) as u32;
        let with_peg_at =
            |place: usize| set_of((0..self.lines.len()).filter(|&line| contains(pegs, self.lines[line][place])));
        Traits {
            pegs,
            numbers: std::array::from_fn(|index| self.symmetries.get(index).map_or(0, number)),
            with_middle_peg: with_peg_at(1),
            with_one_end_peg: with_peg_at(0) ^ with_peg_at(2),
        }
    }

    pub fn empty_map(&self) -> Map {
        vec![0; self.blocks.len() * self.of_word.len()]
    }

    /// For a few positions of the class.
    pub fn map_of(&self, positions: impl IntoIterator<Item = Pegs>) -> Map {
        let mut map = self.empty_map();
        for pegs in positions {
            let bit = self.bit_of(gather(pegs, &self.frame), &self.traits_of(pegs));
            map[bit / 64] |= 1 << (bit % 64);
        }
        map
    }

    fn bit_of(&self, pattern: usize, position: &Traits) -> usize {
        let home = self.homes[pattern];
        let numbers = members(home.symmetries.into()).map(|symmetry| position.numbers[symmetry]);
        64 * self.of_word.len() * home.block as usize + numbers.fold(u32::MAX, u32::min) as usize
    }

    /// One position of each class in a map, if they fit in memory beside `used_bytes`.
    pub fn positions(&self, map: &Map, used_bytes: usize) -> Result<Vec<Pegs>, Exhausted> {
        let count: usize = map.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum();
        if used_bytes + count * size_of::<Pegs>() > Budget::MAX_BYTES / 8 * 7 {
            return Err(Exhausted::Memory);
        }
        let mut positions = Vec::with_capacity(count);
        for (words, (_, first)) in map.chunks(self.of_word.len()).zip(&self.blocks) {
            for (&word, of_word) in words.iter().zip(&self.of_word).filter(|(word, _)| **word != 0) {
                positions.extend(members(word).map(|bit| first.pegs ^ of_word.pegs ^ self.of_bit[bit].pegs));
            }
        }
        Ok(positions)
    }

    /// Adds the classes one jump away from `layer` to `next`, and empties `layer`.
    pub fn step(
        &self,
        layer: &mut Map,
        direction: Direction,
        next: &mut Map,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let mut bits = Vec::new();
        for (block, words) in layer.chunks_mut(self.of_word.len()).enumerate() {
            if words.iter().fold(0, |any, word| any | word) == 0 {
                continue;
            }
            // The bits are set only afterwards, when their words have been fetched from memory.
            let examined = self.list_jumps(block, words, direction, next, &mut bits);
            for bit in bits.drain(..) {
                next[bit as usize / 64] |= 1 << (bit % 64);
            }
            words.fill(0);
            if !budget.spend(examined) {
                return Err(Exhausted::Time);
            }
        }
        Ok(())
    }

    /// Lists the bit that each jump from a block leads to. Returns how many positions the block has.
    fn list_jumps(&self, block: usize, words: &[u64], direction: Direction, next: &[u64], bits: &mut Vec<u32>) -> u64 {
        let (pattern, first) = &self.blocks[block];
        let mut routes = [Route::default(); 64];
        for (route, (flipped, of_line)) in routes.iter_mut().zip(&self.of_line) {
            let Home { block, symmetries } = self.homes[pattern ^ flipped];
            let symmetry = symmetries.trailing_zeros() as usize;
            let flip = first.numbers[symmetry] ^ of_line.numbers[symmetry];
            let start = 64 * self.of_word.len() as u32 * block;
            *route = Route { start, symmetry: symmetry as u16, flip, other_symmetries: symmetries & (symmetries - 1) };
        }
        // A jump is undone over an empty hole.
        let middles = if direction == Direction::Forward { first.with_middle_peg } else { !first.with_middle_peg };

        let mut examined = 0;
        for (&word, of_word) in words.iter().zip(&self.of_word) {
            for bit in members(word) {
                let own = of_word.with(&self.of_bit[bit]);
                let lines = (own.with_middle_peg ^ middles) & (own.with_one_end_peg ^ first.with_one_end_peg);
                for line in members(lines) {
                    let route = &routes[line];
                    let mut number = own.numbers[usize::from(route.symmetry)] ^ route.flip;
                    for other in members(route.other_symmetries.into()) {
                        number =
                            number.min(own.numbers[other] ^ first.numbers[other] ^ self.of_line[line].1.numbers[other]);
                    }
                    let bit = route.start + number;
                    prefetch(&next[bit as usize / 64]);
                    bits.push(bit);
                }
                examined += 1;
            }
        }
        examined
    }

    /// Keeps the positions of `layer` that are in `others` once their pegs and holes are swapped. That must keep them
    /// in their position class.
    pub fn keep_complements_of(&self, layer: &mut Map, others: &Map, all_holes: Pegs) {
        let of_all_holes = self.traits_of(all_holes);
        for (words, (pattern, first)) in layer.chunks_mut(self.of_word.len()).zip(&self.blocks) {
            let complement = first.with(&of_all_holes);
            let pattern = pattern ^ (self.homes.len() - 1);
            for (word, of_word) in words.iter_mut().zip(&self.of_word).filter(|(word, _)| **word != 0) {
                let of_word = complement.with(of_word);
                for bit in members(*word) {
                    let other = self.bit_of(pattern, &of_word.with(&self.of_bit[bit]));
                    *word ^= u64::from(!contains(others[other / 64], other % 64)) << bit;
                }
            }
        }
    }
}

/// Whole orbits of holes, the largest first, since those leave the fewest patterns symmetric to themselves.
fn choose_frame(shape: &Shape, symmetries: &[Symmetry], max_holes: usize) -> Vec<usize> {
    let orbit_of = |hole: usize| set_of(symmetries.iter().map(|symmetry| symmetry[hole]));
    let mut orbits: Vec<Pegs> = (0..shape.holes.len()).map(orbit_of).collect();
    orbits.sort_by_key(|orbit| std::cmp::Reverse(orbit.count_ones()));

    let mut frame: Pegs = 0;
    for orbit in orbits {
        if (frame | orbit).count_ones() as usize <= max_holes {
            frame |= orbit;
        }
    }
    members(frame).collect()
}

/// A basis of the sums of lines modulo 2, by Gauss-Jordan elimination. Each vector has a hole that no other has, as
/// early among `holes` as can be.
fn reduced_basis(shape: &Shape, holes: impl Iterator<Item = usize>) -> Vec<(usize, Pegs)> {
    let mut unused: Vec<Pegs> = shape.lines.iter().map(|&line| set_of(line)).collect();
    let mut basis: Vec<(usize, Pegs)> = Vec::new();
    for hole in holes {
        let Some(&pivot) = unused.iter().find(|&&vector| contains(vector, hole)) else { continue };
        let vectors = unused.iter_mut().chain(basis.iter_mut().map(|(_, vector)| vector));
        for vector in vectors.filter(|vector| contains(**vector, hole)) {
            *vector ^= pivot;
        }
        basis.push((hole, pivot));
    }
    basis
}

/// A bit for each of these holes.
fn gather(pegs: Pegs, holes: &[usize]) -> usize {
    set_of((0..holes.len()).filter(|&place| contains(pegs, holes[place]))) as usize
}

/// By subset, with a bit for each part.
fn sums_of_subsets<T: Copy + Default>(parts: &[T], add: impl Fn(T, &T) -> T) -> Vec<T> {
    let mut sums = vec![T::default()];
    for part in parts {
        for index in 0..sums.len() {
            sums.push(add(sums[index], part));
        }
    }
    sums
}
