//! The one way to score when every robot is followed. A follower is a round behind, so the cell that a robot has just
//! stepped on is ours: robots wait beside the gaps of a border, and all step on to them at once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::guard::Guard;
use super::judgement::Situation;
use super::shapes::{distance_to_border, sprout, vary};
use crate::prelude::*;

const SITES_TRIED: usize = 12;
/// The most cells that the search for a safe way looks at.
const MOST_VISITS: usize = 1_500;

pub struct Ambush {
    pub rect: Rect,
    posts: Vec<Post>,
    deadline: u32,
}

struct Post {
    robot: usize,
    gap: Pos,
    /// Off the border, so that the follower is too.
    wait_at: Pos,
    /// Last first.
    way: Vec<Pos>,
}

impl Ambush {
    /// Lays an ambush if one is called for, and gives its robots their goals.
    pub fn direct(
        slot: &mut Option<Self>,
        situation: &Situation,
        dice: &mut Dice,
        goals: &mut [Option<Pos>],
        guard: &mut Guard,
    ) {
        let Situation { board, seat, team, round, .. } = *situation;
        slot.take_if(|ambush| {
            let open = ambush.posts.iter().filter(|post| !board.is_painted_by(post.gap, seat)).count() as i32;
            round > ambush.deadline
                || board.gain(ambush.rect) == 0
                || open < board.count_gaps(ambush.rect, seat)
                || situation.lead > 0
        });
        let idle = Vec::from_iter((0..team.len()).filter(|&robot| {
            situation.follower_of(robot).is_some_and(|foe| goals[robot].is_none() || foe.is_locked_on())
        }));
        if slot.is_none() && situation.is_duel() && situation.lead <= 0 && !idle.is_empty() {
            *slot = Self::lay(situation, dice, idle);
        }
        let Some(ambush) = slot else { return };
        guard.doomed.extend((0..ambush.rect.perimeter()).map(|steps| ambush.rect.border_cell(steps)));
        guard.spoken_for = Some(ambush.rect.inside());
        let all_ready = ambush.posts.iter().all(|post| team[post.robot] == post.wait_at);
        // One gap is never walked on, or the followers would close the border first.
        let (rect, untouched, rival) = (ambush.rect, ambush.posts[0].gap, 1 - seat);
        for post in &mut ambush.posts {
            let pos = team[post.robot];
            post.way.pop_if(|next| *next == pos);
            let is_barred = |cell: Pos| {
                cell == untouched
                    || (rect.borders(cell) && board.is_painted_by(cell, seat))
                    || guard.gives_away(rival, cell)
            };
            if pos != post.wait_at && post.way.last().is_none_or(|&next| next.distance(pos) != 1 || is_barred(next)) {
                let is_spent = |cell: Pos| {
                    !board.is_free(cell) || board.is_painted_by(cell, rival) || guard.doomed.contains(&cell)
                };
                post.way = find_way(board.bounds(), [pos, post.wait_at], is_barred, is_spent);
                ambush.deadline = if post.way.is_empty() { 0 } else { ambush.deadline };
                guard.doomed.extend(&post.way);
            }
            goals[post.robot] = Some(if all_ready { post.gap } else { post.way.last().copied().unwrap_or(pos) });
        }
        ambush.deadline = if all_ready { 0 } else { ambush.deadline };
    }

    fn lay(situation: &Situation, dice: &mut Dice, mut idle: Vec<usize>) -> Option<Self> {
        let Situation { board, seat, team, .. } = *situation;
        let (places, guard) = (Vec::from_iter(idle.iter().map(|&robot| team[robot])), Guard::new(situation));
        let walk = |rect: Rect| places.iter().map(|&pos| distance_to_border(rect, pos)).max().unwrap_or(0);
        let merit = |rect: Rect| {
            ((idle.len() as i32 - board.count_gaps(rect, seat)).min(0), 1_000 * board.gain(rect) / (20 + walk(rect)))
        };
        let site = |_| {
            let near = dice.pick(&places);
            let first = sprout(board, dice, near, 12)?;
            let climb = |best: Rect, _| {
                vary(board, dice, best, seat, &places).filter(|&other| merit(other) > merit(best)).unwrap_or(best)
            };
            Some((0..8).fold(first, climb))
        };
        // Enemy paint next to the border would soon join up with the followers'.
        let is_clear = |rect: Rect| {
            let around =
                Rect { left: rect.left - 1, top: rect.top - 1, right: rect.right + 1, bottom: rect.bottom + 1 };
            rect.area() > 9
                || around.cells().all(|pos| {
                    board.is_free(pos) && !board.is_painted_by(pos, 1 - seat) && !guard.doomed.contains(&pos)
                })
        };
        // The followers paint the gaps as soon as the robots leave them.
        let is_safe = |rect: Rect| {
            let mut guard = Guard::new(situation);
            guard.spoken_for = Some(rect.inside());
            let mut gaps = (0..rect.perimeter())
                .map(|steps| rect.border_cell(steps))
                .filter(|&gap| !board.is_painted_by(gap, seat));
            gaps.all(|gap| {
                let is_harmless = !guard.gives_away(1 - seat, gap);
                guard.doomed.push(gap);
                is_harmless
            })
        };
        let rect = (0..SITES_TRIED)
            .filter_map(site)
            .filter(|&rect| merit(rect).0 == 0 && merit(rect).1 > 0 && is_clear(rect) && is_safe(rect))
            .max_by_key(|&rect| merit(rect))?;
        let mut gaps = Vec::from_iter(
            (0..rect.perimeter()).map(|steps| rect.border_cell(steps)).filter(|&gap| !board.is_painted_by(gap, seat)),
        );
        gaps.sort_by_key(|&gap| (rect.corners().contains(&gap), Reverse(gap.distance(places[0]))));
        let deadline = situation.round + (3 * walk(rect) + rect.perimeter() + 10) as u32;
        let is_small = rect.area() == 9;
        let post = |gap: Pos| {
            let nearest = (0..idle.len()).min_by_key(|&index| team[idle[index]].distance(gap))?;
            let (robot, beside) = (idle.swap_remove(nearest), Move::STEPS.map(|step| gap.after(step)));
            let open = beside.into_iter().filter(|&cell| board.bounds().contains(cell) && !rect.borders(cell));
            let wait_at = open.min_by_key(|&cell| (is_small && !rect.contains(cell), cell.distance(team[robot])))?;
            Some(Post { robot, gap, wait_at, way: Vec::new() })
        };
        Some(Self { rect, posts: gaps.into_iter().map(post).collect::<Option<_>>()?, deadline })
    }
}

/// A* that keeps to cells which are `is_spent` already, so that followers get little new paint. Last first, or empty.
fn find_way(
    bounds: Rect,
    [from, to]: [Pos; 2],
    is_barred: impl Fn(Pos) -> bool,
    is_spent: impl Fn(Pos) -> bool,
) -> Vec<Pos> {
    let (mut came_from, mut open) = (BTreeMap::new(), BinaryHeap::from([(Reverse(0), 0, from, from)]));
    while let Some((_, cost, pos, before)) = open.pop().filter(|_| came_from.len() < MOST_VISITS) {
        if came_from.contains_key(&pos) {
            continue;
        }
        came_from.insert(pos, before);
        if pos == to {
            return std::iter::successors(Some(to), |pos| came_from.get(pos).copied())
                .take_while(|&pos| pos != from)
                .collect();
        }
        for next in Move::STEPS.map(|step| pos.after(step)) {
            if bounds.contains(next) && !came_from.contains_key(&next) && !is_barred(next) {
                let cost = cost + if is_spent(next) { 1 } else { 3 };
                open.push((Reverse(cost + 3 * next.distance(to)), cost, next, pos));
            }
        }
    }
    Vec::new()
}
