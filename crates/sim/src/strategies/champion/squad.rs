//! The robots that plan together, and the steps of their round.

use super::ambush::Ambush;
use super::defence::{Defence, Duty, cutting_point};
use super::forecast::Forecast;
use super::job::{Appraiser, Claim, Job, Opponent, Outlook};
use super::opening::Square;
use super::plan::{Plan, Search};
use super::situation::Situation;
use super::steps::{self, Wish};
use super::style::Style;
use super::tactics::{best_jobs, for_quick_jobs, whole_team_job};
use super::territory::Territory;
use super::tracker::{FOLLOWING_DISTANCE, Foe};
use super::traffic::Traffic;
use crate::prelude::*;
use crate::strategies::near_misses::NearMisses;

/// How many of the rectangles that lack only a few strokes are offered to the plan.
const IDEAS: usize = 12;

/// A job with a better chance than this keeps its robots from an ambush.
const FAIR_CHANCE: f32 = 0.6;

/// The cells a round at which a foe is half as distracted as it can be.
const GOOD_EARNINGS: f32 = 1.5;

/// The rounds beside its foes after which a squad gives up on shaking them off.
const STUCK_AFTER: u32 = 15;

/// How much the enemy's jobs are still feared during an ambush.
const CAUTION_IN_AMBUSH: f32 = 0.05;
/// What a round's delay costs an ambush, as a share of its worth, and a shadow, as a share of the worth of a cell.
const URGENCY: f32 = 0.5;

/// What a robot is doing.
#[derive(Clone, Copy)]
pub enum Task {
    Build(Rect),
    Cut(Rect),
    Shadow { id: usize, pos: Pos },
    Rest,
}

type Order = (Task, Wish);

/// Memory that the squads of a team share.
#[derive(Default)]
pub struct Scratch {
    appraiser: Appraiser,
    near_misses: NearMisses,
    traffic: Traffic,
    territory: Option<Territory>,
}

#[derive(Default)]
pub struct Squad {
    /// The squares that it was placed round, until the first plan is made.
    pub squares: Vec<Square>,
    /// By robot.
    pub tasks: Vec<Task>,
    plan: Plan,
    forecast: Forecast,
    ambush: Option<Ambush>,
    /// Counts up while nearly every robot has a foe beside it, and down faster while not.
    pinned_for: u32,
}

impl Squad {
    /// The moves of its robots. `others` are the jobs of the team's other squads.
    pub fn play(
        &mut self,
        situation: &Situation,
        others: &[Claim],
        scratch: &mut Scratch,
        dice: &mut Dice,
        work: f32,
    ) -> Vec<Move> {
        let Scratch { appraiser, near_misses, traffic, territory } = scratch;
        let style = situation.style;
        self.tasks.resize(situation.team.len(), Task::Rest);
        let own_work = work / (1.0 + style.spying);
        self.forecast.update(situation, appraiser, near_misses, dice, work - own_work);
        let minds_traffic = style.collision + style.denial > 0.0;
        if minds_traffic {
            traffic.update(situation.ground.board, &self.forecast.plans);
        }
        let territory = (style.positioning > 0.0).then(|| {
            let territory = territory.get_or_insert_with(|| Territory::new(situation.ground));
            territory.update(situation.ground.board, situation.team, situation.foes.iter().map(|foe| foe.pos));
            &*territory
        });

        let opponents: Vec<Opponent> =
            situation.foes.iter().map(|foe| as_opponent(style, &self.forecast, foe)).collect();
        let claims: Vec<Claim> = self.forecast.claims().chain(others.iter().copied()).collect();
        let outlook = Outlook {
            ground: situation.ground,
            seat: situation.seat,
            robots: situation.team,
            velocities: None,
            opponents: &opponents,
            claims: &claims,
            traffic: minds_traffic.then_some(&*traffic),
            territory,
            style,
            stakes: situation.stakes,
            rounds_left: situation.rounds_left,
        };

        let mut quick_jobs = Vec::new();
        for_quick_jobs(&outlook, near_misses, appraiser, 0, |job, _| quick_jobs.push(job));
        let mut ideas = best_jobs(quick_jobs.into_iter(), IDEAS);
        ideas.extend(whole_team_job(&outlook, appraiser));
        for square in self.squares.drain(..) {
            ideas.extend(appraiser.appraise(&outlook, square.rect, square.crew.collect(), 0.0));
        }

        let shadowed: Vec<Option<usize>> = self.tasks.iter().map(|task| task.shadowed()).collect();
        let defence = Defence::new(situation, &self.forecast.plans, &self.plan.jobs, &shadowed);
        let prices = defence.prices();
        let mut search =
            Search { outlook: &outlook, appraiser, dice, prices: &prices, loyalty: style.loyalty, seen: Vec::new() };
        self.plan.revise(&mut search, &ideas, own_work);

        let mut orders = vec![None; situation.team.len()];
        order_jobs(situation, &self.plan.jobs, &mut orders);
        self.pinned_for = if is_pinned(situation) {
            (self.pinned_for + 1).min(2 * STUCK_AFTER)
        } else {
            self.pinned_for.saturating_sub(2)
        };
        let is_stuck = self.pinned_for >= STUCK_AFTER;
        order_ambush(situation, &mut self.ambush, &self.plan.jobs, is_stuck, dice, &mut orders);
        order_duties(situation, &defence, &mut orders);
        let or_rest = |(order, &pos): (Option<Order>, &Pos)| order.unwrap_or((Task::Rest, Wish::new(pos, 0.01)));
        let wishes: Vec<Wish>;
        (self.tasks, wishes) = orders.into_iter().zip(situation.team).map(or_rest).unzip();

        let planned =
            self.forecast.plans.iter().filter(|_| situation.is_duel()).map(|threat| (&threat.job, &threat.exposure));
        let near_misses = self.forecast.near_misses.iter().map(|(job, exposure)| (job, exposure));
        // Robots that guard every danger never get to their posts, and guarding only keeps the score as it is.
        let caution = if self.ambush.is_some() { CAUTION_IN_AMBUSH } else { style.watchfulness };
        steps::choose(situation, &wishes, planned.chain(near_misses), &self.forecast.snaps, caution)
    }

    /// Its jobs, as other squads must take them.
    pub fn claims(&self) -> impl Iterator<Item = Claim> {
        self.plan.jobs.iter().map(|job| Claim { rect: job.rect, rounds: 0, chance: 1.0 })
    }
}

impl Task {
    pub fn shadowed(self) -> Option<usize> {
        match self {
            Self::Shadow { id, .. } => Some(id),
            _ => None,
        }
    }
}

fn as_opponent(style: &Style, forecast: &Forecast, foe: &Foe) -> Opponent {
    let menace = style.hostile * foe.hostility().max(style.suspicion);
    let earnings = forecast.earnings(foe);
    let attention = 1.0 - style.distraction * earnings / (earnings + GOOD_EARNINGS);
    Opponent { pos: foe.pos, velocity: foe.velocity(), menace, attention, follows: foe.follows() }
}

fn order_jobs(situation: &Situation, jobs: &[Job], orders: &mut [Option<Order>]) {
    let haste = situation.style.haste;
    for job in jobs {
        for leg in job.schedule.legs() {
            let has_time = leg.rounds < job.rounds();
            let share = if has_time { haste / 10.0 } else { haste * (1.0 + 2.0 / job.rounds() as f32) };
            let urgency = share * situation.stakes.worth(job.gain) * job.chance;
            let wish = Wish { is_checked: job.rounds() == 1, ..Wish::new(leg.target, urgency) };
            orders[leg.robot] = Some((Task::Build(job.rect), wish));
        }
    }
}

/// Whether at most one robot in eight is clear of the foes.
fn is_pinned(situation: &Situation) -> bool {
    let is_clear = |pos: &&Pos| situation.foes.iter().all(|foe| foe.pos.distance(**pos) > FOLLOWING_DISTANCE);
    situation.team.iter().filter(is_clear).count() <= situation.team.len() / 8
}

/// Robots that cannot shake off their followers lay an ambush, unless the team is ahead or can outrun them on wet paint.
fn order_ambush(
    situation: &Situation,
    ambush: &mut Option<Ambush>,
    jobs: &[Job],
    is_stuck: bool,
    dice: &mut Dice,
    orders: &mut [Option<Order>],
) {
    if !situation.is_duel() || situation.stakes.lead > 0.0 || situation.ground.wet > 0 {
        *ambush = None;
        return;
    }
    let has_fair_job = |robot: usize| jobs.iter().any(|job| job.crew().has(robot) && job.chance > FAIR_CHANCE);
    ambush.take_if(|ambush| ambush.is_over(situation));
    if ambush.is_none() && is_stuck {
        let crew: Vec<usize> = (0..orders.len()).filter(|&robot| !has_fair_job(robot)).collect();
        if !crew.is_empty() {
            *ambush = Ambush::lay(situation, dice, &crew);
        }
    }

    let Some(ambush) = ambush else { return };
    let urgency = URGENCY * situation.stakes.worth(situation.ground.board.gain(ambush.rect));
    for (robot, goal) in ambush.advance(situation) {
        orders[robot] = Some((Task::Build(ambush.rect), Wish { is_checked: true, ..Wish::new(goal, urgency) }));
    }
}

fn order_duties(situation: &Situation, defence: &Defence, orders: &mut [Option<Order>]) {
    let free: Vec<usize> = (0..orders.len()).filter(|&robot| orders[robot].is_none()).collect();
    let urgency = URGENCY * situation.stakes.reversed().worth(1);
    for (&robot, duty) in free.iter().zip(defence.assign(&free)) {
        let pos = situation.team[robot];
        orders[robot] = match duty {
            Duty::Cut(threat) => {
                let goal = cutting_point(situation.ground, threat, pos);
                Some((Task::Cut(threat.job.rect), Wish::new(goal, urgency.max(0.05 * threat.job.gain as f32))))
            }
            Duty::Shadow(foe) => {
                // From afar it aims ahead. From close by it steps where the foe stands, and so lands on the trail.
                let rounds_ahead = (pos.distance(foe.pos) - 1) / 2;
                let velocity = foe.velocity();
                let aim = Pos::new(foe.pos.x + velocity.x * rounds_ahead, foe.pos.y + velocity.y * rounds_ahead);
                Some((Task::Shadow { id: foe.id, pos: foe.pos }, Wish { aim, ..Wish::new(foe.pos, urgency) }))
            }
            Duty::Rest => None,
        };
    }
}
