//! Chooses each robot's step. A follower paints every cell that its robot leaves, so a followed robot must never walk a
//! line that closes a rectangle for it.

use super::judgement::Situation;
use crate::prelude::*;

/// Larger rectangles are not looked for.
const LONGEST_SIDE: i32 = 60;

pub struct Guard<'a> {
    situation: &'a Situation<'a>,
    /// Cells that followers are about to paint.
    pub doomed: Vec<Pos>,
    /// Cells that we will have claimed by then.
    pub spoken_for: Option<Rect>,
}

impl<'a> Guard<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        let unswept = |robot: usize| {
            let lag = situation.follower_of(robot).map_or(0, |foe| foe.pos.distance(situation.team[robot]).max(1));
            situation.scout.trails[robot].into_iter().take(lag as usize)
        };
        let doomed = (0..situation.team.len()).flat_map(unswept);
        Self { situation, doomed: doomed.collect(), spoken_for: None }
    }

    /// Of the steps toward a goal that are safe, the one that paints the most.
    pub fn step(&mut self, robot: usize, goal: Pos) -> Move {
        let (&Situation { board, seat, .. }, pos) = (self.situation, self.situation.team[robot]);
        let follower = self.situation.follower_of(robot).map(|foe| foe.seat);
        let steps = Move::STEPS.into_iter().filter(|&step| pos.after(step).distance(goal) < pos.distance(goal));
        let safe = steps.filter(|&step| follower.is_none_or(|rival| !self.gives_away(rival, pos.after(step))));
        let merit = |&step: &Move| match board.cell(pos.after(step)) {
            Some(Cell::Painted(owner)) if owner == seat => (if follower.is_some() { -1 } else { 0 }, false),
            Some(Cell::Painted(_)) => (1, step == pos.toward(goal)),
            _ => (0, step == pos.toward(goal)),
        };
        let step = safe.max_by_key(merit).unwrap_or(Move::Stay);
        self.doomed.extend(follower.map(|_| pos.after(step)));
        step
    }

    /// Whether a rival's paint on this cell, and on the doomed ones, would score.
    pub fn gives_away(&self, rival: Seat, cell: Pos) -> bool {
        let board = self.situation.board;
        if !board.is_free(cell) || board.is_painted_by(cell, rival) || self.doomed.contains(&cell) {
            return false;
        }
        let is_theirs = |pos: Pos| {
            board.is_painted_by(pos, rival) || pos == cell || (board.is_free(pos) && self.doomed.contains(&pos))
        };
        let scores = |rect: Rect| {
            board.count_free(rect.inside())
                > self.spoken_for.map_or(0, |ours| board.count_free(ours.overlap(rect.inside())))
        };
        [(1, 0, 0, 1), (1, 0, 0, -1), (0, 1, 1, 0), (0, 1, -1, 0)].into_iter().any(
            |(along_x, along_y, out_x, out_y)| {
                let at = |along: i32, out: i32| {
                    Pos::new(cell.x + along * along_x + out * out_x, cell.y + along * along_y + out * out_y)
                };
                let run = |out: i32| {
                    [-1, 1].map(|way| {
                        way * (1..LONGEST_SIDE).take_while(|&steps| is_theirs(at(way * steps, out))).count() as i32
                    })
                };
                let [first, last] = run(0);
                let mut legs: Vec<i32> = (first..=last).collect();
                (1..LONGEST_SIDE)
                    .map_while(|out| {
                        legs.retain(|&leg| is_theirs(at(leg, out)));
                        (legs.len() >= 2).then(|| {
                            let [first, last] = if is_theirs(at(0, out)) { run(out) } else { return false };
                            let ends = legs
                                .iter()
                                .find(|&&leg| (first..=0).contains(&leg))
                                .zip(legs.iter().rfind(|&&leg| (0..=last).contains(&leg)));
                            ends.is_some_and(|(&from, &to)| scores(Rect::new(at(from, 0), at(to, out))))
                        })
                    })
                    .any(|closes| closes)
            },
        )
    }
}
