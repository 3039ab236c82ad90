//! Deals: plain shuffles, and ones that are sure to have a solution.

use super::{BoxOff, Options, Pair};
use rectangles_core::Rng;
use rectangles_core::{Pos, Rect};

/// Each cell's colour, row by row.
pub fn colours(options: Options, seed: u64) -> Vec<u8> {
    let mut random = Rng::new(seed);
    let mut shuffled: Vec<u8> =
        (0..options.width * options.height).map(|cell| (cell % options.colours) as u8).collect();
    random.shuffle(&mut shuffled);
    if options.random { shuffled } else { solvable(options, touching(&shuffled, options.width), &mut random) }
}

/// How many neighbours have the same colour.
fn touching(cells: &[u8], width: usize) -> usize {
    let across = cells.chunks(width).flat_map(|row| row.windows(2)).filter(|pair| pair[0] == pair[1]).count();
    across + cells.iter().zip(&cells[width..]).filter(|(above, below)| above == below).count()
}

/// Takes apart a board of one colour, which can never get stuck, and gives each pair a colour. Left at that, like stones
/// would visibly cluster. So far pairs are preferred, and colours are traded until as many touch as in a plain shuffle.
fn solvable(options: Options, touching_in_a_shuffle: usize, random: &mut Rng) -> Vec<u8> {
    let mut board = BoxOff { options, cells: vec![Some(0); options.width * options.height], letters: Vec::new() };
    let (mut stones, mut pairs): (Vec<Pos>, _) = (board.bounds().cells().collect(), Vec::new());
    while !stones.is_empty() {
        let mut candidate = || {
            let stone = stones[random.below(stones.len())];
            let partners: Vec<Pos> = board.partners(stone).collect();
            Pair(stone, partners[random.below(partners.len())])
        };
        let tries = [candidate(), candidate(), candidate(), candidate(), candidate(), candidate()];
        let Pair(a, b) = tries.into_iter().find(|&Pair(a, b)| Rect::new(a, b).area() > 2).unwrap_or(tries[0]);
        let pair = [board.index(a), board.index(b)];
        pair.iter().for_each(|&cell| board.cells[cell] = None);
        stones.retain(|&stone| stone != a && stone != b);
        pairs.push(pair);
    }
    random.shuffle(&mut pairs);
    let mut cells = vec![0; board.cells.len()];
    pairs
        .iter()
        .enumerate()
        .for_each(|(number, pair)| pair.iter().for_each(|&cell| cells[cell] = (number % options.colours) as u8));
    let excess = |cells: &[u8]| touching(cells, options.width).abs_diff(touching_in_a_shuffle);
    for _ in 0..20 * pairs.len() {
        let (first, second, before) =
            (pairs[random.below(pairs.len())], pairs[random.below(pairs.len())], excess(&cells));
        let trade = |cells: &mut [u8]| (0..2).for_each(|end| cells.swap(first[end], second[end]));
        trade(&mut cells);
        if excess(&cells) > before {
            trade(&mut cells);
        }
    }
    cells
}
