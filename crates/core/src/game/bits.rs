//! Sets of cells as bits, kept both by row and by column so that any side of a rectangle is a few words.

use rectangles_base::Pos;

/// The place of the lowest bit of a word in its line.
#[inline]
fn word_start(word: usize) -> i32 {
    word as i32 * 64
}

/// Bits `first..=last` of a word, both from 0 to 63.
#[inline]
fn mask(first: i32, last: i32) -> u64 {
    let from_first = u64::MAX << first;
    let up_to_last = u64::MAX >> (63 - last);
    from_first & up_to_last
}

/// The bits of a word that equal `value`.
#[inline]
fn matching(word: u64, value: bool) -> u64 {
    if value { word } else { !word }
}

/// One row or column of bits. Spans include both ends.
#[derive(Clone, Copy)]
pub struct Line<'a>(pub &'a [u64]);

impl Line<'_> {
    #[inline]
    pub fn has(self, at: i32) -> bool {
        let word = self.0[at as usize / 64];
        (word >> (at % 64)) & 1 == 1
    }

    /// Each word that a span touches: its index, and which of its bits are in the span and equal `value`.
    #[inline]
    pub fn words(self, value: bool, from: i32, to: i32) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        let words = if from <= to { from as usize / 64..to as usize / 64 + 1 } else { 0..0 };
        words.map(move |word| {
            let first = (from - word_start(word)).max(0);
            let last = (to - word_start(word)).min(63);
            (word, matching(self.0[word], value) & mask(first, last))
        })
    }

    /// A quicker [`Self::words`] for a span within one word, which is every span on most boards.
    #[inline]
    fn only_word(self, value: bool, from: i32, to: i32) -> Option<(usize, u64)> {
        let word = from as usize / 64;
        if from > to || word != to as usize / 64 {
            return None;
        }
        let bits = matching(*self.0.get(word)?, value);
        Some((word, bits & mask(from.rem_euclid(64), to.rem_euclid(64))))
    }

    /// The number of set bits in a span.
    #[inline]
    pub fn count(self, from: i32, to: i32) -> i32 {
        match self.only_word(true, from, to) {
            Some((_, bits)) => bits.count_ones() as i32,
            None => self.words(true, from, to).map(|(_, bits)| bits.count_ones() as i32).sum(),
        }
    }

    /// The first place in a span whose bit equals `value`.
    #[inline]
    pub fn first(self, value: bool, from: i32, to: i32) -> Option<i32> {
        let (word, bits) = match self.only_word(value, from, to) {
            Some(only) => only,
            None => self.words(value, from, to).find(|&(_, bits)| bits != 0)?,
        };
        (bits != 0).then(|| word_start(word) + bits.trailing_zeros() as i32)
    }

    /// The last place in a span whose bit equals `value`.
    #[inline]
    pub fn last(self, value: bool, from: i32, to: i32) -> Option<i32> {
        let (word, bits) = match self.only_word(value, from, to) {
            Some(only) => only,
            None => self.words(value, from, to).rfind(|&(_, bits)| bits != 0)?,
        };
        let highest_bit = bits.checked_ilog2()?;
        Some(word_start(word) + highest_bit as i32)
    }

    /// The ends of the unbroken run of set bits through `at`, which must be set.
    #[inline]
    pub fn run(self, at: i32) -> (i32, i32) {
        let end = word_start(self.0.len()) - 1;
        let gap_before = self.last(false, 0, at).unwrap_or(-1);
        let gap_after = self.first(false, at, end).unwrap_or(end + 1);
        (gap_before + 1, gap_after - 1)
    }
}

/// All the rows, or all the columns, of one set of cells.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    words: &'a [u64],
    words_per_line: usize,
    pub count: i32,
}

impl<'a> Lines<'a> {
    #[inline]
    pub fn line(self, index: i32) -> Line<'a> {
        let start = index as usize * self.words_per_line;
        Line(&self.words[start..][..self.words_per_line])
    }

    /// One word of a line, for a test that may err toward yes: a line off the board gives arbitrary bits.
    #[inline]
    pub fn word(self, index: i32, word: usize) -> u64 {
        let place = (index as usize).wrapping_mul(self.words_per_line).wrapping_add(word);
        self.words.get(place).copied().unwrap_or(0)
    }

    /// The bits of a word that have a neighbour in another word of their line.
    #[inline]
    pub fn seams(self, word: usize) -> u64 {
        u64::from(word > 0) | (u64::from(word + 1 < self.words_per_line) << 63)
    }
}

/// Several sets of cells on one board, in one allocation so that a copy is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers {
    /// Layer by layer: all of its rows, and then all of its columns.
    words: Vec<u64>,
    width: i32,
    height: i32,
    words_per_row: usize,
    words_per_column: usize,
    /// Where in a layer the columns begin.
    columns_start: usize,
    words_per_layer: usize,
}

impl Layers {
    pub fn new(width: i32, height: i32, layers: usize) -> Self {
        let words_per_row = (width as usize).div_ceil(64);
        let words_per_column = (height as usize).div_ceil(64);
        let columns_start = words_per_row * height as usize;
        let words_per_layer = columns_start + words_per_column * width as usize;
        let words = vec![0; words_per_layer * layers];
        Self { words, width, height, words_per_row, words_per_column, columns_start, words_per_layer }
    }

    /// Flips a cell's bit in two layers.
    #[inline]
    pub fn toggle(&mut self, layers: [usize; 2], pos: Pos) {
        let (x, y) = (pos.x as usize, pos.y as usize);
        let row_word = y * self.words_per_row + x / 64;
        let column_word = self.columns_start + x * self.words_per_column + y / 64;
        for layer in layers {
            let layer_start = layer * self.words_per_layer;
            self.words[layer_start + row_word] ^= 1 << (x % 64);
            self.words[layer_start + column_word] ^= 1 << (y % 64);
        }
    }

    #[inline]
    pub fn rows(&self, layer: usize) -> Lines<'_> {
        let words = &self.words[layer * self.words_per_layer..];
        Lines { words, words_per_line: self.words_per_row, count: self.height }
    }

    #[inline]
    pub fn columns(&self, layer: usize) -> Lines<'_> {
        let words = &self.words[layer * self.words_per_layer + self.columns_start..];
        Lines { words, words_per_line: self.words_per_column, count: self.width }
    }
}
