//! Deals: plain shuffles, and ones that are sure to have a solution.
//!
//! A sure deal takes apart a board of one colour, which can never get stuck, and gives each pair a colour. Left at
//! that, like stones would visibly cluster. So far pairs are preferred, and then pairs trade colours until as many like
//! stones touch as in a plain shuffle.

use rectangles_base::{Pos, Rect, Rng};

use super::options::Options;
use super::position::{BoxOff, Pair};

/// How many pairs are drawn in the hope of one whose stones do not touch.
const CANDIDATES: usize = 6;
const TRADES_PER_PAIR: usize = 20;

/// Each cell's colour, row by row.
pub fn colours(options: Options, seed: u64) -> Vec<u8> {
    let mut rng = Rng::new(seed);
    let cell_count = options.width * options.height;
    let mut shuffled: Vec<u8> = (0..cell_count).map(|cell| (cell % options.colours) as u8).collect();
    rng.shuffle(&mut shuffled);
    if options.random {
        return shuffled;
    }

    let mut pairs = take_apart(options, &mut rng);
    rng.shuffle(&mut pairs);
    let mut cells = vec![0; cell_count];
    for (number, &[a, b]) in pairs.iter().enumerate() {
        let colour = (number % options.colours) as u8;
        cells[a] = colour;
        cells[b] = colour;
    }

    let target = count_touching(&shuffled, options.width);
    let miss = |cells: &[u8]| count_touching(cells, options.width).abs_diff(target);
    for _ in 0..TRADES_PER_PAIR * pairs.len() {
        let first = pairs[rng.below(pairs.len())];
        let second = pairs[rng.below(pairs.len())];
        let miss_before = miss(&cells);
        trade_colours(&mut cells, first, second);
        if miss(&cells) > miss_before {
            trade_colours(&mut cells, first, second);
        }
    }
    cells
}

/// Plays out a full board of one colour at random. Returns the cells of each move.
fn take_apart(options: Options, rng: &mut Rng) -> Vec<[usize; 2]> {
    let mut board = BoxOff { options, cells: vec![Some(0); options.width * options.height], letters: Vec::new() };
    let mut stones: Vec<Pos> = board.bounds().cells().collect();
    let mut pairs = Vec::new();
    while !stones.is_empty() {
        let candidates: [Pair; CANDIDATES] = std::array::from_fn(|_| random_move(&board, &stones, rng));
        let far_pair = candidates.into_iter().find(|&Pair(a, b)| Rect::new(a, b).area() > 2);
        let Pair(a, b) = far_pair.unwrap_or(candidates[0]);

        board.remove(Pair(a, b));
        stones.retain(|&stone| stone != a && stone != b);
        pairs.push([board.index(a), board.index(b)]);
    }
    pairs
}

fn random_move(board: &BoxOff, stones: &[Pos], rng: &mut Rng) -> Pair {
    let stone = stones[rng.below(stones.len())];
    let partners: Vec<Pos> = board.partners(stone).collect();
    Pair(stone, partners[rng.below(partners.len())])
}

fn trade_colours(cells: &mut [u8], first: [usize; 2], second: [usize; 2]) {
    cells.swap(first[0], second[0]);
    cells.swap(first[1], second[1]);
}

/// How many neighbours have the same colour.
fn count_touching(cells: &[u8], width: usize) -> usize {
    let across = cells.chunks(width).flat_map(|row| row.windows(2)).filter(|pair| pair[0] == pair[1]).count();
    let down = cells.iter().zip(&cells[width..]).filter(|(above, below)| above == below).count();
    across + down
}
