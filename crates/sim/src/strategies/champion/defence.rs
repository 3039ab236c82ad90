//! What robots do when they are not building: cut a rectangle that a rival is drawing, or shadow a foe, which ruins
//! or steals whatever that one draws. What a robot is worth at this is the price that a job must pay for it.

use super::forecast::{Threat, threat_of};
use super::ground::Ground;
use super::job::Job;
use super::matching::best_matching;
use super::situation::Situation;
use super::tracker::Foe;
use crate::prelude::*;

/// Any job that pays this much is better than standing about.
const MIN_PRICE: f32 = 0.001;
/// The share of a shadow's worth that it gains by keeping its foe, so that it does not dither.
const CONSTANCY: f32 = 0.02;
/// How far its own jobs count as a lead before they are closed.
const FORESIGHT: f32 = 0.1;
/// The distance to a quarry at which shadowing it is worth about half as much.
const RANGE: f32 = 3.0;
/// The share of a shadow's worth that depends on that distance.
const GRIP: f32 = 0.9;
/// The cells that a foe takes before it is caught again.
const FREE_FOES_GAIN: i32 = 8;

#[derive(Clone, Copy)]
pub enum Duty<'a> {
    Cut(&'a Threat),
    Shadow(&'a Foe),
    Rest,
}

pub struct Defence<'a> {
    duties: Vec<Duty<'a>>,
    /// By robot, and then by duty. In cells a round.
    worths: Vec<Vec<f32>>,
    team: &'a [Pos],
    /// The price for each cell of a foe's head start. What a foe can close grows with its square, so a delay costs more
    /// the farther off it is.
    pursuit: f32,
}

impl<'a> Defence<'a> {
    /// `shadowed` has the id of the foe that each robot shadows.
    pub fn new(situation: &Situation<'a>, threats: &'a [Threat], jobs: &[Job], shadowed: &[Option<usize>]) -> Self {
        let mut duties: Vec<Duty> = threats.iter().map(Duty::Cut).collect();
        duties.extend(situation.foes.iter().filter(|foe| !foe.is_taken).map(Duty::Shadow));
        duties.resize(duties.len().max(situation.team.len()), Duty::Rest);

        let race = Race::new(situation, threats, jobs);
        let worths_for = |(&pos, &shadowed): (&Pos, &Option<usize>)| {
            let worth = |duty: &Duty| match *duty {
                Duty::Cut(threat) if has_time_for_crew(situation, threat, pos) => 0.0,
                Duty::Cut(threat) => race.cutting(situation, threat, pos),
                Duty::Shadow(foe) => {
                    let worth = race.shadowing(situation, foe, pos) + race.intercepting(situation, threats, foe, pos);
                    let constancy = if shadowed == Some(foe.id) { 1.0 + CONSTANCY } else { 1.0 };
                    constancy * worth
                }
                Duty::Rest => 0.0,
            };
            duties.iter().map(worth).collect()
        };
        let worths = situation.team.iter().zip(shadowed).map(worths_for).collect();
        let pursuit = situation.style.pursuit * race.safety.sqrt();
        Self { duties, worths, team: situation.team, pursuit }
    }

    /// What the defence loses without each robot, if one other may take over its duty.
    pub fn prices(&self) -> Vec<f32> {
        let worths = &self.worths;
        let duty_of = best_matching(worths.len(), self.duties.len(), |robot, duty| worths[robot][duty]);
        let price = |robot: usize| {
            let duty = duty_of[robot];
            let others = (0..worths.len()).filter(|&other| other != robot);
            let made_good = others.map(|other| worths[other][duty] - worths[other][duty_of[other]]).fold(0.0, f32::max);
            let head_start = match self.duties[duty] {
                Duty::Shadow(foe) => foe.pos.distance(self.team[robot]),
                _ => 0,
            };
            (worths[robot][duty] - made_good).max(MIN_PRICE) + self.pursuit * head_start as f32
        };
        (0..worths.len()).map(price).collect()
    }

    /// A duty for each of these robots.
    pub fn assign(&self, robots: &[usize]) -> impl Iterator<Item = Duty<'a>> {
        let duty_of = best_matching(robots.len(), self.duties.len(), |row, duty| self.worths[robots[row]][duty]);
        let has_worth = move |robot: usize, duty: usize| self.worths[robot][duty] > 0.0;
        robots
            .iter()
            .zip(duty_of)
            .map(move |(&robot, duty)| if has_worth(robot, duty) { self.duties[duty] } else { Duty::Rest })
    }
}

/// How the game stands, counting the rivals' jobs that are about to be finished.
struct Race {
    /// By seat: what a cell that it is denied is worth, from 0 to 1. Rank is the aim, so the leader's count most.
    rivalry: Vec<f32>,
    /// How safely we lead, from 0 to 1.
    safety: f32,
}

impl Race {
    fn new(situation: &Situation, threats: &[Threat], jobs: &[Job]) -> Self {
        let mut scores: Vec<f32> = situation.scores.iter().map(|&score| score as f32).collect();
        for Threat { seat, job, .. } in threats {
            let chance = if situation.is_duel() { f32::from(job.is_certain) } else { job.chance / 2.0 };
            scores[*seat] += chance * job.gain as f32;
        }

        let expected: f32 = jobs.iter().filter(|job| job.is_certain).map(|job| job.gain as f32).sum();
        let own = std::mem::take(&mut scores[situation.seat]) + FORESIGHT * expected;
        let best = scores.iter().copied().fold(0.0, f32::max);
        let margin = situation.rules.claimable() as f32 / 10.0;
        let rivalry = scores.iter().map(|score| margin / (margin + best - score)).collect();
        Self { rivalry, safety: situation.stakes.safety(own - best).max(0.0) }
    }

    fn cutting(&self, situation: &Situation, threat: &Threat, pos: Pos) -> f32 {
        let style = situation.style;
        let Threat { seat, job, exposure, .. } = threat;
        let in_a_duel = style.cutting * (2 * situation.ground.sparseness - 1) as f32;
        let weight = if situation.is_duel() { in_a_duel } else { style.cutting * job.chance };
        let rate = situation.stakes.reversed().worth(job.gain) / (job.rounds() as f32 + style.overhead);
        // A robot that is just too late still keeps the rectangle from growing, and is there if the crew slips.
        let share = match exposure.slack(pos) {
            slack @ 0.. => 1.0 - style.remoteness * (1.0 - slack as f32 / job.rounds() as f32),
            -2..0 => style.lateness,
            _ => 0.0,
        };
        weight * self.rivalry[*seat] * threat.belief * rate * share
    }

    /// In a duel, a foe's share of the worth of cutting the job that it is on.
    fn intercepting(&self, situation: &Situation, threats: &[Threat], foe: &Foe, pos: Pos) -> f32 {
        if !situation.is_duel() {
            return 0.0;
        }
        let Some(threat) = threat_of(threats, foe) else { return 0.0 };
        situation.style.interception * self.cutting(situation, threat, pos) / threat.crew.len() as f32
    }

    fn shadowing(&self, situation: &Situation, foe: &Foe, pos: Pos) -> f32 {
        let style = situation.style;
        let weight = if situation.is_duel() {
            // Keeping company with a follower only keeps the score as it is.
            let when_behind = if foe.follows().is_some() { style.stealing / 50.0 } else { style.stealing };
            // A narrow lead makes our own cells dear, and the cells that a free foe would take dearer still.
            let dearness = situation.stakes.reversed().worth(FREE_FOES_GAIN) / FREE_FOES_GAIN as f32;
            let when_ahead = style.marking * (1.0 + style.vigilance * (dearness - 1.0));
            when_behind + self.safety.sqrt() * (when_ahead - when_behind)
        } else {
            style.marking * self.rivalry[foe.seat]
        };
        let bounds = situation.ground.board.bounds();
        let distance = (pos.distance(foe.pos) - 1).max(0) as f32;
        let nearness = RANGE / (RANGE + distance);
        let remoteness = distance / (bounds.width() + bounds.height()) as f32;
        let on_the_way = 1.0 - remoteness * (1.0 + remoteness) / 2.0;
        (weight + MIN_PRICE) * (GRIP * nearness + (1.0 - GRIP) * on_the_way)
    }
}

/// With time to spare in a duel it is better to catch the crew, which would only draw another rectangle.
fn has_time_for_crew(situation: &Situation, threat: &Threat, pos: Pos) -> bool {
    let leeway = situation.style.leeway as i32 * situation.ground.sparseness.pow(2);
    situation.is_duel() && threat.exposure.slack(pos) > leeway
}

/// Where to cut: a cell that is soon reached and has the rival's paint, far from the crew that would mend it.
pub fn cutting_point(ground: Ground, threat: &Threat, from: Pos) -> Pos {
    let mut best = (i32::MIN, from);
    threat.exposure.for_weak_cells(|pos, deadline| {
        let walk = pos.distance(from).max(ground.dry_in(pos));
        let from_crew = threat.crew.iter().map(|robot| robot.distance(pos)).min().unwrap_or(0).min(8);
        let damage = if ground.board.is_painted_by(pos, threat.seat) { 20 + from_crew } else { -from_crew };
        let merit = damage - 10 * walk - 100 * (walk - deadline).max(0);
        if merit > best.0 {
            best = (merit, pos);
        }
    });
    best.1
}
