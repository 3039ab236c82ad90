//! A player's plan: jobs that share no robot and no ground, kept from round to round and improved by local search.
//!
//! Each robot has a price, which is what it is worth outside the plan. One try takes a job of the plan or a new one,
//! and climbs: it changes the rectangle and the crew for as long as that raises the value less the crew's cost. The
//! result joins the plan if it is worth more than what the other jobs lose by it. At the end of the round, the best set
//! of all the jobs that were seen takes its place, if that is better still.

use super::border::{Side, clash, distance_to_border};
use super::crew::{Crew, MAX_CREW};
use super::job::{Appraiser, Job, Outlook};
use super::selection::{Candidate, best_set};
use super::shapes;
use crate::prelude::*;

const NEW_SHAPES: usize = 9;
const CLIMBING_STEPS: usize = 22;
/// The steps that a climb has left at least, after one that helped.
const FURTHER_STEPS: usize = 24;
/// A changed job is not weighed if it would need its chance to grow by more than this factor.
const MAX_RISE_IN_CHANCE: f32 = 1.9;
const SHAPING_WORK: u64 = 6;
const SLIDING_WORK: u64 = 2;
/// The jobs outside the plan that are kept for the next round.
const MAX_SPARES: usize = 32;
/// How many jobs of one crew are remembered in a round.
const JOBS_FOR_A_CREW: usize = 3;
const MAX_SHELVED: usize = 24;

#[derive(Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    /// Rectangles that were dropped or nearly taken, to try again with other crews.
    shelved: Vec<Rect>,
    /// The best jobs of the last round that are not in the plan.
    spares: Vec<Job>,
}

/// One round's work on a plan.
pub struct Search<'a, 'd> {
    pub outlook: &'a Outlook<'a>,
    pub appraiser: &'a mut Appraiser,
    pub dice: &'a mut Dice<'d>,
    /// By robot.
    pub prices: &'a [f32],
    /// The share of its value that a job counts extra for being in the plan already.
    pub loyalty: f32,
    /// The best jobs so far for each crew.
    pub seen: Vec<Candidate>,
}

impl Plan {
    /// Brings the jobs up to date, offers the plan each of `ideas`, and then does so much [work](Appraiser::work) of its own.
    pub fn revise(&mut self, search: &mut Search, ideas: &[Job], work: f32) {
        for job in std::mem::take(&mut self.jobs) {
            match search.appraiser.reappraise(search.outlook, &job) {
                Some(job) if search.profit(&job) > 0.0 => self.jobs.push(job),
                _ => self.shelved.push(job.rect),
            }
        }

        for spare in std::mem::take(&mut self.spares) {
            if let Some(job) = search.appraiser.appraise(search.outlook, spare.rect, spare.crew(), 0.0) {
                search.remember(job);
            }
        }
        for &idea in ideas {
            search.remember(idea);
            self.offer(search, idea);
            let idea = search.climb(idea, search.prices);
            self.offer(search, idea);
        }
        let mut costs = Vec::new();
        let enough = search.appraiser.work + work as u64;
        while search.appraiser.work < enough {
            search.appraiser.work += 1;
            let improves_own = !self.jobs.is_empty() && search.dice.chance(0.45);
            let own = improves_own.then(|| search.dice.range(0..=self.jobs.len() as i32 - 1) as usize);
            self.find_costs(search, own, &mut costs);
            let start = match own {
                Some(index) => Some(self.jobs[index]),
                None if !search.seen.is_empty() && search.dice.chance(0.15) => {
                    let [first, second] = [(); 2].map(|()| search.dice.pick(&search.seen));
                    Some(if first.profit_for_a_robot() > second.profit_for_a_robot() { first.job } else { second.job })
                }
                None => search.sketch(&self.shelved, &costs),
            };
            if let Some(start) = start {
                let job = search.climb(start, &costs);
                self.offer(search, job);
            }
        }

        self.select(search);
        let surplus = self.shelved.len().saturating_sub(MAX_SHELVED);
        self.shelved.drain(..surplus);
    }

    /// Replaces the plan with the best set of all the jobs that were seen, and keeps the next best as spares.
    fn select(&mut self, search: &mut Search) {
        let planned = |&job: &Job| Candidate { job, profit: search.profit(&job) + search.loyalty * job.value };
        let mut candidates: Vec<Candidate> = self.jobs.iter().map(planned).collect();
        let profit: f32 = candidates.iter().map(|candidate| candidate.profit).sum();
        candidates.append(&mut search.seen);
        candidates.sort_by(|a, b| b.profit_for_a_robot().total_cmp(&a.profit_for_a_robot()));
        if let Some(jobs) = best_set(&candidates, search.outlook.robots.len(), profit + 1e-4) {
            self.jobs = jobs;
        }

        let is_planned = |job: &Job| self.jobs.iter().any(|own| own.rect == job.rect && own.crew() == job.crew());
        let others = candidates.iter().map(|candidate| candidate.job).filter(|job| !is_planned(job));
        self.spares = others.take(MAX_SPARES).collect();
    }

    /// Forgets the spares, whose crews are known only by their numbers.
    pub fn replace_jobs(&mut self, jobs: Vec<Job>) {
        self.jobs = jobs;
        self.spares.clear();
    }

    /// A robot costs its price, and some of what it adds to its present job. How much varies, to vary the search.
    fn find_costs(&self, search: &mut Search, except: Option<usize>, costs: &mut Vec<f32>) {
        costs.clear();
        costs.extend(search.prices);
        let share = search.dice.range(0..=10) as f32 / 10.0;
        for (index, job) in self.jobs.iter().enumerate() {
            if Some(index) != except {
                for robot in job.crew().iter() {
                    costs[robot] += share * search.profit(job) / (job.load * job.crew().len() as f32);
                }
            }
        }
    }

    /// Takes a job if the plan gains by it. Jobs that lose robots to it go on with the rest, if that still pays.
    fn offer(&mut self, search: &mut Search, new: Job) {
        let mut benefit = search.profit(&new);
        if benefit <= 0.0 {
            return;
        }

        let mut jobs = vec![new];
        for old in &self.jobs {
            let crew_left = old.crew().minus(new.crew());
            let is_replaced = clash(old.rect, new.rect);
            if crew_left == old.crew() && !is_replaced {
                jobs.push(*old);
                continue;
            }
            benefit -= search.profit(old) + search.loyalty * old.value;
            let min_value = old.load * crew_left.total(search.prices) / 2.0;
            if !is_replaced
                && let Some(rest) = search.appraiser.appraise(search.outlook, old.rect, crew_left, min_value)
                && search.profit(&rest) > 0.0
            {
                benefit += search.profit(&rest);
                jobs.push(rest);
            }
        }

        if benefit > 1e-5 {
            let dropped = self.jobs.iter().filter(|old| jobs.iter().all(|job| !clash(job.rect, old.rect)));
            self.shelved.extend(dropped.map(|old| old.rect));
            self.jobs = jobs;
        } else if benefit > -0.5 * new.value && self.jobs.iter().all(|job| job.rect != new.rect) {
            self.shelved.push(new.rect);
        }
    }
}

impl Search<'_, '_> {
    fn profit(&self, job: &Job) -> f32 {
        job.value - job.cost(self.prices)
    }

    /// Keeps a job in place of a worse one that its crew has on the same ground, or else of its crew's worst.
    fn remember(&mut self, job: Job) {
        let new = Candidate { job, profit: self.profit(&job) };
        let of_its_crew = || self.seen.iter().enumerate().filter(|(_, old)| old.job.crew() == job.crew());
        let worst = || of_its_crew().min_by(|a, b| a.1.profit.total_cmp(&b.1.profit));
        let is_full = of_its_crew().count() >= JOBS_FOR_A_CREW;
        match of_its_crew().find(|(_, old)| clash(old.job.rect, job.rect)).or_else(|| worst().filter(|_| is_full)) {
            Some((index, old)) if old.profit < new.profit => self.seen[index] = new,
            None if new.profit > 0.0 => self.seen.push(new),
            _ => {}
        }
    }

    /// The best of a few random jobs.
    fn sketch(&mut self, shelved: &[Rect], costs: &[f32]) -> Option<Job> {
        let mut best: Option<(f32, Job)> = None;
        for shape in 0..NEW_SHAPES {
            self.appraiser.work += SHAPING_WORK;
            let size = self.crew_size();
            let is_old = shape == 0 && !shelved.is_empty() && self.dice.chance(0.8);
            let rect = if is_old { Some(self.dice.pick(shelved)) } else { self.new_shape(size, costs) };
            let Some(rect) = rect else { continue };

            let crew = (0..size).fold(Crew::default(), |crew, _| self.recruit(rect, crew, costs));
            let Some(job) = self.appraiser.appraise(self.outlook, rect, crew, 0.0) else { continue };
            self.remember(job);
            let promise = job.value / (job.cost(costs) + 0.05);
            if best.is_none_or(|(most, _)| promise > most) {
                best = Some((promise, job));
            }
        }
        best.map(|(_, job)| job)
    }

    fn crew_size(&mut self) -> i32 {
        let max = self.outlook.robots.len().min(MAX_CREW) as i32;
        let max = if self.dice.chance(self.outlook.style.small_crews.into()) { max.min(3) } else { max };
        self.dice.range(1..=max)
    }

    fn new_shape(&mut self, crew_size: i32, costs: &[f32]) -> Option<Rect> {
        let Outlook { ground, seat, robots, opponents, .. } = *self.outlook;
        let board = ground.board;
        let [first, second] = [(); 2].map(|()| self.dice.range(0..=robots.len() as i32 - 1) as usize);
        let pos = robots[if costs[first] <= costs[second] { first } else { second }];

        // Half are sized to be finished before anybody can come.
        let head_start = opponents.iter().map(|opponent| opponent.pos.distance(pos) + ground.wet).min();
        let longest = self.outlook.style.longest_sketch as i32 * ground.sparseness;
        let head_start = head_start.filter(|_| self.dice.chance(0.5)).unwrap_or(longest);
        let gaps = crew_size * self.dice.range(1..=head_start.clamp(1, 2 * longest)) + 4;
        let perimeter = gaps + self.dice.range(0..=gaps / 2);

        let rect = match self.dice.range(0..=9) {
            0..=2 if crew_size > 1 => {
                let crew =
                    (0..crew_size).fold(Crew::default(), |crew, _| self.recruit(Rect::new(pos, pos), crew, costs));
                shapes::around(self.dice, crew.iter().map(|robot| robots[robot]), perimeter)?
            }
            0..=7 => shapes::through(self.dice, pos, perimeter),
            _ => {
                let reach = self.dice.pick(&[4, 8, 16, 64]);
                let area = Rect::sized(Pos::new(pos.x - reach, pos.y - reach), 2 * reach + 1, 2 * reach + 1);
                let cell =
                    (0..6).map(|_| self.dice.cell(area.overlap(board.bounds()))).find(|&cell| board.is_free(cell))?;
                shapes::through(self.dice, cell, perimeter)
            }
        };

        let mut rect = shapes::fit(board, self.dice, rect)?;
        let first_side = self.dice.range(0..=3) as usize;
        for turn in 0..self.dice.pick(&[0, 1, 2, 4]) {
            self.appraiser.work += SLIDING_WORK;
            let max_gaps = if turn < 2 { 2 * gaps } else { gaps };
            rect = shapes::slide(board, self.dice, seat, rect, Side::ALL[(first_side + turn) % 4], max_gaps);
        }
        Some(rect)
    }

    /// Adds a robot that is near and cheap.
    fn recruit(&mut self, rect: Rect, crew: Crew, costs: &[f32]) -> Crew {
        let robots = self.outlook.robots;
        let outsiders = (0..robots.len()).filter(|&robot| !crew.has(robot));
        // One draw gives every robot two bits of noise.
        let noise = self.dice.range(0..=i32::MAX - 1);
        let best = outsiders.min_by_key(|&robot| {
            distance_to_border(rect, robots[robot])
                + (costs[robot] as i32).min(6)
                + 2 * ((noise >> (robot % 15 * 2)) & 3)
        });
        best.filter(|_| crew.len() < MAX_CREW).map_or(crew, |robot| crew.with(robot))
    }

    fn climb(&mut self, mut job: Job, costs: &[f32]) -> Job {
        let profit = |job: &Job| job.value - job.cost(costs);
        let mut steps_left = CLIMBING_STEPS;
        while steps_left > 0 {
            steps_left -= 1;
            let (rect, crew) = self.vary(&job, costs);
            if (rect, crew) == (job.rect, job.crew()) {
                continue;
            }
            // The new job may turn out to need fewer robots.
            let needed = profit(&job) + 0.8 * job.load * crew.total(costs);
            let min_value = needed / (job.chance * MAX_RISE_IN_CHANCE).min(1.0);
            let Some(varied) = self.appraiser.appraise(self.outlook, rect, crew, min_value) else { continue };
            let is_better = profit(&varied) >= profit(&job);
            if is_better || varied.crew() != job.crew() {
                self.remember(varied);
            }
            if is_better {
                // A climb that is getting somewhere goes on.
                if profit(&varied) > profit(&job) + 0.02 * job.value && profit(&varied) > 0.0 {
                    steps_left = steps_left.max(FURTHER_STEPS);
                }
                job = varied;
            }
        }
        job
    }

    fn vary(&mut self, job: &Job, costs: &[f32]) -> (Rect, Crew) {
        let Outlook { ground, seat, robots, .. } = *self.outlook;
        let (rect, crew) = (job.rect, job.crew());
        let side = self.dice.pick(&Side::ALL);
        let member = self.dice.pick(job.schedule.legs()).robot;
        let nudge = self.dice.pick(&[-3, -2, -1, -1, 1, 1, 1, 2, 4]);
        // Half of what one robot paints, since pushing a side lengthens two others.
        let share = self.dice.range(0..=(job.rounds() + 1) / 2);

        // Moving a side on to a robot or a wall finds the most.
        match self.dice.range(0..=29) {
            0..=7 => (side.pushed(rect, side.overshoot(rect, robots[member])), crew),
            8..=15 => {
                let max_gaps = ground.board.count_gaps(rect, seat) + self.dice.range(0..=10);
                (shapes::slide(ground.board, self.dice, seat, rect, side, max_gaps), crew)
            }
            16..=20 => (side.pushed(rect, nudge), crew),
            21 | 22 => (self.dice.pick(&Side::ALL).pushed(side.pushed(rect, nudge), -nudge), crew),
            23 | 24 => (self.dice.pick(&Side::ALL).pushed(side.pushed(rect, nudge.signum()), nudge.signum()), crew),
            25 => (rect, self.recruit(rect, crew, costs)),
            26 => {
                let larger = side.pushed(rect, share);
                (larger, self.recruit(larger, crew, costs))
            }
            27 => {
                let crew = self.recruit(rect, crew, costs);
                (side.pushed(rect, share), self.recruit(rect, crew, costs))
            }
            28 => (rect, self.recruit(rect, crew, costs).without(member)),
            _ => (side.pushed(rect, -share), crew.without(member)),
        }
    }
}
