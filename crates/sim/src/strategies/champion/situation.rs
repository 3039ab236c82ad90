//! What the champion knows this round, and what a task is worth in it. A rate is in cells for each round.

use super::params::Params;
use super::shapes::distance_to_border;
use super::tracker::{Foe, Tracker};
use crate::prelude::*;

/// A follower all but certainly spoils a rectangle that it can reach.
const FOLLOWER_RISK: f32 = 1.2;
/// A task with more risk than this is hopeless, and would only draw for the enemy.
const MAX_RISK: f32 = 4.0;
/// With this lead, shadowing is worth halfway between the parameters `stealing` and `marking`.
const SAFE_LEAD: f32 = 60.0;
/// The rounds in which the first suspicion gives way to what has been seen.
const SUSPICION_ROUNDS: f32 = 12.0;

/// What a foe may do to a border that it can reach.
struct Danger {
    pos: Pos,
    /// Its last step, as an offset.
    velocity: Pos,
    /// Cuts by accident, for each round that it has to spare.
    stray_cuts: f32,
    /// The risk of cuts on purpose, for each such round.
    hostile_risk: f32,
    /// The risk if it stands on the border.
    blocking_risk: f32,
}

impl Danger {
    fn new(foe: &Foe, params: &Params, suspicion: f32) -> Self {
        let is_following = foe.follows().is_some() && foe.is_moving();
        Self {
            pos: foe.pos,
            velocity: foe.velocity(),
            stray_cuts: params.stray / (1.0 + foe.still_for as f32),
            hostile_risk: if is_following { FOLLOWER_RISK } else { params.hostile * foe.hostility().max(suspicion) },
            blocking_risk: foe.still_for as f32,
        }
    }

    /// Where it will be if it keeps going straight.
    fn pos_after(&self, rounds: i32) -> Pos {
        Pos::new(self.pos.x + self.velocity.x * rounds, self.pos.y + self.velocity.y * rounds)
    }
}

/// Our robots are known by their place in `team`, and the enemy's by their place in `foes`.
pub struct Situation<'a> {
    pub board: &'a Board,
    pub seat: Seat,
    pub round: u32,
    pub scores: &'a [u32],
    pub params: &'a Params,
    pub team: &'a [Pos],
    pub foes: &'a [Foe],
    pub tracker: &'a Tracker,
    /// Over the best rival.
    pub lead: i64,
    /// What taking the lead is worth, in cells for each robot that works on it. Against a chaser it decides the match.
    lead_bonus: f32,
    dangers: Vec<Danger>,
    /// By robot.
    followers: Vec<Option<&'a Foe>>,
    /// By robot: what it earns when it has no task.
    idle_rates: Vec<f32>,
}

impl<'a> Situation<'a> {
    pub fn new(view: &'a View, params: &'a Params, team: &'a [Pos], tracker: &'a Tracker) -> Self {
        let scores = view.scores();
        let seat = view.seat();
        let round = view.round();
        let foes = &tracker.foes;
        let is_duel = scores.len() == 2;

        let best_rival = (0..scores.len()).filter(|&other| other != seat).map(|other| scores[other]).max();
        let lead = i64::from(scores[seat]) - i64::from(best_rival.unwrap_or(0));

        let suspicion = if is_duel { params.suspicion * (1.0 - round as f32 / SUSPICION_ROUNDS) } else { 0.0 };
        let total_hostility: f32 = foes.iter().map(|foe| foe.hostility().max(suspicion)).sum();
        let hostility = total_hostility / foes.len().max(1) as f32;
        let lead_bonus = if is_duel && lead <= 0 { params.first_blood * hostility / team.len() as f32 } else { 0.0 };

        let known_foes = foes.iter().filter(|foe| foe.is_known());
        let mut situation = Self {
            board: view.board(),
            seat,
            round,
            scores,
            params,
            team,
            foes,
            tracker,
            lead,
            lead_bonus,
            dangers: known_foes.map(|foe| Danger::new(foe, params, suspicion)).collect(),
            followers: find_followers(team, foes),
            idle_rates: Vec::new(),
        };
        let shadowing_rate = situation.shadowing_rate(hostility);
        situation.idle_rates =
            (0..team.len()).map(|robot| situation.rate_without_task(robot, shadowing_rate)).collect();
        situation
    }

    pub fn follower_of(&self, robot: usize) -> Option<&'a Foe> {
        self.followers[robot]
    }

    pub fn is_duel(&self) -> bool {
        self.scores.len() == 2
    }

    pub fn places(&self, crew: &[usize]) -> Vec<Pos> {
        crew.iter().map(|&robot| self.team[robot]).collect()
    }

    /// What a crew would earn by shadowing.
    pub fn idle_rate(&self, crew: &[usize]) -> f32 {
        crew.iter().map(|&robot| self.idle_rates[robot]).sum()
    }

    /// How many tries a search gets. The first rounds decide the most, and those late in a won match the least.
    pub fn tries(&self, share: f32) -> usize {
        let urgency = match self.round {
            ..=20 => 8.0,
            200.. if self.lead > 2 * SAFE_LEAD as i64 => 0.2,
            _ => 1.0,
        };
        let team_factor = (self.team.len() as f32 / 8.0).clamp(0.5, 8.0);
        (share * urgency * self.params.effort * team_factor).ceil() as usize
    }

    /// What a crew earns by closing a rectangle of `gain` cells in `rounds`, above what it would by shadowing.
    pub fn building_rate(&self, rect: Rect, gain: i32, rounds: i32, crew: &[usize]) -> f32 {
        // A robot that passes by only costs the time to mend its cut. One that means harm spoils the rectangle.
        let mut cuts = 0.0;
        let mut risk = 0.0;
        for danger in &self.dangers {
            let distance = distance_to_border(rect, danger.pos);
            if distance > rounds {
                continue;
            }
            let spare_rounds = (rounds + 1 - distance) as f32;
            let is_crossing = rect.borders(danger.pos_after(distance.max(1)));
            cuts += danger.stray_cuts * spare_rounds + if is_crossing { self.params.crossing } else { 0.0 };
            risk += danger.hostile_risk * spare_rounds + if distance == 0 { danger.blocking_risk } else { 0.0 };
        }
        risk += self.params.fragility * cuts;

        let takes_lead = i64::from(gain) > (-self.lead).max(0);
        let bonus = if takes_lead { self.lead_bonus * crew.len() as f32 } else { 0.0 };
        let worth = gain as f32 + bonus;

        let walk_to_cut = 2.0 + (rect.width() + rect.height()) as f32 / crew.len() as f32;
        let mending = self.params.mending * cuts * walk_to_cut;
        let time = rounds as f32 + mending + self.params.overhead;
        chance_of_success(risk) * worth / time - self.idle_rate(crew)
    }

    /// What a cell denied is worth, beside a cell gained.
    pub fn denial_weight(&self) -> f32 {
        if self.is_duel() { self.params.cutting } else { self.params.crowd_cutting }
    }

    /// How much a rival's loss is our gain: wholly in a duel, and in a crowd mostly if it is the leader's.
    pub fn rivalry(&self, rival: Seat) -> f32 {
        let weight = |seat: Seat| {
            let padded_score = self.scores[seat] as f32 + 50.0;
            padded_score * padded_score
        };
        let rivals = (0..self.scores.len()).filter(|&seat| seat != self.seat);
        weight(rival) / rivals.map(weight).sum::<f32>()
    }

    /// What a robot earns by shadowing a foe that is right beside it. `hostility` is the mean of the foes'.
    fn shadowing_rate(&self, hostility: f32) -> f32 {
        let Params { stealing, marking, .. } = *self.params;
        let lead = self.lead as f32;
        if !self.is_duel() {
            0.0
        } else if self.lead > 0 {
            stealing + (marking - stealing) * lead / (lead + SAFE_LEAD)
        } else if self.scores[self.seat] == 0 {
            // Against a hostile enemy the first point comes before all else.
            stealing * (1.0 - hostility) * (self.round as f32 / SUSPICION_ROUNDS).min(1.0)
        } else {
            stealing
        }
    }

    fn rate_without_task(&self, robot: usize, shadowing_rate: f32) -> f32 {
        if self.followers[robot].is_some() {
            // A robot that pins its follower while we lead is doing the best that it can.
            return if self.is_duel() && self.lead > 0 { self.params.marking } else { 0.0 };
        }
        let targets = self.foes.iter().filter(|foe| foe.is_building() && (self.lead > 0 || foe.hostility() < 0.5));
        let Some(distance) = targets.map(|foe| foe.pos.distance(self.team[robot])).min() else { return 0.0 };
        shadowing_rate * self.params.range / (self.params.range + distance as f32)
    }
}

/// For each of our robots, the foe that follows it.
fn find_followers<'a>(team: &[Pos], foes: &'a [Foe]) -> Vec<Option<&'a Foe>> {
    let mut followers = vec![None; team.len()];
    for foe in foes {
        let Some(prey) = foe.follows() else { continue };
        // Of robots on one cell there is no telling which is meant, but a follower holds only one.
        let mut candidates = std::iter::once(prey).chain(0..team.len());
        if let Some(robot) = candidates.find(|&robot| team[robot] == team[prey] && followers[robot].is_none()) {
            followers[robot] = Some(foe);
        }
    }
    followers
}

/// About `exp(-risk)`. A series stands in for the exponential, whose last digits differ between platforms.
fn chance_of_success(risk: f32) -> f32 {
    if risk > MAX_RISK { 0.0 } else { 1.0 / (1.0 + risk * (1.0 + risk * (0.5 + risk / 6.0))) }
}
