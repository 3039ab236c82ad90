//! Which robots close or cut which rectangles. Local search raises the sum of the jobs' rates, round after round.

use super::forecast::Threat;
use super::judgement::Situation;
use super::routes::{Router, least_rounds, length};
use super::shapes::{clash, distance_to_border, hull, nearest_on_border, sprout, vary};
use crate::prelude::*;

pub const LARGEST_CREW: usize = 16;
const VARIATIONS: usize = 8;

pub struct Job {
    pub rect: Rect,
    /// The rival's rectangle, if the job is to cut it.
    pub threat: Option<Threat>,
    crew: Vec<usize>,
    /// For each of the crew: its gaps, last first.
    routes: Vec<Vec<Pos>>,
    rate: f32,
}

#[derive(Default)]
pub struct Plan {
    jobs: Vec<Job>,
    router: Router,
}

fn places(situation: &Situation, crew: &[usize]) -> Vec<Pos> {
    crew.iter().map(|&robot| situation.team[robot]).collect()
}

/// A rate that the real one is unlikely to beat.
fn hope(situation: &Situation, rect: Rect, crew: &[usize], places: &[Pos]) -> f32 {
    situation.building_rate(
        rect,
        situation.board.gain(rect),
        least_rounds(situation.board, situation.seat, rect, places),
        crew,
    )
}

impl Plan {
    pub fn begin(&mut self, rect: Rect, crew: Vec<usize>) {
        self.jobs.push(Job { rect, threat: None, crew, routes: Vec::new(), rate: 0.0 });
    }

    pub fn job_of(&self, robot: usize) -> Option<&Job> {
        self.jobs.iter().find(|job| job.crew.contains(&robot))
    }

    pub fn update(&mut self, situation: &Situation, threats: &[Threat], dice: &mut Dice) {
        // Cuts are chosen afresh, since the forecast changes.
        let building = std::mem::take(&mut self.jobs).into_iter().filter(|job| job.threat.is_none());
        self.jobs = building.filter_map(|job| self.review(situation, job)).collect();
        threats.iter().for_each(|threat| self.try_cutting(situation, threat));
        for _ in 0..situation.tries(1.0) {
            if let Some((rect, crew)) = self.idea(situation, dice) {
                self.try_building(situation, dice, rect, &crew);
            }
        }
    }

    /// The cell that each robot heads for.
    pub fn goals(&self, situation: &Situation) -> Vec<Option<Pos>> {
        let mut goals = vec![None; situation.team.len()];
        for job in &self.jobs {
            for (member, &robot) in job.crew.iter().enumerate() {
                goals[robot] = job
                    .threat
                    .map_or_else(|| job.routes[member].last().copied(), |threat| Some(cut(situation, &threat, robot)));
            }
        }
        goals
    }

    /// Keeps a job's routes unless they have a new gap or there are quicker ones.
    fn review(&mut self, situation: &Situation, mut job: Job) -> Option<Job> {
        let Situation { board, seat, team, .. } = *situation;
        job.routes.iter_mut().for_each(|route| route.retain(|&gap| !board.is_painted_by(gap, seat)));
        let is_whole = job.routes.iter().map(Vec::len).sum::<usize>() as i32 == board.count_gaps(job.rect, seat);
        let rounds = job.crew.iter().zip(&job.routes).map(|(&robot, route)| length(team[robot], route)).max();
        job.rate = rounds
            .filter(|_| is_whole)
            .map_or(0.0, |rounds| situation.building_rate(job.rect, board.gain(job.rect), rounds, &job.crew));
        self.build(situation, job.rect, &job.crew, job.rate.max(0.0)).or((job.rate > 0.0).then_some(job))
    }

    /// The job of closing a rectangle, if its rate beats `needed`. Robots that it has no use for are left out.
    fn build(&mut self, situation: &Situation, rect: Rect, crew: &[usize], needed: f32) -> Option<Job> {
        let (gain, places) = (Some(situation.board.gain(rect)).filter(|&gain| gain > 0)?, places(situation, crew));
        let limit = ((gain as f32 + situation.style.first_blood) / needed.max(0.001))
            .min((2 * rect.perimeter() + situation.board.bounds().perimeter()) as f32);
        let rounds = self.router.rounds(situation.board, situation.seat, rect, &places, limit as i32)?;
        let rate = Some(situation.building_rate(rect, gain, rounds, crew)).filter(|&rate| rate > needed)?;
        let (crew, routes) = crew.iter().zip(self.router.routes()).filter(|(_, route)| !route.is_empty()).unzip();
        Some(Job { rect, threat: None, crew, routes, rate })
    }

    /// A rectangle and a crew to start from: a job as it is, a job with another robot, or something new.
    fn idea(&self, situation: &Situation, dice: &mut Dice) -> Option<(Rect, Vec<usize>)> {
        let team = situation.team;
        let mut any_robot = || dice.range(0..=team.len() as i32 - 1) as usize;
        let (first, second) = (any_robot(), any_robot());
        let robot = if self.job_of(first).is_none() { first } else { second };
        if let Some(job) = self.job_of(first).filter(|job| job.threat.is_none() && dice.chance(0.6)) {
            let mut crew = job.crew.clone();
            let others = (0..team.len()).filter(|other| !job.crew.contains(other));
            let helper =
                others.min_by_key(|&other| (distance_to_border(job.rect, team[other]) + 2) * dice.range(1..=4));
            crew.extend(helper.filter(|_| job.crew.len() < LARGEST_CREW && dice.chance(0.5)));
            return Some((job.rect, crew));
        }
        let mut crew: Vec<usize> = (0..team.len()).collect();
        crew.sort_by_key(|&other| (team[other].distance(team[robot]), other != robot));
        crew.truncate(dice.pick(&[1, 1, 2, 2, 3, 4, 6, 8, LARGEST_CREW]));
        let around = Some(hull(crew.iter().map(|&robot| team[robot])))
            .filter(|&rect| dice.chance(0.5) && situation.board.gain(rect) > 0);
        let reach = dice.pick(&[0, 2, 2, 6, 15, situation.board.bounds().perimeter()]);
        Some((around.or_else(|| sprout(situation.board, dice, team[robot], reach))?, crew))
    }

    fn try_building(&mut self, situation: &Situation, dice: &mut Dice, rect: Rect, crew: &[usize]) {
        let places = places(situation, crew);
        let stakes =
            Vec::from_iter(self.jobs.iter().map(|job| (job, job.rate * share_lost(job, None, crew), job.crew == crew)));
        let cost = |rect: Rect| {
            stakes
                .iter()
                .map(|&(job, least, _)| if job.threat.is_none() && clash(rect, job.rect) { job.rate } else { least })
                .sum::<f32>()
        };
        let is_planned = |rect: Rect| stakes.iter().any(|&(job, _, has_this_crew)| has_this_crew && job.rect == rect);
        let promise =
            |rect: Rect| if is_planned(rect) { f32::MIN } else { hope(situation, rect, crew, &places) - cost(rect) };
        let mut best = (promise(rect), rect);
        for _ in 0..dice.range(1..=2 * VARIATIONS as i32) {
            let other =
                vary(situation.board, dice, best.1, situation.seat, &places).map(|other| (promise(other), other));
            best = other.filter(|other| other.0 > best.0).unwrap_or(best);
        }
        let needed = 0.7 * cost(best.1);
        if let Some(job) = (best.0 > 0.0).then(|| self.build(situation, best.1, crew, needed)).flatten() {
            self.admit(situation, job);
        }
    }

    fn try_cutting(&mut self, situation: &Situation, threat: &Threat) {
        if self.jobs.iter().any(|job| job.threat.is_some() && job.rect == threat.rect) {
            return;
        }
        let cost = |robot: usize| self.job_of(robot).map_or(0.0, |job| job.rate / job.crew.len() as f32);
        let mut cutters = Vec::from_iter(
            (0..situation.team.len()).filter(|&robot| situation.cutting_rate(threat, robot) > cost(robot) / 2.0),
        );
        let profit = |robot: usize| situation.cutting_rate(threat, robot) - cost(robot);
        cutters.sort_by(|&a, &b| profit(b).total_cmp(&profit(a)));
        for robot in cutters.into_iter().take(3) {
            let job = Job {
                rect: threat.rect,
                threat: Some(*threat),
                crew: vec![robot],
                routes: Vec::new(),
                rate: situation.cutting_rate(threat, robot),
            };
            if self.admit(situation, job) {
                break;
            }
        }
    }

    /// Takes a job if it gains more than the jobs that it spoils or takes robots from lose. Returns whether it did.
    fn admit(&mut self, situation: &Situation, job: Job) -> bool {
        let (closed, mut loss, mut remains) = (job.threat.is_none().then_some(job.rect), 0.0, Vec::new());
        for index in 0..self.jobs.len() {
            let (old, share) = (&self.jobs[index], share_lost(&self.jobs[index], closed, &job.crew));
            if share > 0.0 {
                let (rect, rate, rest) = (
                    old.rect,
                    old.rate,
                    Vec::from_iter(old.crew.iter().copied().filter(|robot| !job.crew.contains(robot))),
                );
                let remain = (share < 1.0).then(|| self.build(situation, rect, &rest, 0.0)).flatten();
                loss += rate - remain.as_ref().map_or(0.0, |job| job.rate);
                remains.extend(remain);
            }
        }
        let is_better = job.rate > loss * (1.0 + situation.style.loyalty);
        if is_better {
            self.jobs.retain(|old| share_lost(old, closed, &job.crew) == 0.0);
            self.jobs.extend(remains.into_iter().chain([job]));
        }
        is_better
    }
}

/// How much of a job is lost if this crew leaves to close this rectangle.
fn share_lost(job: &Job, closed: Option<Rect>, crew: &[usize]) -> f32 {
    if job.threat.is_none() && closed.is_some_and(|rect| clash(rect, job.rect)) {
        return 1.0;
    }
    job.crew.iter().filter(|robot| crew.contains(robot)).count() as f32 / job.crew.len() as f32
}

/// A cutter goes to the border and rubs it out. A follower would paint it in again, so then it only stands in the way.
fn cut(situation: &Situation, threat: &Threat, robot: usize) -> Pos {
    let (pos, rect) = (situation.team[robot], threat.rect);
    let paint = threat.weak_point(situation.board, pos).filter(|cell| cell.distance(pos) <= threat.rounds);
    paint.filter(|_| situation.follower_of(robot).is_none()).unwrap_or(nearest_on_border(rect, pos))
}
