//! Chooses each robot's step. A follower paints every cell that its robot leaves, so a followed robot must never walk a
//! line that closes a rectangle for it.

use super::situation::Situation;
use crate::prelude::*;

/// Larger rectangles are not looked for.
const MAX_SIDE: i32 = 60;

pub struct Guard<'a> {
    situation: &'a Situation<'a>,
    /// Cells that followers are about to paint.
    pub soon_theirs: Vec<Pos>,
    /// Cells that we will have claimed by then.
    pub soon_ours: Option<Rect>,
}

impl<'a> Guard<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        let mut soon_theirs = Vec::new();
        for (robot, &pos) in situation.team.iter().enumerate() {
            if let Some(follower) = situation.follower_of(robot) {
                let lag = follower.pos.distance(pos).max(1);
                soon_theirs.extend(situation.tracker.trails[robot].iter().take(lag as usize));
            }
        }
        Self { situation, soon_theirs, soon_ours: None }
    }

    /// Of the steps toward a goal that are safe, the one that paints the most.
    pub fn choose_step(&mut self, robot: usize, goal: Pos) -> Move {
        let Situation { board, seat, team, .. } = *self.situation;
        let pos = team[robot];
        let follower = self.situation.follower_of(robot);

        let gets_nearer = |step: &Move| pos.after(*step).distance(goal) < pos.distance(goal);
        let is_safe = |step: &Move| follower.is_none_or(|foe| !self.gives_away(foe.seat, pos.after(*step)));
        // First comes the change in paint. Ties go to the direct step, unless it paints nothing.
        let merit = |&step: &Move| {
            let is_direct = step == pos.toward(goal);
            match board.cell(pos.after(step)) {
                Some(Cell::Painted(owner)) if owner != seat => (1, is_direct),
                Some(Cell::Painted(_)) if follower.is_some() => (-1, false),
                Some(Cell::Painted(_)) => (0, false),
                _ => (0, is_direct),
            }
        };
        let step = Move::STEPS.into_iter().filter(gets_nearer).filter(is_safe).max_by_key(merit).unwrap_or(Move::Stay);

        if follower.is_some() {
            self.soon_theirs.push(pos.after(step));
        }
        step
    }

    /// Whether walking on a cell can give a rival nothing new: it takes no paint, or has or will soon have the rival's.
    pub fn is_lost(&self, rival: Seat, cell: Pos) -> bool {
        let board = self.situation.board;
        !board.is_free(cell) || board.is_painted_by(cell, rival) || self.soon_theirs.contains(&cell)
    }

    /// Whether a rival would score if it painted this cell as well as [`Self::soon_theirs`].
    pub fn gives_away(&self, rival: Seat, cell: Pos) -> bool {
        use Move::{East, North, South, West};

        if self.is_lost(rival, cell) {
            return false;
        }
        let directions = [(East, South), (East, North), (South, East), (South, West)];
        directions.into_iter().any(|(along, out)| self.closes_rect(rival, cell, along, out))
    }

    /// Whether it would close a rectangle that has one side through `cell`, and lies in the direction `out` from there.
    ///
    /// Each cell of that side may start a leg. Moving outward line by line, legs are dropped as they break, and a
    /// rectangle is closed where a line of paint joins two of them with `cell` between.
    fn closes_rect(&self, rival: Seat, cell: Pos, along: Move, out: Move) -> bool {
        let board = self.situation.board;
        let [along, out] = [along, out].map(|step| Pos::default().after(step));
        let at = |offset: i32, depth: i32| {
            Pos::new(cell.x + offset * along.x + depth * out.x, cell.y + offset * along.y + depth * out.y)
        };
        let is_theirs = |pos: Pos| {
            board.is_painted_by(pos, rival) || pos == cell || (board.is_free(pos) && self.soon_theirs.contains(&pos))
        };
        // The offset at which paint ends, going one way from offset 0.
        let end_of_paint = |depth: i32, direction: i32| {
            let cells = (1..MAX_SIDE).take_while(|&steps| is_theirs(at(direction * steps, depth))).count();
            direction * cells as i32
        };

        let mut legs: Vec<i32> = (end_of_paint(0, -1)..=end_of_paint(0, 1)).collect();
        for depth in 1..MAX_SIDE {
            legs.retain(|&leg| is_theirs(at(leg, depth)));
            if legs.len() < 2 {
                return false;
            }
            if !is_theirs(at(0, depth)) {
                continue;
            }

            let before = end_of_paint(depth, -1)..=0;
            let after = 0..=end_of_paint(depth, 1);
            if let Some(&first) = legs.iter().find(|&leg| before.contains(leg))
                && let Some(&last) = legs.iter().rfind(|&leg| after.contains(leg))
                && self.would_score(Rect::new(at(first, 0), at(last, depth)))
            {
                return true;
            }
        }
        false
    }

    /// Whether a rectangle holds a free cell that we do not claim first.
    fn would_score(&self, rect: Rect) -> bool {
        let board = self.situation.board;
        let ours = self.soon_ours.map_or(0, |ours| board.count_free(ours.overlap(rect.inside())));
        board.count_free(rect.inside()) > ours
    }
}
