//! What the rivals are about to close. The champion plans for each of them as it does for itself.

use super::crew::{Crew, MAX_SQUAD};
use super::exposure::Exposure;
use super::job::{Appraiser, Claim, Job, Opponent, Outlook};
use super::plan::{Plan, Search};
use super::situation::Situation;
use super::snaps::{self, Snap};
use super::style::Style;
use super::tactics::{best_jobs, for_quick_jobs, whole_team_job};
use super::tracker::Foe;
use crate::prelude::*;
use crate::strategies::near_misses::NearMisses;

/// In a larger crowd, those with the most robots near by.
const MAX_RIVALS: usize = 3;
/// What a rival's robot is taken to be worth when it is not building.
const RIVAL_PRICE: f32 = 0.03;
/// With wetter paint a small rectangle cannot be stopped, so there is no use in watching for each.
const MAX_WET_FOR_GUARDING: i32 = 5;
/// How many of the rectangles that lack only a few strokes are offered to a rival's plan.
const IDEAS: usize = 4;

/// A job that a rival could do.
pub struct Threat {
    pub seat: Seat,
    pub job: Job,
    pub exposure: Exposure,
    /// From 0 to 1: how far it is believed that the rival has this job in mind.
    pub belief: f32,
    /// Where the crew is.
    pub crew: Vec<Pos>,
}

#[derive(Default)]
pub struct Forecast {
    rivals: Vec<Rival>,
    /// The jobs of the rivals' likeliest plans.
    pub plans: Vec<Threat>,
    /// In a duel, the other jobs that one careless step would make certain.
    pub near_misses: Vec<(Job, Exposure)>,
    /// In a duel with little or no wet paint.
    pub snaps: Vec<Snap>,
}

struct Rival {
    seat: Seat,
    /// The ids of the robots that the plan is for.
    ids: Vec<usize>,
    plan: Plan,
}

impl Forecast {
    pub fn update(
        &mut self,
        situation: &Situation,
        appraiser: &mut Appraiser,
        near_misses: &mut NearMisses,
        dice: &mut Dice,
        work: f32,
    ) {
        let own = situation.style;
        let as_opponent =
            |&pos: &Pos| Opponent { pos, velocity: Pos::default(), menace: own.respect, attention: 1.0, follows: None };
        let opponents: Vec<Opponent> = situation.team.iter().map(as_opponent).collect();
        let Style { rival_overhead: overhead, conviction, longest_sketch, small_crews, .. } = *own;
        let style = &Style { overhead, conviction, longest_sketch, small_crews, alertness: 1.0, ..Style::default() };

        self.choose_rivals(situation);
        self.plans.clear();
        self.near_misses.clear();
        self.snaps.clear();
        let work = work / self.rivals.len().max(1) as f32;
        for rival in &mut self.rivals {
            let foes: Vec<&Foe> = robots_of(situation, rival.seat).collect();
            let robots: Vec<Pos> = foes.iter().map(|foe| foe.pos).collect();
            let velocities: Vec<Pos> = foes.iter().map(|foe| foe.velocity()).collect();
            let outlook = Outlook {
                ground: situation.ground,
                seat: rival.seat,
                robots: &robots,
                velocities: Some(&velocities),
                opponents: if situation.is_duel() { &opponents } else { &[] },
                claims: &[],
                traffic: None,
                territory: None,
                style,
                stakes: situation.stakes.reversed(),
                rounds_left: situation.rounds_left,
            };

            let is_guarding = situation.is_duel() && situation.ground.wet <= MAX_WET_FOR_GUARDING;
            let mut quick_jobs = Vec::new();
            if situation.is_duel() {
                for_quick_jobs(&outlook, near_misses, appraiser, 1, |job, appraiser| {
                    quick_jobs.push(job);
                    self.near_misses.extend(is_guarding.then(|| (job, appraiser.exposure.clone())));
                });
            }
            if is_guarding {
                self.snaps = snaps::find(situation.ground.board, rival.seat, &robots, near_misses);
            }
            let mut ideas = best_jobs(quick_jobs.into_iter(), IDEAS);
            if let Some(job) = whole_team_job(&outlook, appraiser) {
                ideas.push(job);
                // A rival may go on with it blindly, however little hope it has.
                if situation.is_duel() {
                    self.near_misses.push((job, appraiser.exposure.clone()));
                }
            }
            rival.follow_ids(&foes, &outlook, appraiser);
            let prices = [RIVAL_PRICE; MAX_SQUAD];
            let mut search =
                Search { outlook: &outlook, appraiser, dice, prices: &prices, loyalty: 0.0, seen: Vec::new() };
            rival.plan.revise(&mut search, &ideas, work);

            for job in rival.plan.jobs.iter() {
                if let Some(job) = appraiser.reappraise(&outlook, job) {
                    let crew = job.crew().iter().map(|robot| robots[robot]).collect();
                    let gaps = situation.ground.board.count_gaps(job.rect, rival.seat);
                    let painted = 1.0 - gaps as f32 / job.rect.perimeter() as f32;
                    let belief = 1.0 - own.evidence * (1.0 - painted * painted);
                    let exposure = appraiser.exposure.clone();
                    self.plans.push(Threat { seat: rival.seat, job, exposure, belief, crew });
                }
            }
        }
    }

    pub fn claims(&self) -> impl Iterator<Item = Claim> {
        self.plans.iter().map(|Threat { job, .. }| Claim { rect: job.rect, rounds: job.rounds(), chance: job.chance })
    }

    /// What a foe is expected to earn, in cells a round.
    pub fn earnings(&self, foe: &Foe) -> f32 {
        threat_of(&self.plans, foe).map_or(0.0, |threat| threat.job.value / threat.crew.len() as f32)
    }

    fn choose_rivals(&mut self, situation: &Situation) {
        let presence = |seat: Seat| robots_of(situation, seat).count();
        let mut seats: Vec<Seat> = (0..situation.scores.len()).filter(|&seat| presence(seat) > 0).collect();
        seats.sort_by_cached_key(|&seat| std::cmp::Reverse((presence(seat), situation.scores[seat])));
        seats.truncate(MAX_RIVALS);

        self.rivals.retain(|rival| seats.contains(&rival.seat));
        for seat in seats {
            if self.rivals.iter().all(|rival| rival.seat != seat) {
                self.rivals.push(Rival { seat, ids: Vec::new(), plan: Plan::default() });
            }
        }
    }
}

impl Rival {
    /// Renumbers the crews, if robots have come into view or left it.
    fn follow_ids(&mut self, foes: &[&Foe], outlook: &Outlook, appraiser: &mut Appraiser) {
        if foes.iter().map(|foe| foe.id).eq(self.ids.iter().copied()) {
            return;
        }
        let new_number = |robot: usize| foes.iter().position(|foe| foe.id == self.ids[robot]);
        let renumbered = self.plan.jobs.iter().filter_map(|job| {
            let crew: Crew = job.crew().iter().filter_map(new_number).collect();
            appraiser.appraise(outlook, job.rect, crew, 0.0)
        });
        self.plan.replace_jobs(renumbered.collect());
        self.ids = foes.iter().map(|foe| foe.id).collect();
    }
}

/// The job that a foe is on.
pub fn threat_of<'a>(threats: &'a [Threat], foe: &Foe) -> Option<&'a Threat> {
    threats.iter().find(|threat| threat.crew.contains(&foe.pos))
}

fn robots_of<'a>(situation: &Situation<'a>, seat: Seat) -> impl Iterator<Item = &'a Foe> {
    situation.foes.iter().filter(move |foe| foe.seat == seat).take(MAX_SQUAD)
}
