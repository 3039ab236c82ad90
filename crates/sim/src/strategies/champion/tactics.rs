//! The jobs that lack only a few strokes. The random search would miss some of them, so they are all listed.

use super::border::distance_to_border;
use super::crew::{Crew, MAX_CREW};
use super::job::{Appraiser, Job, Outlook};
use super::shapes::bounding_box;
use crate::strategies::near_misses::{MAX_STROKES, NearMisses};

/// How far from a robot a gap may be, before a style's `far_sight` is added.
const REACH: i32 = 3;
const MAX_JOBS: usize = 100;

/// Visits the largest such jobs in which the nearest opponent has at most this slack.
pub fn for_quick_jobs(
    outlook: &Outlook,
    near_misses: &mut NearMisses,
    appraiser: &mut Appraiser,
    max_slack: i32,
    mut visit: impl FnMut(Job, &Appraiser),
) {
    let Outlook { ground, seat, robots, opponents, .. } = *outlook;
    let rects = near_misses.find(ground.board, seat, robots, REACH + outlook.style.far_sight as i32);
    rects.sort_by_key(|rect| -rect.inside().area());

    let mut jobs = 0;
    for &mut rect in rects {
        let head_start = opponents.iter().map(|opponent| distance_to_border(rect, opponent.pos)).min();
        let max_rounds = head_start.unwrap_or(MAX_STROKES) + max_slack + ground.wet;
        let max_rounds = max_rounds.min(MAX_STROKES).min(outlook.rounds_left);
        let is_in_reach = |&robot: &usize| distance_to_border(rect, robots[robot]) <= max_rounds;
        let crew: Crew = (0..robots.len()).filter(is_in_reach).collect();
        if let Some(job) = appraiser.appraise_within(outlook, rect, crew, max_rounds) {
            visit(job, appraiser);
            jobs += 1;
        }
        if jobs == MAX_JOBS {
            break;
        }
    }
}

/// The most valuable jobs, no two of them with the same crew.
pub fn best_jobs(jobs: impl Iterator<Item = Job>, count: usize) -> Vec<Job> {
    let mut best: Vec<Job> = Vec::new();
    for job in jobs {
        match best.iter_mut().find(|other| other.crew() == job.crew()) {
            Some(other) if job.value > other.value => *other = job,
            Some(_) => {}
            None => best.push(job),
        }
    }
    best.sort_by(|a, b| b.value.total_cmp(&a.value));
    best.truncate(count);
    best
}

/// The box round a whole team. A team that stands on four sides of a large rectangle is seldom found by chance.
pub fn whole_team_job(outlook: &Outlook, appraiser: &mut Appraiser) -> Option<Job> {
    let robots = &outlook.robots[..outlook.robots.len().min(MAX_CREW)];
    appraiser.appraise(outlook, bounding_box(robots.iter().copied())?, (0..robots.len()).collect(), 0.0)
}
