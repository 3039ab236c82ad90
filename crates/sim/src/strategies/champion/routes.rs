//! Shares the gaps of a border among a crew, an arc to each robot, so that the last is painted soonest.
//!
//! Gaps and robots are both put in clockwise order. Given a number of rounds and a place to start, each robot in turn
//! takes as long an arc as it can paint in time, which shows whether those rounds are enough. A binary search finds the
//! fewest that are, for each of a few likely starts.

use super::shapes::{distance_to_border, nearest_on_border};
use crate::prelude::*;

/// Of robots, and of stretches of gaps, only so many are tried as the start of the first arc.
const MAX_STARTS: usize = 4;

#[derive(Clone, Copy)]
struct Gap {
    pos: Pos,
    /// The length of the walk from the first gap to this one, by way of all between.
    walked: i32,
}

/// The fields are in the order in which they are compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    /// How far round the border its nearest cell is.
    border_steps: i32,
    pos: Pos,
    index_in_crew: usize,
}

/// Where the sharing starts, as places in [`Router::gaps`] and, counted round and round, in [`Router::members`].
#[derive(Clone, Copy, Default)]
struct Start {
    gap: usize,
    member: usize,
}

#[derive(Default)]
pub struct Router {
    /// Clockwise, twice round, so that a lap from any gap is one slice.
    gaps: Vec<Gap>,
    /// Clockwise.
    members: Vec<Member>,
    best_rounds: i32,
    best_start: Start,
}

impl Router {
    /// The rounds that a crew needs, if that is within `max_rounds`.
    pub fn rounds(&mut self, board: &Board, seat: Seat, rect: Rect, crew: &[Pos], max_rounds: i32) -> Option<i32> {
        self.list_gaps(board, seat, rect);
        self.list_members(rect, crew);
        if self.gaps.is_empty() || crew.is_empty() {
            return None;
        }

        let mut best_rounds = max_rounds + 1;
        let mut best_start = Start::default();
        for start in self.starts_at_members(rect).chain(self.starts_after_paint(rect)) {
            let mut too_few = self.gap_count().div_ceil(crew.len()) as i32 - 1;
            // Most starts are no better than the best so far, which this first trial shows.
            let mut trial = best_rounds - 1;
            while trial > too_few {
                if self.share_out(start, trial, |_, _| {}) {
                    best_rounds = trial;
                    best_start = start;
                } else {
                    too_few = trial;
                }
                trial = (too_few + best_rounds) / 2;
            }
        }

        self.best_rounds = best_rounds;
        self.best_start = best_start;
        (best_rounds <= max_rounds).then_some(best_rounds)
    }

    /// For the last success of [`Self::rounds`]: each robot's gaps, last first.
    pub fn routes(&self) -> Vec<Vec<Pos>> {
        let mut routes = vec![Vec::new(); self.members.len()];
        self.share_out(self.best_start, self.best_rounds, |member, arc| {
            let mut route: Vec<Pos> = arc.iter().map(|gap| gap.pos).collect();
            // It begins at the nearer end.
            if member.pos.distance(route[0]) <= member.pos.distance(route[route.len() - 1]) {
                route.reverse();
            }
            routes[member.index_in_crew] = route;
        });
        routes
    }

    fn gap_count(&self) -> usize {
        self.gaps.len() / 2
    }

    fn list_gaps(&mut self, board: &Board, seat: Seat, rect: Rect) {
        self.gaps.clear();
        let corners = rect.corners();
        for (side, step) in [Move::East, Move::South, Move::West, Move::North].into_iter().enumerate() {
            let next_corner = corners[(side + 1) % 4];
            let mut pos = corners[side];
            while pos != next_corner {
                if !board.is_painted_by(pos, seat) {
                    self.gaps.push(Gap { pos, walked: 0 });
                }
                pos = pos.after(step);
            }
        }

        self.gaps.extend_from_within(..);
        for index in 1..self.gaps.len() {
            let previous = self.gaps[index - 1];
            let gap = &mut self.gaps[index];
            gap.walked = previous.walked + previous.pos.distance(gap.pos);
        }
    }

    fn list_members(&mut self, rect: Rect, crew: &[Pos]) {
        self.members.clear();
        for (index_in_crew, &pos) in crew.iter().enumerate() {
            let border_steps = rect.border_steps(nearest_on_border(rect, pos));
            self.members.push(Member { border_steps, pos, index_in_crew });
        }
        self.members.sort_unstable();
    }

    /// The first gap ahead of a robot, for that robot or the next.
    fn starts_at_members(&self, rect: Rect) -> impl Iterator<Item = Start> {
        let lap = &self.gaps[..self.gap_count()];
        let stride = self.members.len().div_ceil(MAX_STARTS);
        (0..self.members.len()).step_by(stride).flat_map(move |member| {
            let steps = self.members[member].border_steps;
            let gap = lap.partition_point(|gap| rect.border_steps(gap.pos) < steps) % lap.len();
            [Start { gap, member }, Start { gap, member: member + 1 }]
        })
    }

    /// The first gap of a stretch, for the robot ahead of it or the one behind.
    fn starts_after_paint(&self, rect: Rect) -> impl Iterator<Item = Start> {
        let count = self.gap_count();
        // On the second lap every gap has one before it.
        let follows_paint = move |&gap: &usize| self.gaps[gap + count].walked - self.gaps[gap + count - 1].walked > 1;
        (0..count).filter(follows_paint).take(MAX_STARTS).flat_map(move |gap| {
            let steps = rect.border_steps(self.gaps[gap].pos);
            let ahead = self.members.partition_point(|member| member.border_steps < steps);
            let behind = ahead + self.members.len() - 1;
            [Start { gap, member: ahead }, Start { gap, member: behind }]
        })
    }

    /// Gives each robot in turn as long an arc as it can paint in time, from either end. Returns whether none is left.
    fn share_out(&self, start: Start, rounds: i32, mut give: impl FnMut(Member, &[Gap])) -> bool {
        let mut remaining = &self.gaps[start.gap..][..self.gap_count()];
        for &member in self.members.iter().cycle().skip(start.member).take(self.members.len()) {
            let Some(first) = remaining.first() else { break };
            let walk_to_first = member.pos.distance(first.pos);
            let taken = remaining.partition_point(|last| {
                let approach = walk_to_first.min(member.pos.distance(last.pos)).max(1);
                approach + last.walked - first.walked <= rounds
            });
            if taken > 0 {
                give(member, &remaining[..taken]);
            }
            remaining = &remaining[taken..];
        }
        remaining.is_empty()
    }
}

/// The rounds that a route takes from a cell.
pub fn route_rounds(from: Pos, route: &[Pos]) -> i32 {
    let Some(&first_gap) = route.last() else { return 0 };
    let along: i32 = route.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    from.distance(first_gap).max(1) + along
}

/// A crew that all takes part cannot be quicker than this. It takes far less work than [`Router::rounds`].
pub fn min_rounds(board: &Board, seat: Seat, rect: Rect, crew: &[Pos]) -> i32 {
    let approaches: i32 = crew.iter().map(|&pos| (distance_to_border(rect, pos) - 1).max(0)).sum();
    let work = board.count_gaps(rect, seat) + approaches;
    let even_share = (work as u32).div_ceil(crew.len().max(1) as u32) as i32;

    let open_corners = rect.corners().into_iter().filter(|&corner| !board.is_painted_by(corner, seat));
    let walks_to_corners = open_corners.filter_map(|corner| crew.iter().map(|pos| pos.distance(corner)).min());
    even_share.max(walks_to_corners.max().unwrap_or(1))
}
