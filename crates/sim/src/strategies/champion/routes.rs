//! How soon a crew can close a rectangle, and which stretch of its border each robot paints.
//!
//! The robots keep their order round the border. To test a number of rounds, each in turn takes as many of the gaps
//! as it can paint in that time, from either end. If the last falls short of where the first began, the first must
//! begin that much earlier, and the lap is tried again. Bisection then finds the fewest rounds.

use super::border::{distance_to_border, for_border, nearest_on_border};
use super::crew::{Crew, MAX_CREW};
use super::ground::Ground;
use crate::prelude::*;

const MAX_LAPS: usize = 4;

/// One robot's stretch of a border.
#[derive(Clone, Copy, Default)]
pub struct Leg {
    pub robot: usize,
    /// The gap that it paints first.
    pub target: Pos,
    /// The gap that it paints last.
    pub end: Pos,
    pub rounds: i32,
}

/// How a crew closes a rectangle.
#[derive(Clone, Copy, Default)]
pub struct Schedule {
    pub rounds: i32,
    /// The robots that have a leg.
    pub crew: Crew,
    legs: [Leg; MAX_CREW],
    count: usize,
    /// Where the first leg's stretch begins.
    start: Pos,
}

impl Schedule {
    /// In clockwise order.
    pub fn legs(&self) -> &[Leg] {
        &self.legs[..self.count]
    }
}

#[derive(Clone, Copy)]
struct Gap {
    pos: Pos,
    /// The moves from the first gap to this one, through all between them.
    walk: i32,
    /// The first round in which it takes paint.
    dry_in: i32,
}

/// The gaps `from..to`, and the robot that paints them.
#[derive(Clone, Copy)]
struct Stretch {
    robot: usize,
    from: usize,
    to: usize,
    rounds: i32,
    is_clockwise: bool,
}

#[derive(Default)]
pub struct Router {
    /// Clockwise, and twice round, so that any lap is a slice.
    gaps: Vec<Gap>,
    /// Whether any gap has wet paint, which a robot would have to wait for.
    has_wet_gaps: bool,
    /// The other cells of the border, each with the first round in which it is dry. Only listed for wet paint.
    painted: Vec<(Pos, i32)>,
    /// The crew in clockwise order.
    order: Vec<(usize, Pos)>,
    best: Vec<Stretch>,
    trial: Vec<Stretch>,
}

/// No crew can paint so many gaps in fewer rounds, since each robot must first reach the border.
pub fn min_rounds(rect: Rect, gaps: i32, robots: &[Pos], crew: Crew) -> i32 {
    let mut walks = [0; MAX_CREW];
    let mut count = 0;
    for (walk, robot) in walks.iter_mut().zip(crew.iter()) {
        *walk = (distance_to_border(rect, robots[robot]) - 1).max(0);
        count += 1;
    }
    walks[..count].sort_unstable();

    let mut fewest = i32::MAX;
    let mut work = gaps;
    for (workers, walk) in (1..).zip(&walks[..count]) {
        if *walk >= fewest {
            break;
        }
        work += walk;
        fewest = (work + workers - 1) / workers;
    }
    fewest
}

impl Router {
    /// Finds the gaps in a seat's paint. There must be some.
    pub fn survey(&mut self, ground: Ground, seat: Seat, rect: Rect) {
        self.gaps.clear();
        self.painted.clear();
        for_border(rect, |pos| {
            if !ground.board.is_painted_by(pos, seat) {
                self.gaps.push(Gap { pos, walk: 0, dry_in: ground.dry_in(pos) });
            } else if ground.wet > 0 {
                self.painted.push((pos, ground.dry_in(pos)));
            }
        });
        self.has_wet_gaps = self.gaps.iter().any(|gap| gap.dry_in > 1);
        self.gaps.extend_from_within(..);
        for index in 1..self.gaps.len() {
            let before = self.gaps[index - 1];
            self.gaps[index].walk = before.walk + before.pos.distance(self.gaps[index].pos);
        }
    }

    /// The quickest schedule for the surveyed gaps that takes `min` to `max` rounds.
    pub fn solve(&mut self, rect: Rect, robots: &[Pos], crew: Crew, min: i32, max: i32) -> Option<Schedule> {
        self.order.clear();
        self.order.extend(crew.iter().take(MAX_CREW).map(|robot| (robot, robots[robot])));
        self.sort_clockwise(rect);

        // The robot that is nearest to a gap surely has work, so the laps begin with it.
        let gaps = &self.gaps[..self.gaps.len() / 2];
        let first = (0..self.order.len()).min_by_key(|&index| {
            let pos = self.order[index].1;
            gaps.iter().step_by(1 + gaps.len() / 8).map(|gap| gap.pos.distance(pos)).min()
        })?;
        self.order.rotate_left(first);
        let nearest = (0..gaps.len()).min_by_key(|&gap| gaps[gap].pos.distance(self.order[0].1))?;

        self.bisect(min, max, |router, rounds| router.find_lap(nearest, rounds))
    }

    /// The same order and start as an earlier schedule, so that a crew that is on time is known to be.
    pub fn resume(&mut self, rect: Rect, robots: &[Pos], earlier: &Schedule, min: i32, max: i32) -> Option<Schedule> {
        self.order.clear();
        self.order.extend(earlier.legs().iter().map(|leg| (leg.robot, robots[leg.robot])));
        let gaps = &self.gaps[..self.gaps.len() / 2];
        let steps = rect.border_steps(earlier.start);
        let start = gaps.partition_point(|gap| rect.border_steps(gap.pos) < steps) % gaps.len();
        self.bisect(min, max, |router, rounds| router.lap(start, rounds) == 0)
    }

    pub fn painted(&self) -> &[(Pos, i32)] {
        &self.painted
    }

    /// Each gap with the round in which the latest schedule paints it.
    pub fn timetable(&self, mut visit: impl FnMut(Pos, i32)) {
        for stretch in &self.best {
            let gaps = &self.gaps[stretch.from..stretch.to];
            let last = if stretch.is_clockwise { gaps[gaps.len() - 1] } else { gaps[0] };
            for gap in gaps {
                visit(gap.pos, stretch.rounds - (last.walk - gap.walk).abs());
            }
        }
    }

    fn sort_clockwise(&mut self, rect: Rect) {
        let centre = rect.centre();
        let mut keyed = [(0, 0, Pos::default()); MAX_CREW];
        for (entry, &(robot, pos)) in keyed.iter_mut().zip(&self.order) {
            // Robots beyond the same corner are told apart by their angle from it.
            let foot = nearest_on_border(rect, pos);
            let turn =
                (foot.x - centre.x).signum() * (pos.y - foot.y) - (foot.y - centre.y).signum() * (pos.x - foot.x);
            *entry = (rect.border_steps(foot) * 64 + turn.clamp(-31, 31), robot, pos);
        }
        keyed[..self.order.len()].sort_unstable_by_key(|&(key, robot, _)| (key, robot));
        for (entry, &(_, robot, pos)) in self.order.iter_mut().zip(&keyed) {
            *entry = (robot, pos);
        }
    }

    fn bisect(&mut self, mut min: i32, max: i32, fits: impl Fn(&mut Self, i32) -> bool) -> Option<Schedule> {
        if min > max || !fits(self, max) {
            return None;
        }
        let mut rounds = self.keep_trial();
        while min < rounds {
            // Most schedules that are worth having come close to the lower bound.
            let guess = min + (rounds - min) / 3;
            if fits(self, guess) {
                rounds = self.keep_trial();
            } else {
                min = guess + 1;
            }
        }

        let mut schedule = Schedule { rounds, start: self.gaps[self.best[0].from].pos, ..Schedule::default() };
        for (leg, stretch) in schedule.legs.iter_mut().zip(&self.best) {
            let (first, last) = (self.gaps[stretch.from].pos, self.gaps[stretch.to - 1].pos);
            let (target, end) = if stretch.is_clockwise { (first, last) } else { (last, first) };
            *leg = Leg { robot: stretch.robot, target, end, rounds: stretch.rounds };
            schedule.crew = schedule.crew.with(stretch.robot);
        }
        schedule.count = self.best.len();
        Some(schedule)
    }

    /// Returns the rounds that it takes.
    fn keep_trial(&mut self) -> i32 {
        std::mem::swap(&mut self.best, &mut self.trial);
        self.best.iter().map(|stretch| stretch.rounds).max().unwrap_or(0)
    }

    /// Tries laps, the first of them from as far on as the first robot can go from its nearest gap.
    fn find_lap(&mut self, nearest: usize, rounds: i32) -> bool {
        let count = self.gaps.len() / 2;
        let first_robot = self.order[0].1;
        let reach = self.gaps[nearest].walk + rounds - first_robot.distance(self.gaps[nearest].pos);
        let within_reach = self.gaps[nearest + 1..nearest + count].partition_point(|gap| gap.walk <= reach);

        let mut start = (nearest + within_reach) % count;
        for _ in 0..MAX_LAPS {
            let unpainted = self.lap(start, rounds);
            if unpainted == 0 {
                return true;
            }
            start = (start + count - unpainted) % count;
            if unpainted == count || first_robot.distance(self.gaps[start].pos) > rounds {
                break;
            }
        }
        false
    }

    /// Shares out the gaps from `start` on, and returns how many are left.
    fn lap(&mut self, start: usize, rounds: i32) -> usize {
        let end = start + self.gaps.len() / 2;
        let mut next = start;
        self.trial.clear();
        for &(robot, pos) in &self.order {
            let gaps = &self.gaps[next..end];
            let stretch = if self.has_wet_gaps {
                longest_stretch(pos, gaps, rounds)
            } else {
                longest_dry_stretch(pos, gaps, rounds)
            };
            if let Some((count, rounds, is_clockwise)) = stretch {
                self.trial.push(Stretch { robot, from: next, to: next + count, rounds, is_clockwise });
                next += count;
            }
        }
        end - next
    }
}

/// How many of the first gaps a robot can paint in time, the rounds that it needs, and whether it goes clockwise.
#[inline]
fn longest_stretch(robot: Pos, gaps: &[Gap], max_rounds: i32) -> Option<(usize, i32, bool)> {
    let first = gaps.first()?;
    let mut longest = None;
    // Clockwise, the rounds on top of the walk along the gaps. The other way, the rounds that wet paint forces.
    let mut clockwise_delay = robot.distance(first.pos);
    let mut drying_rounds = i32::MIN;
    for (index, gap) in gaps.iter().enumerate() {
        let span = gap.walk - first.walk;
        clockwise_delay = clockwise_delay.max(gap.dry_in - span);
        drying_rounds = drying_rounds.max(gap.dry_in + span);
        let clockwise = clockwise_delay + span;
        let anticlockwise = drying_rounds.max(robot.distance(gap.pos) + span);
        if clockwise.min(anticlockwise) > max_rounds {
            break;
        }
        longest = Some((index + 1, clockwise.min(anticlockwise), clockwise <= anticlockwise));
    }
    longest
}

/// The same as [`longest_stretch`] if no gap is wet, but without a look at every gap.
#[inline]
fn longest_dry_stretch(robot: Pos, gaps: &[Gap], max_rounds: i32) -> Option<(usize, i32, bool)> {
    let first = gaps.first()?;
    let walk_to = |gap: &Gap| robot.distance(gap.pos).max(1);
    let clockwise = |gap: &Gap| walk_to(first) + gap.walk - first.walk;
    let anticlockwise = |gap: &Gap| walk_to(gap) + gap.walk - first.walk;

    // Neither time ever falls as the stretch grows, and a gap takes at least a round.
    let gaps = &gaps[..gaps.len().min(max_rounds as usize)];
    let mut count = gaps.partition_point(|gap| clockwise(gap) <= max_rounds);
    count += gaps[count..].iter().take_while(|gap| anticlockwise(gap) <= max_rounds).count();
    let last = &gaps[count.checked_sub(1)?];
    Some((count, clockwise(last).min(anticlockwise(last)), clockwise(last) <= anticlockwise(last)))
}
