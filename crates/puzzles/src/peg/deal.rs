//! New games on the classic outlines.

use rectangles_base::{Pos, Rect, Rng};

use super::drawing::{Drawing, Hole};
use super::options::{Opening, Options, Outline};
use super::position::Peg;
use super::shape::{Pegs, Shape, set_of};

/// Every outline fits in a square of this side.
const MAX_EXTENT: i32 = 20;
/// A scattered start is the fullest of this many.
const SCATTER_ATTEMPTS: usize = 8;

pub fn deal(options: Options, seed: u64) -> Peg {
    let mut rng = Rng::new(seed);
    let mut board = full_board(options);
    board.options = options;
    match options.opening {
        Opening::Usual => {
            let empty = board.shape.hole_at(usual_empty_hole(options)).unwrap_or(0);
            board.pegs ^= 1 << empty;
            if options.outline == Outline::English {
                board.finish = Some(empty);
            }
        }
        Opening::AnyHole => board.pegs ^= 1 << random_empty_hole(&board.shape, &mut rng),
        Opening::Scatter => {
            let attempts = (0..SCATTER_ATTEMPTS).map(|_| play_backwards(&board.shape, &mut rng));
            board.pegs = attempts.max_by_key(|pegs| pegs.count_ones()).unwrap_or(1);
        }
    }
    board
}

fn full_board(options: Options) -> Peg {
    let cells = Rect::sized(Pos::new(0, 0), MAX_EXTENT, MAX_EXTENT).cells();
    let holes = cells.filter(|&pos| has_hole(options, pos)).map(|pos| Hole { pos, has_peg: true }).collect();
    let triangular = matches!(options.outline, Outline::Triangle | Outline::Hexagon);
    Drawing { holes, triangular, ..Drawing::default() }.to_position().expect("every outline fits the limits")
}

fn has_hole(options: Options, Pos { x, y }: Pos) -> bool {
    let last = options.side - 1;
    let is_on_triangular_lattice = (x + y + last) % 2 == 0;
    let steps_from = |centre_x: i32, centre_y: i32| (x - centre_x).abs() + (y - centre_y).abs();
    match options.outline {
        Outline::English | Outline::Drawn => x.max(y) < 7 && ((2..=4).contains(&x) || (2..=4).contains(&y)),
        Outline::French => x.max(y) < 7 && steps_from(3, 3) <= 4,
        Outline::Square => x.max(y) <= last,
        Outline::Diamond => steps_from(last, last) <= last,
        Outline::Triangle => is_on_triangular_lattice && y <= last && (x - last).abs() <= y,
        Outline::Hexagon => is_on_triangular_lattice && y <= 2 * last && steps_from(2 * last, last) <= 2 * last,
    }
}

/// The traditional empty hole, or one from which the board can be solved if there is one.
fn usual_empty_hole(options: Options) -> Pos {
    let last = options.side - 1;
    let (x, y) = match (options.outline, options.side) {
        (Outline::English | Outline::Drawn, _) => (3, 3),
        (Outline::French, _) => (2, 0),
        (Outline::Square, 4) => (1, 0),
        (Outline::Square, 5 | 8) => (2, 1),
        (Outline::Square, 7) => (2, 0),
        (Outline::Square, _) => (1, 1),
        (Outline::Diamond, 6) => (last, 0),
        (Outline::Diamond, _) => (last - 1, 1),
        (Outline::Triangle, 4 | 7 | 10) => (last - 1, 1),
        (Outline::Triangle, _) => (last, 0),
        (Outline::Hexagon, _) => (last + 2, 0),
    };
    Pos::new(x, y)
}

/// One that position class does not rule out, or the first if it rules out all.
fn random_empty_hole(shape: &Shape, rng: &mut Rng) -> usize {
    let can_finish = |hole: &usize| shape.finishes_in_class(shape.all_holes() ^ (1 << hole)) != 0;
    let holes: Vec<usize> = (0..shape.holes.len()).filter(can_finish).collect();
    holes.get(rng.below(holes.len())).copied().unwrap_or(0)
}

/// Starts from one peg, and undoes random jumps until the board is half full or there is none to undo.
fn play_backwards(shape: &Shape, rng: &mut Rng) -> Pegs {
    let mut pegs = 1 << rng.below(shape.holes.len());
    for _ in 0..shape.holes.len() / 2 {
        // A jump is undone as it is made, with pegs and holes swapped.
        let undoable: Vec<[usize; 3]> = shape.jumps(!pegs).collect();
        if let Some(&jump) = undoable.get(rng.below(undoable.len())) {
            pegs ^= set_of(jump);
        }
    }
    pegs
}
