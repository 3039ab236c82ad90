//! Every rectangle that a team could close with a few strokes next to its robots. Between teams that shadow each other
//! they are the whole game.
//!
//! Each free cell near a robot is in turn the seed of a search for borders through it, and is then barred, so that no
//! border is found twice. Own paint costs nothing to cross, a cell near a robot costs strokes, and others are barred.

use crate::prelude::*;

/// The strokes that a gap counts as, by its distance from the nearest robot.
const STROKES: [u8; 6] = [1, 1, 1, 2, 2, 2];
pub const MAX_STROKES: i32 = 9;
const BARRED: i32 = MAX_STROKES + 1;
/// Bounds the work of one search.
const MAX_FOUND: usize = 1_500;

#[derive(Default)]
pub struct NearMisses {
    /// By cell: the strokes that it counts as, or 0 if it is near no robot. All 0 between searches.
    strokes: Vec<u8>,
    seeds: Vec<Pos>,
    found: Vec<Rect>,
}

impl NearMisses {
    /// The rectangles with a free cell inside whose gaps are all within `reach` of a robot, which is at most 5.
    pub fn find(&mut self, board: &Board, seat: Seat, robots: &[Pos], reach: i32) -> &mut [Rect] {
        let width = board.bounds().width();
        let index = |pos: Pos| (pos.y * width + pos.x) as usize;
        self.strokes.resize(board.bounds().area() as usize, 0);
        self.seeds.clear();
        for &robot in robots {
            let square = Rect::sized(Pos::new(robot.x - reach, robot.y - reach), 2 * reach + 1, 2 * reach + 1);
            for pos in square.cells().filter(|pos| pos.distance(robot) <= reach) {
                if !board.is_free(pos) || board.is_painted_by(pos, seat) {
                    continue;
                }
                let strokes = STROKES[pos.distance(robot) as usize];
                let entry = &mut self.strokes[index(pos)];
                if *entry == 0 {
                    self.seeds.push(pos);
                }
                if *entry == 0 || strokes < *entry {
                    *entry = strokes;
                }
            }
        }

        self.found.clear();
        for &seed in &self.seeds {
            let cost = |pos: Pos| match board.cell(pos) {
                Some(cell) if cell == Cell::Painted(seat) => 0,
                Some(_) if self.strokes[index(pos)] > 0 => i32::from(self.strokes[index(pos)]),
                _ => BARRED,
            };
            let has_room = self.found.len() < MAX_FOUND;
            let mut add = |a: Pos, b: Pos| {
                if self.found.len() < MAX_FOUND && board.count_free(Rect::new(a, b).inside()) > 0 {
                    self.found.push(Rect::new(a, b));
                }
            };
            for away in [1, -1].into_iter().filter(|_| has_room) {
                let beside_row = |along: i32, depth: i32| Pos::new(seed.x + along, seed.y + away * depth);
                let beside_column = |along: i32, depth: i32| Pos::new(seed.x + away * depth, seed.y + along);
                // A seed in a corner is found with its row.
                search_from_side(beside_row, 0, cost, &mut add);
                search_from_side(beside_column, 1, cost, &mut add);
            }
            self.strokes[index(seed)] = 0;
        }
        &mut self.found
    }
}

/// Finds the borders that have `cell(0, 0)` on their side at depth 0, at least `margin` from its ends.
fn search_from_side(
    cell: impl Fn(i32, i32) -> Pos,
    margin: i32,
    cost: impl Fn(Pos) -> i32,
    add: &mut impl FnMut(Pos, Pos),
) {
    let cost = |along: i32, depth: i32| cost(cell(along, depth));
    let mut before_seed = 0;
    for start in (i32::MIN..=0).rev() {
        before_seed += cost(start, 0);
        if before_seed > MAX_STROKES {
            break;
        }
        let first_leg = cost(start, 1) + cost(start, 2);
        if start > -margin || before_seed + first_leg > MAX_STROKES {
            continue;
        }

        let mut side = before_seed;
        for end in 0.. {
            side += if end > 0 { cost(end, 0) } else { 0 };
            if side + first_leg > MAX_STROKES {
                break;
            }
            if end < margin || end - start < 2 {
                continue;
            }

            let mut three_sides = side + cost(start, 1) + cost(end, 1);
            for depth in 2.. {
                three_sides += cost(start, depth) + cost(end, depth);
                if three_sides > MAX_STROKES {
                    break;
                }
                let add_cell =
                    |total: i32, along: i32| Some(total + cost(along, depth)).filter(|&sum| sum <= MAX_STROKES);
                if (start + 1..end).try_fold(three_sides, add_cell).is_some() {
                    add(cell(start, 0), cell(end, depth));
                }
            }
        }
    }
}
