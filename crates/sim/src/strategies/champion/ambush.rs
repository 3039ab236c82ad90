//! The one way to score in a duel when every robot is followed. A follower is a round behind, so the cell that a robot
//! has just stepped on is ours. Robots wait two steps from the gaps of a border, and all take those steps at once:
//! by the time that the rectangle is one round from closing, no follower is near enough to block it.

use super::border::{Side, distance_to_border, for_border};
use super::gifts::Gifts;
use super::matching::best_matching;
use super::path::find_path;
use super::shapes;
use super::situation::Situation;
use crate::prelude::*;

const SITES_TRIED: usize = 12;
const SITE_REACH: i32 = 12;
/// The rounds that an ambush takes apart from the walk to it.
const OVERHEAD: i32 = 20;
/// It is given up after so many rounds in which its robots come no nearer to their posts.
const PATIENCE: i32 = 8;

pub struct Ambush {
    pub rect: Rect,
    posts: Vec<Post>,
    /// How many of the last two steps have been taken.
    steps_taken: usize,
    rounds_left: i32,
    /// The shortest that the robots' walks to their posts have been together, and the rounds since then.
    shortest_walk: usize,
    rounds_stuck: i32,
}

/// One robot's part in an ambush.
struct Post {
    robot: usize,
    /// Where it waits, the cell beside its gap, and the gap.
    run_up: [Pos; 3],
    /// To where it waits, last first.
    path: Vec<Pos>,
}

impl Ambush {
    /// The best of a few random sites, if these robots can safely close any.
    pub fn lay(situation: &Situation, dice: &mut Dice, crew: &[usize]) -> Option<Self> {
        let board = situation.ground.board;
        let mut sites = Vec::new();
        for _ in 0..SITES_TRIED {
            let near = situation.team[dice.pick(crew)];
            let site = random_site(situation, dice, near, crew.len() as i32);
            sites.extend(
                site.filter(|&rect| {
                    board.gain(rect) > 0 && board.count_gaps(rect, situation.seat) <= crew.len() as i32
                }),
            );
        }

        let longest_walk =
            |rect: Rect| crew.iter().map(|&robot| distance_to_border(rect, situation.team[robot])).max().unwrap_or(0);
        sites.sort_by_cached_key(|&rect| {
            -1_000 * i64::from(board.gain(rect)) / i64::from(OVERHEAD + longest_walk(rect))
        });
        sites.into_iter().find_map(|rect| {
            let posts = assign_posts(situation, crew, find_run_ups(situation, rect)?);
            Some(Self {
                rect,
                posts,
                steps_taken: 0,
                shortest_walk: usize::MAX,
                rounds_stuck: 0,
                rounds_left: 2 * longest_walk(rect) + rect.perimeter() + OVERHEAD,
            })
        })
    }

    pub fn is_over(&self, situation: &Situation) -> bool {
        let board = situation.ground.board;
        if self.steps_taken == 2 || self.rounds_left <= 0 || self.rounds_stuck > PATIENCE || board.gain(self.rect) == 0
        {
            return true;
        }
        let manned_gaps = self.posts.iter().filter(|post| !board.is_painted_by(post.run_up[2], situation.seat)).count();
        (manned_gaps as i32) < board.count_gaps(self.rect, situation.seat)
    }

    /// Each of its robots with the next cell for it.
    pub fn advance(&mut self, situation: &Situation) -> Vec<(usize, Pos)> {
        let Situation { ground, seat, team, .. } = *situation;
        let rect = self.rect;
        self.rounds_left -= 1;

        let all_wait = self.posts.iter().all(|post| team[post.robot] == post.run_up[0]);
        let is_clear = situation.foes.iter().all(|foe| distance_to_border(rect, foe.pos) >= 2);
        if self.steps_taken > 0 || (all_wait && is_clear) {
            self.steps_taken += 1;
            return self.posts.iter().map(|post| (post.robot, post.run_up[self.steps_taken])).collect();
        }

        let mut gifts = gifts_at(situation, rect);
        gifts.soon_theirs.extend(self.posts.iter().flat_map(|post| post.run_up));
        // One gap is never walked on, or the followers would close the border first.
        let untouched_gap = self.posts[0].run_up[2];

        let mut goals = Vec::new();
        for post in &mut self.posts {
            let pos = team[post.robot];
            post.path.pop_if(|next| *next == pos);

            let is_barred = |cell: Pos| {
                let is_our_border = rect.borders(cell) && ground.board.is_painted_by(cell, seat);
                cell == untouched_gap || is_our_border || gifts.gives_away(cell)
            };
            let can_go_on = |next: &Pos| next.distance(pos) == 1 && !is_barred(*next);
            if pos != post.run_up[0] && !post.path.last().is_some_and(can_go_on) {
                post.path =
                    find_path(ground.board.bounds(), pos, post.run_up[0], is_barred, |cell| gifts.is_lost(cell));
                if post.path.is_empty() {
                    self.rounds_left = 0;
                }
            }

            let next = post.path.last().copied().unwrap_or(pos);
            gifts.soon_theirs.push(next);
            goals.push((post.robot, next));
        }

        let walk = self.posts.iter().map(|post| post.path.len()).sum();
        self.rounds_stuck = if walk < self.shortest_walk { 0 } else { self.rounds_stuck + 1 };
        self.shortest_walk = self.shortest_walk.min(walk);
        goals
    }
}

/// The smallest rectangle, or one with its sides moved on to our paint.
fn random_site(situation: &Situation, dice: &mut Dice, near: Pos, max_gaps: i32) -> Option<Rect> {
    let board = situation.ground.board;
    let area = Rect::sized(Pos::new(near.x - SITE_REACH, near.y - SITE_REACH), 2 * SITE_REACH + 1, 2 * SITE_REACH + 1);
    let cells = [(); 8].map(|()| dice.cell(area.overlap(board.bounds())));
    let Some(&painted) = cells.iter().find(|&&cell| board.is_painted_by(cell, situation.seat)) else {
        return Some(Rect::sized(cells[0], 3, 3));
    };

    let perimeter = dice.range(8..=24);
    let rect = shapes::through(dice, painted, perimeter);
    let mut rect = shapes::fit(board, dice, rect)?;
    for slides_left in (0..6).rev() {
        let side = dice.pick(&Side::ALL);
        rect = shapes::slide(board, dice, situation.seat, rect, side, max_gaps + 3 * slides_left);
    }
    Some(rect)
}

fn gifts_at<'a>(situation: &Situation<'a>, rect: Rect) -> Gifts<'a> {
    Gifts { soon_ours: Some(rect.inside()), ..situation.gifts(1 - situation.seat) }
}

/// A run-up for each gap, such that the followers score nothing by painting them all.
fn find_run_ups(situation: &Situation, rect: Rect) -> Option<Vec<[Pos; 3]>> {
    let board = situation.ground.board;
    let mut gaps = Vec::new();
    for_border(rect, |pos| gaps.extend((!board.is_painted_by(pos, situation.seat)).then_some(pos)));

    let mut gifts = gifts_at(situation, rect);
    for &gap in &gaps {
        if gifts.gives_away(gap) {
            return None;
        }
        gifts.soon_theirs.push(gap);
    }

    // The first is the gap that nobody may walk on, so it should be in the middle of a side.
    gaps.sort_by_key(|gap| rect.corners().contains(gap));
    let mut run_ups = Vec::new();
    for gap in gaps {
        // Each corner tries its clockwise side first, so that no side of a small rectangle is crowded.
        let corner = rect.corners().iter().position(|&corner| corner == gap).unwrap_or(0);
        let steps = (0..4).map(|turn| Move::STEPS[(corner + turn) % 4]);
        let run_up =
            steps.map(|step| [gap.after(step).after(step), gap.after(step), gap]).find(|&[wait, beside, _]| {
                if !board.bounds().contains(wait) || distance_to_border(rect, wait) < 2 || gifts.gives_away(beside) {
                    return false;
                }
                let mut later = gifts.clone();
                later.soon_theirs.push(beside);
                !later.gives_away(wait)
            })?;
        gifts.soon_theirs.extend(run_up);
        run_ups.push(run_up);
    }
    Some(run_ups)
}

fn assign_posts(situation: &Situation, crew: &[usize], run_ups: Vec<[Pos; 3]>) -> Vec<Post> {
    let walk = |post: usize, member: usize| situation.team[crew[member]].distance(run_ups[post][0]) as f32;
    let members = best_matching(run_ups.len(), crew.len(), |post, member| -walk(post, member) * walk(post, member));
    run_ups
        .iter()
        .zip(members)
        .map(|(&run_up, member)| Post { robot: crew[member], run_up, path: Vec::new() })
        .collect()
}
