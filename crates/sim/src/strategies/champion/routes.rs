//! Shares the gaps of a border among a crew, an arc to each robot, so that the last is painted soonest.

use super::shapes::{distance_to_border, nearest_on_border};
use crate::prelude::*;

/// Of robots, and of stretches of gaps, only so many are tried as the start of the first arc.
const MOST_STARTS: usize = 4;

/// Where the sharing starts: a gap, and a place in the order of the robots.
type Start = (usize, usize);

#[derive(Default)]
pub struct Router {
    /// Twice round, clockwise, each with the length of the walk that takes in all before it.
    gaps: Vec<(Pos, i32)>,
    /// Clockwise: steps round the border, place, and number in the crew.
    robots: Vec<(i32, Pos, usize)>,
    best: (i32, Start),
}

impl Router {
    /// The rounds that a crew needs, if that is within `limit`.
    pub fn rounds(&mut self, board: &Board, seat: Seat, rect: Rect, crew: &[Pos], limit: i32) -> Option<i32> {
        self.survey(board, seat, rect, crew);
        let (count, size) = (self.gaps.len() / 2, crew.len());
        if count == 0 || size == 0 {
            return None;
        }
        let steps = |gap: usize| rect.border_steps(self.gaps[gap].0);
        let at_robots = (0..size).step_by(size.div_ceil(MOST_STARTS)).flat_map(|robot| {
            let gap =
                self.gaps[..count].partition_point(|&(gap, _)| rect.border_steps(gap) < self.robots[robot].0) % count;
            [(gap, robot), (gap, robot + 1)]
        });
        let after_paint = (0..count).filter(|&gap| self.gaps[gap + count].1 - self.gaps[gap + count - 1].1 > 1);
        let at_stretches = after_paint.take(MOST_STARTS).flat_map(|gap| {
            let robot = self.robots.partition_point(|robot| robot.0 < steps(gap));
            [(gap, robot), (gap, robot + size - 1)]
        });
        let mut best = (limit + 1, (0, 0));
        for start in at_robots.chain(at_stretches) {
            let (mut too_few, mut trial) = ((count.div_ceil(size) - 1) as i32, best.0 - 1);
            while trial > too_few {
                if self.cover(start, trial, |_, _| {}) {
                    best = (trial, start)
                } else {
                    too_few = trial
                }
                trial = (too_few + best.0) / 2;
            }
        }
        self.best = best;
        (best.0 <= limit).then_some(best.0)
    }

    /// For the last success of [`Self::rounds`]: each robot's gaps, last first.
    pub fn routes(&self) -> Vec<Vec<Pos>> {
        let mut routes = vec![Vec::new(); self.robots.len()];
        self.cover(self.best.1, self.best.0, |(_, pos, number), arc| {
            routes[number] = arc.iter().map(|&(gap, _)| gap).collect();
            if pos.distance(arc[0].0) <= pos.distance(arc[arc.len() - 1].0) {
                routes[number].reverse();
            }
        });
        routes
    }

    fn survey(&mut self, board: &Board, seat: Seat, rect: Rect, crew: &[Pos]) {
        self.gaps.clear();
        let corners = rect.corners();
        for (side, step) in [Move::East, Move::South, Move::West, Move::North].into_iter().enumerate() {
            let cells = std::iter::successors(Some(corners[side]), |pos| Some(pos.after(step)));
            self.gaps.extend(
                cells
                    .take_while(|&pos| pos != corners[(side + 1) % 4])
                    .filter(|&pos| !board.is_painted_by(pos, seat))
                    .map(|pos| (pos, 0)),
            );
        }
        self.gaps.extend_from_within(..);
        for gap in 1..self.gaps.len() {
            self.gaps[gap].1 = self.gaps[gap - 1].1 + self.gaps[gap - 1].0.distance(self.gaps[gap].0);
        }
        self.robots.clear();
        self.robots.extend(
            crew.iter()
                .enumerate()
                .map(|(number, &pos)| (rect.border_steps(nearest_on_border(rect, pos)), pos, number)),
        );
        self.robots.sort_unstable();
    }

    /// Each robot in turn takes as long an arc as it can paint in time, from either end.
    fn cover(
        &self,
        (first_gap, first_robot): Start,
        rounds: i32,
        mut give: impl FnMut((i32, Pos, usize), &[(Pos, i32)]),
    ) -> bool {
        let mut left = &self.gaps[first_gap..][..self.gaps.len() / 2];
        for &robot in self.robots.iter().cycle().skip(first_robot).take(self.robots.len()) {
            let Some(&(near_end, before)) = left.first() else { break };
            let walk = robot.1.distance(near_end);
            let taken = left.partition_point(|&(far_end, along)| {
                walk.min(robot.1.distance(far_end)).max(1) + along - before <= rounds
            });
            if taken > 0 {
                give(robot, &left[..taken]);
            }
            left = &left[taken..];
        }
        left.is_empty()
    }
}

/// The rounds that a route takes from a cell.
pub fn length(from: Pos, route: &[Pos]) -> i32 {
    route.last().map_or(0, |&next| from.distance(next).max(1))
        + route.windows(2).map(|step| step[0].distance(step[1])).sum::<i32>()
}

/// No crew can be quicker than this. It takes far less work than [`Router::rounds`].
pub fn least_rounds(board: &Board, seat: Seat, rect: Rect, crew: &[Pos]) -> i32 {
    let walks: i32 = crew.iter().map(|&pos| (distance_to_border(rect, pos) - 1).max(0)).sum();
    let open_corners = rect.corners().into_iter().filter(|&corner| !board.is_painted_by(corner, seat));
    let farthest = open_corners.filter_map(|corner| crew.iter().map(|pos| pos.distance(corner)).min()).max();
    ((board.count_gaps(rect, seat) + walks + crew.len() as i32 - 1) / crew.len().max(1) as i32)
        .max(farthest.unwrap_or(1))
}
