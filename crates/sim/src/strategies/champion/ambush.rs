//! The one way to score when every robot is followed. A follower is a round behind, so the cell that a robot has just
//! stepped on is ours: robots wait beside the gaps of a border, and all step on to them at once.
//!
//! It is used only in a duel.

use std::cmp::Reverse;

use super::guard::Guard;
use super::path::find_path;
use super::shapes::{border_cells, distance_to_border, grown, random_rect_near, vary};
use super::situation::Situation;
use crate::prelude::*;

const SITES_TRIED: usize = 12;
const SITE_REACH: i32 = 12;
const VARIATIONS: usize = 8;
/// The area of a 3 × 3 rectangle.
const MIN_AREA: i32 = 9;

pub struct Ambush {
    pub rect: Rect,
    posts: Vec<Post>,
    deadline: u32,
    /// Whether the robots have sprung it, or one has found no way to its post.
    ended: bool,
}

/// One robot's part in an ambush.
struct Post {
    robot: usize,
    gap: Pos,
    /// Off the border, so that the follower is too.
    wait_at: Pos,
    /// Last first.
    path: Vec<Pos>,
}

/// How good a rectangle is for an ambush. The fields are in the order in which they are compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// The gaps for which there is no robot.
    unmanned_gaps: Reverse<i32>,
    /// Thousandths of a cell for each round.
    rate: i32,
}

impl Ambush {
    /// A new ambush, if one is called for and there is a place for it.
    pub fn lay(situation: &Situation, dice: &mut Dice, goals: &[Option<Pos>]) -> Option<Self> {
        if !situation.is_duel() || situation.lead > 0 {
            return None;
        }
        let is_available =
            |robot: usize| situation.follower_of(robot).is_some_and(|foe| goals[robot].is_none() || foe.is_locked_on());
        let crew: Vec<usize> = (0..situation.team.len()).filter(|&robot| is_available(robot)).collect();
        if crew.is_empty() {
            return None;
        }

        let places = situation.places(&crew);
        let rect = choose_site(situation, dice, &places)?;
        let posts = assign_posts(situation, rect, crew)?;
        let rounds = 3 * longest_walk(rect, &places) + rect.perimeter() + 10;
        Some(Self { rect, posts, deadline: situation.round + rounds as u32, ended: false })
    }

    pub fn is_over(&self, situation: &Situation) -> bool {
        let Situation { board, seat, round, lead, .. } = *situation;
        if self.ended || round > self.deadline || lead > 0 || board.gain(self.rect) == 0 {
            return true;
        }
        let manned_gaps = self.posts.iter().filter(|post| !board.is_painted_by(post.gap, seat)).count() as i32;
        manned_gaps < board.count_gaps(self.rect, seat)
    }

    /// Sends each robot to its post, or on to its gap once all are there.
    pub fn set_goals(&mut self, situation: &Situation, goals: &mut [Option<Pos>], guard: &mut Guard) {
        let Situation { board, seat, team, .. } = *situation;
        let rival = 1 - seat;
        let rect = self.rect;
        guard.soon_theirs.extend(border_cells(rect));
        guard.soon_ours = Some(rect.inside());

        let all_ready = self.posts.iter().all(|post| team[post.robot] == post.wait_at);
        // One gap is never walked on, or the followers would close the border first.
        let untouched_gap = self.posts[0].gap;

        for post in &mut self.posts {
            let pos = team[post.robot];
            post.path.pop_if(|next| *next == pos);

            let is_barred = |cell: Pos| {
                let is_our_border = rect.borders(cell) && board.is_painted_by(cell, seat);
                cell == untouched_gap || is_our_border || guard.gives_away(rival, cell)
            };
            let can_go_on = |next: &Pos| next.distance(pos) == 1 && !is_barred(*next);
            if pos != post.wait_at && !post.path.last().is_some_and(can_go_on) {
                post.path = find_path(board.bounds(), pos, post.wait_at, is_barred, |cell| guard.is_lost(rival, cell));
                self.ended |= post.path.is_empty();
                guard.soon_theirs.extend(&post.path);
            }

            let next = post.path.last().copied().unwrap_or(pos);
            goals[post.robot] = Some(if all_ready { post.gap } else { next });
        }
        self.ended |= all_ready;
    }
}

/// The best of a few random rectangles, each improved by hill climbing, that robots at these places can safely close.
fn choose_site(situation: &Situation, dice: &mut Dice, places: &[Pos]) -> Option<Rect> {
    let Situation { board, seat, .. } = *situation;
    let guard = Guard::new(situation);
    let merit = |rect: Rect| Merit {
        unmanned_gaps: Reverse((board.count_gaps(rect, seat) - places.len() as i32).max(0)),
        rate: 1_000 * board.gain(rect) / (20 + longest_walk(rect, places)),
    };

    let mut sites = Vec::new();
    for _ in 0..SITES_TRIED {
        let near = dice.pick(places);
        let Some(mut site) = random_rect_near(board, dice, near, SITE_REACH) else { continue };
        for _ in 0..VARIATIONS {
            if let Some(other) = vary(board, dice, site, seat, places)
                && merit(other) > merit(site)
            {
                site = other;
            }
        }

        let Merit { unmanned_gaps, rate } = merit(site);
        if unmanned_gaps == Reverse(0) && rate > 0 && has_room(&guard, site, 1 - seat) && is_safe(situation, site) {
            sites.push(site);
        }
    }
    sites.into_iter().max_by_key(|&site| merit(site))
}

fn longest_walk(rect: Rect, places: &[Pos]) -> i32 {
    places.iter().map(|&pos| distance_to_border(rect, pos)).max().unwrap_or(0)
}

fn gaps(situation: &Situation, rect: Rect) -> impl Iterator<Item = Pos> {
    border_cells(rect).filter(|&cell| !situation.board.is_painted_by(cell, situation.seat))
}

/// The smallest rectangle needs clear ground round it, since enemy paint there would soon join up with the followers'.
fn has_room(guard: &Guard, rect: Rect, rival: Seat) -> bool {
    rect.area() > MIN_AREA || grown(rect, 1).cells().all(|pos| !guard.is_lost(rival, pos))
}

/// Whether the followers score nothing by painting the gaps, which they do as soon as the robots leave them.
fn is_safe(situation: &Situation, rect: Rect) -> bool {
    let rival = 1 - situation.seat;
    let mut guard = Guard::new(situation);
    guard.soon_ours = Some(rect.inside());
    for gap in gaps(situation, rect) {
        if guard.gives_away(rival, gap) {
            return false;
        }
        guard.soon_theirs.push(gap);
    }
    true
}

/// Gives each gap the nearest robot that is left, and a cell beside it to wait on.
fn assign_posts(situation: &Situation, rect: Rect, mut crew: Vec<usize>) -> Option<Vec<Post>> {
    let Situation { board, team, .. } = *situation;
    // The first is the gap that nobody may walk on, so it should be out of the way.
    let mut gaps: Vec<Pos> = gaps(situation, rect).collect();
    gaps.sort_by_key(|&gap| (rect.corners().contains(&gap), Reverse(gap.distance(team[crew[0]]))));
    let prefers_inside = rect.area() == MIN_AREA;

    let mut posts = Vec::new();
    for gap in gaps {
        let nearest = (0..crew.len()).min_by_key(|&index| team[crew[index]].distance(gap))?;
        let robot = crew.swap_remove(nearest);

        let beside = Move::STEPS.into_iter().map(|step| gap.after(step));
        let off_border = beside.filter(|&cell| board.bounds().contains(cell) && !rect.borders(cell));
        let wait_at =
            off_border.min_by_key(|&cell| (prefers_inside && !rect.contains(cell), cell.distance(team[robot])))?;
        posts.push(Post { robot, gap, wait_at, path: Vec::new() });
    }
    Some(posts)
}
