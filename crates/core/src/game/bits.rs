//! Sets of cells as bits, kept both by row and by column so that any side of a rectangle is a few words.

use super::Pos;

/// One row or column of bits. Spans include both ends.
#[derive(Clone, Copy)]
pub struct Line<'a>(pub &'a [u64]);

/// The bits of word `word` that lie in `from..=to`.
#[inline]
pub fn span_mask(word: usize, from: i32, to: i32) -> u64 {
    let base = word as i32 * 64;
    (u64::MAX << (from - base).max(0)) & (u64::MAX >> (base + 63 - to).max(0))
}

impl Line<'_> {
    #[inline]
    pub fn has(self, at: i32) -> bool {
        self.0[at as usize / 64] >> (at % 64) & 1 == 1
    }

    /// The words of a span with their indices, masked to it. `flip` inverts them first.
    #[inline]
    pub fn words(self, from: i32, to: i32, flip: bool) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        let words = if from <= to { from as usize / 64..to as usize / 64 + 1 } else { 0..0 };
        let invert = if flip { u64::MAX } else { 0 };
        words.map(move |word| (word, (self.0[word] ^ invert) & span_mask(word, from, to)))
    }

    /// A span within one word, which is every span on most boards, with the word's first place.
    #[inline]
    fn short_span(self, set: bool, from: i32, to: i32) -> Option<(i32, u64)> {
        let word = *self.0.get(from as usize / 64).filter(|_| from <= to && from ^ to < 64)?;
        Some((from & !63, if set { word } else { !word } & u64::MAX << (from & 63) & u64::MAX >> (63 - (to & 63))))
    }

    #[inline]
    pub fn count(self, from: i32, to: i32) -> i32 {
        match self.short_span(true, from, to) {
            Some((_, bits)) => bits.count_ones() as i32,
            None => self.words(from, to, false).map(|(_, bits)| bits.count_ones() as i32).sum(),
        }
    }

    /// The first place in a span whose bit is `set`.
    #[inline]
    pub fn first(self, set: bool, from: i32, to: i32) -> Option<i32> {
        let long =
            || self.words(from, to, !set).find(|&(_, bits)| bits != 0).map(|(word, bits)| (word as i32 * 64, bits));
        let (base, bits) = self.short_span(set, from, to).or_else(long)?;
        (bits != 0).then(|| base + bits.trailing_zeros() as i32)
    }

    /// The last place in a span whose bit is `set`.
    #[inline]
    pub fn last(self, set: bool, from: i32, to: i32) -> Option<i32> {
        let long =
            || self.words(from, to, !set).rfind(|&(_, bits)| bits != 0).map(|(word, bits)| (word as i32 * 64, bits));
        let (base, bits) = self.short_span(set, from, to).or_else(long)?;
        Some(base + bits.checked_ilog2()? as i32)
    }

    /// The ends of the unbroken run of set bits through `at`, which must be set.
    #[inline]
    pub fn run(self, at: i32) -> (i32, i32) {
        let end = self.0.len() as i32 * 64 - 1;
        (self.last(false, 0, at).map_or(0, |gap| gap + 1), self.first(false, at, end).map_or(end, |gap| gap - 1))
    }
}

/// All the rows, or all the columns, of one set of cells.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    words: &'a [u64],
    stride: usize,
    pub count: i32,
}

impl<'a> Lines<'a> {
    #[inline]
    pub fn line(self, index: i32) -> Line<'a> {
        Line(&self.words[index as usize * self.stride..][..self.stride])
    }
}

/// Several sets of cells on one board, in one allocation so that a copy is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers {
    words: Vec<u64>,
    width: i32,
    height: i32,
    row_stride: usize,
    column_stride: usize,
    columns_start: usize,
    layer_words: usize,
}

impl Layers {
    pub fn new(width: i32, height: i32, layers: usize) -> Self {
        let (row_stride, column_stride) = ((width as usize).div_ceil(64), (height as usize).div_ceil(64));
        let columns_start = row_stride * height as usize;
        let layer_words = columns_start + column_stride * width as usize;
        let words = vec![0; layer_words * layers];
        Self { words, width, height, row_stride, column_stride, columns_start, layer_words }
    }

    #[inline]
    pub fn toggle(&mut self, layer: usize, pos: Pos) {
        let (x, y, start) = (pos.x as usize, pos.y as usize, layer * self.layer_words);
        self.words[start + y * self.row_stride + x / 64] ^= 1 << (x % 64);
        self.words[start + self.columns_start + x * self.column_stride + y / 64] ^= 1 << (y % 64);
    }

    #[inline]
    pub fn rows(&self, layer: usize) -> Lines<'_> {
        Lines { words: &self.words[layer * self.layer_words..], stride: self.row_stride, count: self.height }
    }

    #[inline]
    pub fn columns(&self, layer: usize) -> Lines<'_> {
        let words = &self.words[layer * self.layer_words + self.columns_start..];
        Lines { words, stride: self.column_stride, count: self.width }
    }
}
