//! Finds the rectangles that were nearly closed when a rival's robot broke them, from the board and the moves alone.

use std::collections::{HashMap, HashSet};

use rectangles_base::{Move, Pos, Rect, plural};

use crate::game::{Board, Cell, Game, Seat};

/// A rectangle is nearly closed when at most one cell in so many of its border lacks the paint.
const BORDER_PER_GAP: i32 = 5;
/// One of its owner's robots must be this near to a gap, or the shape is an accident.
const MAX_STEPS_TO_A_GAP: i32 = 2;
/// It must be worth more than one in so many of the board's cells.
const CELLS_PER_POINT: i32 = 500;
/// The search follows a side across a gap of at most this length, and tries this many corners on each hand.
const MAX_GAP: i32 = 16;
const MAX_CORNERS: usize = 8;
/// A robot that runs along a border makes one cut, and not one in every round.
const ROUNDS_BETWEEN_CUTS: u32 = 5;
/// This bounds the work for a huge match, whose later cuts are then not found.
const MAX_SEARCHES: usize = 50_000;

/// A rectangle that was nearly closed, and the move that broke it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub round: u32,
    /// Whose rectangle it was.
    pub seat: Seat,
    pub rect: Rect,
    /// What closing it would have won.
    pub cells: u32,
    /// The cell of its border that lost its paint.
    pub at: Pos,
    pub by: Seat,
    /// By its number in that team.
    pub robot: usize,
}

impl Cut {
    /// All of its facts but the round, as one sentence without its full stop.
    pub fn in_words(&self, names: &[String]) -> String {
        let Self { seat, cells, at, by, robot, .. } = *self;
        let cells = plural(cells, "cell");
        format!("Robot {robot} of {} cuts {}'s rectangle of {cells} at {},{}", names[by], names[seat], at.x, at.y)
    }
}

#[derive(Default)]
pub struct CutFinder {
    broken: HashSet<(Seat, Rect)>,
    /// By robot.
    last_cut: HashMap<usize, u32>,
    searches: usize,
}

impl CutFinder {
    /// The cuts that these moves are about to make.
    pub fn before_round(&mut self, game: &Game, moves: &[Move]) -> Vec<Cut> {
        let (round, team_size) = (game.round() + 1, game.rules().robots);
        let mut cuts = Vec::new();
        for (id, (from, &step)) in game.robots().iter().flatten().zip(moves).enumerate() {
            let (at, by) = (game.rules().bounds().clamp(from.after(step)), id / team_size);
            let Cell::Painted(seat) = game.board().at(at) else { continue };
            let has_just_cut = || self.last_cut.get(&id).is_some_and(|last| round - last < ROUNDS_BETWEEN_CUTS);
            if seat == by || game.wet_rounds(at) > 0 || self.searches == MAX_SEARCHES || has_just_cut() {
                continue;
            }
            self.searches += 1;
            let search = Search { board: game.board(), seat, team: &game.robots()[seat * team_size..][..team_size] };
            if let Some((cells, rect)) = search.best_through(at)
                && self.broken.insert((seat, rect))
            {
                self.last_cut.insert(id, round);
                cuts.push(Cut { round, seat, rect, cells: cells as u32, at, by, robot: id % team_size });
            }
        }
        cuts
    }
}

struct Search<'a> {
    board: &'a Board,
    seat: Seat,
    team: &'a [Option<Pos>],
}

impl Search<'_> {
    /// The nearly closed rectangle with this cell on its border that would win most, and what it would win.
    fn best_through(&self, at: Pos) -> Option<(i32, Rect)> {
        let sides = [([1, 0], [0, 1]), ([1, 0], [0, -1]), ([0, 1], [1, 0]), ([0, 1], [-1, 0])];
        let on_side = |(along, inward): ([i32; 2], [i32; 2])| {
            self.best_on_side(&|x, y| {
                Pos::new(at.x + x * along[0] + y * inward[0], at.y + x * along[1] + y * inward[1])
            })
        };
        sides.into_iter().filter_map(on_side).max()
    }

    /// `cell(x, y)` is `x` cells along the side from the broken cell, and `y` cells toward the far side.
    fn best_on_side(&self, cell: &impl Fn(i32, i32) -> Pos) -> Option<(i32, Rect)> {
        let is_own = |x, y| self.board.is_painted_by(cell(x, y), self.seat);
        if !is_own(-1, 0) && !is_own(1, 0) {
            return None;
        }
        // A corner is where the paint ends, or where another side starts.
        let corners = |direction: i32| {
            let mut gap = 0;
            let side = (0..).map(|steps| steps * direction).take_while(|&x| {
                gap = if is_own(x, 0) { 0 } else { gap + 1 };
                gap <= MAX_GAP && self.board.is_free(cell(x, 0))
            });
            let is_corner = |&x: &i32| (is_own(x, 0) && !is_own(x + direction, 0)) || (is_own(x, 1) && is_own(x, 2));
            Vec::from_iter(side.filter(is_corner).take(MAX_CORNERS))
        };

        let mut best = None;
        let rights = corners(1);
        for (left, right) in corners(-1).into_iter().flat_map(|left| rights.iter().map(move |&right| (left, right))) {
            let mut gaps = 0;
            for y in (1..).take_while(|&y| right - left >= 2 && self.board.is_free(cell(left, y))) {
                gaps += i32::from(!is_own(left, y)) + i32::from(!is_own(right, y));
                if gaps > MAX_GAP + (right - left + y) / 2 {
                    break;
                }
                let has_far_side = is_own(left + 1, y) || is_own(right - 1, y);
                if has_far_side && gaps * BORDER_PER_GAP <= 2 * (right - left + y) {
                    best = best.max(self.if_nearly_closed(Rect::new(cell(left, 0), cell(right, y))));
                }
            }
        }
        best
    }

    fn if_nearly_closed(&self, rect: Rect) -> Option<(i32, Rect)> {
        let Self { board, seat, team } = *self;
        if !board.can_close(rect) || board.count_gaps(rect, seat) * BORDER_PER_GAP > rect.perimeter() {
            return None;
        }
        let is_near = |&robot: &Pos| {
            board.nearest_gap(rect, seat, robot).is_some_and(|gap| gap.distance(robot) <= MAX_STEPS_TO_A_GAP)
        };
        let cells = board.gain(rect);
        (cells > board.bounds().area() / CELLS_PER_POINT && team.iter().flatten().any(is_near)).then_some((cells, rect))
    }
}
