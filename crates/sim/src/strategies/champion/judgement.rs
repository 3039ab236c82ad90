//! What a job is worth this round, in cells for each round that it takes.

use super::forecast::Threat;
use super::scout::{Foe, Scout};
use super::shapes::distance_to_border;
use super::style::Style;
use crate::prelude::*;

/// A follower all but certainly spoils a rectangle that it can reach.
const FOLLOWER_RISK: f32 = 1.2;
/// A job with more risk than this is hopeless, and would only draw for the enemy.
const MOST_RISK: f32 = 4.0;
/// With this lead, half of the way from stealing to marking is gone.
const SAFE_LEAD: f32 = 60.0;
const PATIENCE: f32 = 10.0;
/// The rounds in which the first suspicion gives way to what has been seen.
const ACQUAINTANCE: f32 = 12.0;

/// What a foe may do to a border that it can reach.
struct Danger {
    pos: Pos,
    step: Pos,
    /// Cuts by accident, for each round that it has to spare.
    stray: f32,
    /// The risk of cuts on purpose, for each such round.
    hostile: f32,
    /// The risk if it stands on the border.
    squatting: f32,
}

pub struct Situation<'a> {
    pub board: &'a Board,
    pub seat: Seat,
    pub round: u32,
    pub scores: &'a [u32],
    pub style: &'a Style,
    pub team: &'a [Pos],
    pub foes: &'a [Foe],
    pub scout: &'a Scout,
    /// Over the best rival.
    pub lead: i64,
    /// What taking the lead is worth, in cells for each robot that works on it. Against a chaser it decides the match.
    prize: f32,
    dangers: Vec<Danger>,
    followers: Vec<Option<&'a Foe>>,
    idle_rates: Vec<f32>,
}

impl<'a> Situation<'a> {
    pub fn new(view: &'a View, style: &'a Style, team: &'a [Pos], scout: &'a Scout) -> Self {
        let (scores, seat, round) = (view.scores(), view.seat(), view.round());
        let best_rival = (0..scores.len()).filter(|&other| other != seat).map(|other| scores[other]).max();
        let suspicion = if scores.len() == 2 { style.suspicion * (1.0 - round as f32 / ACQUAINTANCE) } else { 0.0 };
        let danger = |foe: &Foe| Danger {
            pos: foe.pos,
            step: Pos::new(0, 0).after(foe.heading),
            stray: style.stray / (1.0 + foe.still_for as f32),
            hostile: if foe.follows().is_some() && foe.still_for < 3 {
                FOLLOWER_RISK
            } else {
                style.hostile * foe.hostility().max(suspicion)
            },
            squatting: foe.still_for as f32,
        };
        let dangers = scout.foes.iter().filter(|foe| foe.is_known()).map(danger).collect();
        let mut followers = vec![None; team.len()];
        for (foe, prey) in scout.foes.iter().filter_map(|foe| Some((foe, foe.follows()?))) {
            // Of robots on one cell there is no telling which is meant, but a follower holds only one.
            let robot = [prey]
                .into_iter()
                .chain(0..team.len())
                .find(|&robot| team[robot] == team[prey] && followers[robot].is_none());
            if let Some(robot) = robot {
                followers[robot] = Some(foe);
            }
        }
        let lead = i64::from(scores[seat]) - i64::from(best_rival.unwrap_or(0));
        let hostility =
            scout.foes.iter().map(|foe| foe.hostility().max(suspicion)).sum::<f32>() / scout.foes.len().max(1) as f32;
        let worth = match (scores.len(), lead > 0) {
            (2, true) => style.stealing + (style.marking - style.stealing) * lead as f32 / (lead as f32 + SAFE_LEAD),
            // Against a hostile enemy the first point comes before all else.
            (2, false) if scores[seat] == 0 => {
                style.stealing * (1.0 - hostility) * (round as f32 / ACQUAINTANCE).min(1.0)
            }
            (2, false) => style.stealing,
            _ => 0.0,
        };
        let idle_rate = |(pos, follower): (&Pos, &Option<&Foe>)| {
            let quarries = scout
                .foes
                .iter()
                .filter(|foe| follower.is_none() && foe.is_building() && (lead > 0 || foe.hostility() < 0.5));
            // A robot that pins its follower while we lead is doing the best that it can.
            let pinning = if follower.is_some() && lead > 0 && scores.len() == 2 { style.marking } else { 0.0 };
            quarries
                .map(|foe| foe.pos.distance(*pos))
                .min()
                .map_or(pinning, |distance| worth * style.range / (style.range + distance as f32))
        };
        let prize =
            if scores.len() == 2 && lead <= 0 { style.first_blood * hostility / team.len() as f32 } else { 0.0 };
        let idle_rates = team.iter().zip(&followers).map(idle_rate).collect();
        Self {
            idle_rates,
            board: view.board(),
            seat,
            round,
            scores,
            style,
            team,
            foes: &scout.foes,
            scout,
            prize,
            lead,
            dangers,
            followers,
        }
    }

    pub fn follower_of(&self, robot: usize) -> Option<&'a Foe> {
        self.followers[robot]
    }

    pub fn is_duel(&self) -> bool {
        self.scores.len() == 2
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
        (share * urgency * self.style.effort * (self.team.len() as f32 / 8.0).clamp(0.5, 8.0)).ceil() as usize
    }

    pub fn building_rate(&self, rect: Rect, gain: i32, rounds: i32, crew: &[usize]) -> f32 {
        // A robot that passes by only costs the time to mend its cut. One that means harm spoils the rectangle.
        let (mut cuts, mut risk) = (0.0, 0.0);
        for danger in &self.dangers {
            let distance = distance_to_border(rect, danger.pos);
            if distance <= rounds {
                let (spare, steps) = ((rounds + 1 - distance) as f32, distance.max(1));
                let is_crossing =
                    rect.borders(Pos::new(danger.pos.x + danger.step.x * steps, danger.pos.y + danger.step.y * steps));
                cuts += danger.stray * spare + if is_crossing { self.style.crossing } else { 0.0 };
                risk += danger.hostile * spare + if distance == 0 { danger.squatting } else { 0.0 };
            }
        }
        risk += self.style.fragility * cuts;
        // This stands in for an exponential, whose last digits differ between platforms.
        let chance = if risk > MOST_RISK { 0.0 } else { 1.0 / (1.0 + risk * (1.0 + risk * (0.5 + risk / 6.0))) };
        let mending = self.style.mending * cuts * (2.0 + (rect.width() + rect.height()) as f32 / crew.len() as f32);
        let worth =
            gain as f32 + if i64::from(gain) > (-self.lead).max(0) { self.prize * crew.len() as f32 } else { 0.0 };
        chance * worth / (rounds as f32 + mending + self.style.overhead) - self.idle_rate(crew)
    }

    /// What a cell denied is worth, beside a cell gained.
    pub fn spite(&self) -> f32 {
        if self.is_duel() { self.style.cutting } else { self.style.crowd_cutting }
    }

    pub fn cutting_rate(&self, threat: &Threat, robot: usize) -> f32 {
        let pos = self.team[robot];
        if distance_to_border(threat.rect, pos) > threat.rounds {
            return 0.0;
        }
        let walk =
            threat.weak_point(self.board, pos).map_or(threat.rounds, |cell| cell.distance(pos).min(threat.rounds));
        // A cut that can wait is worth little now.
        let slack = (threat.rounds - walk) as f32 / PATIENCE;
        self.spite() * self.rivalry(threat.seat) * threat.stake
            / (1.0 + slack * slack)
            / ((walk + threat.rounds) as f32 / 2.0 + self.style.overhead)
            - self.idle_rate(&[robot])
    }

    /// How much a rival's loss is our gain: wholly in a duel, and in a crowd mostly if it is the leader's.
    pub fn rivalry(&self, rival: Seat) -> f32 {
        let weight = |seat: Seat| (self.scores[seat] as f32 + 50.0) * (self.scores[seat] as f32 + 50.0);
        weight(rival) / (0..self.scores.len()).filter(|&seat| seat != self.seat).map(weight).sum::<f32>()
    }
}
