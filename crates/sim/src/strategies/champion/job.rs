//! A job is a rectangle with a crew. It is worth its cells, times the chance that nobody spoils it, over its rounds.
//! It is worth more if it leaves its crew in better [places](super::territory).

use super::border::{clash, distance_to_border};
use super::crew::Crew;
use super::exposure::Exposure;
use super::ground::Ground;
use super::routes::{Router, Schedule, min_rounds};
use super::stakes::Stakes;
use super::style::Style;
use super::territory::Territory;
use super::traffic::Traffic;
use crate::prelude::*;

/// Longer jobs are not considered, which bounds the cost of weighing one on a large board.
const MAX_ROUNDS: i32 = 80;
const ROUTING_WORK: u64 = 6;
const WEIGHING_WORK: u64 = 3;
/// An opponent with this much slack is as dangerous as it gets.
const AMPLE_SLACK: i32 = 5;

#[derive(Clone, Copy)]
pub struct Job {
    pub rect: Rect,
    pub gain: i32,
    pub schedule: Schedule,
    /// That it is not spoiled.
    pub chance: f32,
    /// Whether no opponent can spoil it, whatever they do.
    pub is_certain: bool,
    /// In cells a round.
    pub value: f32,
    /// The share of their price that its robots cost, since a short job soon gives them back.
    pub load: f32,
}

impl Job {
    pub fn crew(&self) -> Crew {
        self.schedule.crew
    }

    pub fn cost(&self, prices: &[f32]) -> f32 {
        self.load * self.crew().total(prices)
    }

    pub fn rounds(&self) -> i32 {
        self.schedule.rounds
    }
}

/// A robot that may spoil a job.
#[derive(Clone, Copy)]
pub struct Opponent {
    pub pos: Pos,
    /// Its last step, as an offset.
    pub velocity: Pos,
    /// The risk for each round of slack that it has in reaching a border.
    pub menace: f32,
    /// From 0 to 1: how likely it is to leave its own work for that.
    pub attention: f32,
    /// The robot that it follows.
    pub follows: Option<usize>,
}

/// A rectangle that another player is expected to close.
#[derive(Clone, Copy)]
pub struct Claim {
    pub rect: Rect,
    pub rounds: i32,
    pub chance: f32,
}

/// All that one player's jobs are judged by. The champion builds one for itself, and one for each rival.
pub struct Outlook<'a> {
    pub ground: Ground<'a>,
    pub seat: Seat,
    pub robots: &'a [Pos],
    /// For a rival, each robot's last step as an offset: a job is likelier if its crew is already on the way.
    pub velocities: Option<&'a [Pos]>,
    pub opponents: &'a [Opponent],
    pub claims: &'a [Claim],
    /// The rivals' forecast jobs. A rival's own outlook has none.
    pub traffic: Option<&'a Traffic>,
    /// A rival's own outlook has none.
    pub territory: Option<&'a Territory>,
    pub style: &'a Style,
    pub stakes: Stakes,
    /// Until the game ends.
    pub rounds_left: i32,
}

/// Weighs jobs, and holds the memory for that.
#[derive(Default)]
pub struct Appraiser {
    router: Router,
    /// Of the job that was weighed last.
    pub exposure: Exposure,
    /// Counts what it has done, about in proportion to the time. A search that stops by this is the same on every machine.
    pub work: u64,
}

impl Appraiser {
    /// The job, unless it is sure to be worth less than `min_value`. Robots that it has no use for leave the crew.
    pub fn appraise(&mut self, outlook: &Outlook, rect: Rect, crew: Crew, min_value: f32) -> Option<Job> {
        let Outlook { ground, seat, robots, .. } = *outlook;
        self.work += 1;
        if crew.is_empty() || !ground.board.can_close(rect) {
            return None;
        }
        let min = min_rounds(rect, ground.board.count_gaps(rect, seat), robots, crew);
        let mut max = outlook.rounds_left.min(MAX_ROUNDS * ground.sparseness);
        if min > max {
            return None;
        }

        let best_chance = if min_value > 0.0 { survival(outlook.min_risk(rect, min)) } else { 1.0 };
        let max_for = |gain: i32| {
            let worth = outlook.stakes.worth(gain) * best_chance;
            (worth / min_value.max(1e-6) - outlook.style.overhead) as i32
        };
        // The area costs nothing to find, and rules out most.
        if min > max_for(rect.inside().area()) {
            return None;
        }
        let gain = ground.board.count_free(rect.inside());
        max = max.min(max_for(gain));
        if gain == 0 || min > max {
            return None;
        }

        self.work += ROUTING_WORK;
        self.router.survey(ground, seat, rect);
        let schedule = self.router.solve(rect, robots, crew, min, max)?;
        Some(self.weigh(outlook, rect, gain, schedule))
    }

    /// The job, if the crew can do it in so many rounds. The rectangle must have some gain.
    pub fn appraise_within(&mut self, outlook: &Outlook, rect: Rect, crew: Crew, max: i32) -> Option<Job> {
        let Outlook { ground, seat, robots, .. } = *outlook;
        let min = min_rounds(rect, ground.board.count_gaps(rect, seat), robots, crew);
        if min > max {
            return None;
        }
        self.router.survey(ground, seat, rect);
        let schedule = self.router.solve(rect, robots, crew, min, max)?;
        Some(self.weigh(outlook, rect, ground.board.count_free(rect.inside()), schedule))
    }

    /// An earlier job as things stand now, if it can still be done.
    pub fn reappraise(&mut self, outlook: &Outlook, job: &Job) -> Option<Job> {
        let Outlook { ground, seat, robots, .. } = *outlook;
        let gain = ground.board.gain(job.rect);
        if gain == 0 {
            return None;
        }

        let min = min_rounds(job.rect, ground.board.count_gaps(job.rect, seat), robots, job.crew());
        let max = outlook.rounds_left.min(MAX_ROUNDS * ground.sparseness);
        self.router.survey(ground, seat, job.rect);
        let resumed = self.router.resume(job.rect, robots, &job.schedule, min, max);
        let max = resumed.map_or(max, |schedule| schedule.rounds - 1);
        let schedule = self.router.solve(job.rect, robots, job.crew(), min, max).or(resumed)?;
        Some(self.weigh(outlook, job.rect, gain, schedule))
    }

    fn weigh(&mut self, outlook: &Outlook, rect: Rect, gain: i32, schedule: Schedule) -> Job {
        let style = outlook.style;
        let rounds = schedule.rounds;
        self.work += WEIGHING_WORK;
        self.exposure.update(outlook.ground.wet, rect, rounds, &self.router);

        let mut is_certain = true;
        let mut risk = 0.0;
        let mut cuts = 0.0;
        for opponent in outlook.opponents {
            let distance = distance_to_border(rect, opponent.pos);
            let slack = if distance > rounds { -1 } else { self.exposure.slack(opponent.pos).min(rounds - 1) };
            if slack < 0 {
                continue;
            }
            is_certain = false;
            risk += style.risk(opponent, slack);
            cuts += style.crossing * crossings(rect, rounds, opponent, distance);
            if opponent.follows.is_some_and(|robot| schedule.crew.has(robot)) {
                risk += style.following * (1 + slack.min(AMPLE_SLACK)) as f32;
            }
        }

        let meetings = outlook.traffic.map(|traffic| traffic.meet(&self.exposure)).unwrap_or_default();
        risk = risk * style.allure(gain) + style.decay * rounds as f32 + style.collision * meetings.collisions as f32;
        let mut chance = survival(risk + style.fragility * cuts);
        for claim in outlook.claims {
            if claim.rounds < rounds && clash(claim.rect, rect) {
                let is_enclosed = rect.overlap(claim.rect) == claim.rect;
                let share = if is_enclosed { claim.rect.inside().area() as f32 / gain as f32 } else { 1.0 };
                chance *= 1.0 - (style.burial * claim.chance * share).min(1.0);
            }
        }
        if let Some(velocities) = outlook.velocities {
            chance *= 1.0 - style.conviction * share_off_course(&schedule, outlook.robots, velocities);
        }

        let time = rounds as f32 + style.overhead + style.mending * cuts * rounds as f32 / 4.0;
        // A job that crosses a rival's first spoils it, even if it is then spoiled itself.
        let denial = style.denial * meetings.denied.min(2.0 * gain as f32) * chance.sqrt();
        let positioning = style.positioning * style.allure(gain) * outlook.territory_gained(&schedule);
        let value = (outlook.stakes.worth(gain) * chance + denial + positioning) / time;
        let load = (rounds as f32 + style.commitment * style.overhead) / (rounds as f32 + style.overhead);
        Job { rect, gain, schedule, chance, is_certain, value, load }
    }
}

impl Outlook<'_> {
    fn territory_gained(&self, schedule: &Schedule) -> f32 {
        let Some(territory) = self.territory else { return 0.0 };
        schedule.legs().iter().map(|leg| territory.gain(leg.robot, self.robots[leg.robot], leg.end)).sum()
    }

    /// A lower bound on the risk of a job that takes at least so many rounds.
    fn min_risk(&self, rect: Rect, rounds: i32) -> f32 {
        let mut risk = 0.0;
        for opponent in self.opponents {
            let slack = rounds - self.ground.wet - distance_to_border(rect, opponent.pos).max(1);
            if slack >= 0 {
                risk += self.style.risk(opponent, slack);
            }
        }
        risk * self.style.allure(1) + self.style.decay * rounds as f32
    }
}

impl Style {
    /// From 0 to 1: how far a job of this gain is worth an enemy's walk.
    fn allure(&self, gain: i32) -> f32 {
        gain as f32 / (gain as f32 + self.temptation)
    }

    fn risk(&self, opponent: &Opponent, slack: i32) -> f32 {
        let by_chance = self.stray * (1 + slack) as f32;
        let by_design = opponent.menace * (self.alertness + slack.min(AMPLE_SLACK) as f32);
        opponent.attention * (by_chance + by_design)
    }
}

/// Close to `exp(-risk)`, which is not the same on every machine.
fn survival(risk: f32) -> f32 {
    1.0 / (1.0 + risk * (1.0 + risk * (0.5 + risk / 5.0)))
}

/// The cuts to expect from a robot that keeps its course. It is less likely to, the farther it has to go.
fn crossings(rect: Rect, rounds: i32, opponent: &Opponent, distance: i32) -> f32 {
    let Opponent { pos, velocity, .. } = *opponent;
    let ahead = |steps: i32| Pos::new(pos.x + velocity.x * steps, pos.y + velocity.y * steps);
    let path = Rect::new(ahead(1), ahead(rounds));
    let border_cells = path.overlap(rect).area() - path.overlap(rect.inside()).area();
    if velocity == Pos::default() {
        return 4.0 * border_cells as f32;
    }
    border_cells.min(3) as f32 / (1.0 + distance as f32 / 5.0)
}

/// The share of a crew whose last step did not take it nearer to its first gap.
fn share_off_course(schedule: &Schedule, robots: &[Pos], velocities: &[Pos]) -> f32 {
    let off_course = schedule.legs().iter().filter(|leg| {
        let (pos, velocity) = (robots[leg.robot], velocities[leg.robot]);
        let before = Pos::new(pos.x - velocity.x, pos.y - velocity.y);
        before.distance(leg.target) <= pos.distance(leg.target)
    });
    off_course.count() as f32 / schedule.legs().len() as f32
}
