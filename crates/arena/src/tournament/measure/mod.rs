//! What standings leave out: when bots score, and how well they notice chasers.

mod course;

use std::collections::BTreeMap;

use serde::Serialize;

use self::course::Course;
use super::estimate::{Mean, Ratio, Samples, Share};
use super::{Runner, Setting};
use rectangles_base::Result;
use rectangles_core::Keep;
use rectangles_sim::engine::Outcome;

/// Scores are noted at so many rounds, evenly spaced.
const CHECKPOINTS: u32 = 50;

/// One bot in one setting, against all opponents or against one. This is also the layout of its JSON.
#[derive(Serialize)]
pub struct Measured {
    pub name: String,
    pub against: Option<String>,
    pub setting: Setting,
    pub matches: usize,
    /// First alone.
    pub wins: Share,
    pub draws: usize,
    pub score: Option<Mean>,
    /// The rounds of its first claim, and by which it had a quarter, a half and three quarters of its final score.
    pub milestones: [Option<Mean>; 4],
    pub by_round: Vec<Checkpoint>,
    pub detector: Option<Detector>,
}

#[derive(Serialize)]
pub struct Checkpoint {
    pub round: u32,
    pub score: Option<Mean>,
    /// How often it was ahead of all others.
    pub leading: Share,
}

/// All but the delay are shares of a robot's rounds.
#[derive(Serialize)]
pub struct Detector {
    pub precision: Option<Mean>,
    pub recall: Option<Mean>,
    /// Of the rounds in which it was not chased.
    pub false_alarms: Option<Mean>,
    pub delay: Option<Mean>,
}

#[derive(Default)]
struct Sums {
    matches: usize,
    wins: usize,
    draws: usize,
    score: Samples,
    milestones: [Samples; 4],
    by_round: BTreeMap<u32, (Samples, usize)>,
    detector: [Ratio; 4],
}

pub struct Survey<'a> {
    pub runner: &'a Runner,
    /// Scores are followed up to this round.
    pub until: u32,
    pub detectors: bool,
    /// Whether each opponent of a duel gets a row of its own.
    pub by_opponent: bool,
}

impl Survey<'_> {
    /// By setting, bot and opponent, in the plan's order.
    pub fn run(&self, progress: impl Fn() + Sync) -> Result<Vec<Measured>> {
        let plan = &self.runner.plan;
        let keep = if self.detectors { Keep::Everything } else { Keep::Moves };
        let summarise = |scheduled, outcome: Outcome| (scheduled, Course::of_seats(&outcome.record), outcome.ranks);
        let mut all = BTreeMap::<_, Sums>::new();
        self.runner.run_with(0..plan.matches(), keep, summarise, |summary| {
            if let Some((scheduled, courses, ranks)) = summary {
                for (seat, &bot) in scheduled.seats.iter().enumerate() {
                    let opponent = (self.by_opponent && courses.len() == 2).then(|| scheduled.seats[1 - seat]);
                    self.add(all.entry((scheduled.setting, bot, opponent)).or_default(), seat, &courses, &ranks);
                }
                progress();
            }
            Ok(std::ops::ControlFlow::Continue(()))
        })?;
        let measured = |((setting, bot, opponent), sums): ((usize, usize, Option<usize>), Sums)| {
            let [precision, recall, false_alarms, delay] = sums.detector.each_ref().map(Ratio::mean);
            let checkpoint = |(round, (score, leads)): (u32, (Samples, usize))| Checkpoint {
                round,
                score: score.mean(),
                leading: Share::new(leads, sums.matches),
            };
            Measured {
                name: plan.bots[bot].clone(),
                against: opponent.map(|opponent| plan.bots[opponent].clone()),
                setting: plan.settings[setting],
                matches: sums.matches,
                wins: Share::new(sums.wins, sums.matches),
                draws: sums.draws,
                score: sums.score.mean(),
                milestones: sums.milestones.map(Samples::mean),
                by_round: sums.by_round.into_iter().map(checkpoint).collect(),
                detector: self.detectors.then_some(Detector { precision, recall, false_alarms, delay }),
            }
        };
        Ok(all.into_iter().map(measured).collect())
    }

    fn add(&self, sums: &mut Sums, seat: usize, courses: &[Course], ranks: &[u32]) {
        let (own, rivals) = (&courses[seat], (0..courses.len()).filter(|&rival| rival != seat));
        let is_alone = rivals.clone().all(|rival| ranks[rival] > 1);
        sums.matches += 1;
        sums.wins += usize::from(ranks[seat] == 1 && is_alone);
        sums.draws += usize::from(ranks[seat] == 1 && !is_alone);
        sums.score.add(own.score_at(u32::MAX));
        for (quarters, samples) in (0..).zip(&mut sums.milestones) {
            own.round_of(quarters).into_iter().for_each(|round| samples.add(round));
        }
        for round in (0..=self.until).step_by(self.until.div_ceil(CHECKPOINTS) as usize) {
            let (score, leads) = sums.by_round.entry(round).or_default();
            score.add(own.score_at(round));
            *leads += usize::from(rivals.clone().all(|rival| courses[rival].score_at(round) < own.score_at(round)));
        }
        let alarms = own.alarms;
        let ratios = [
            (alarms.rightly_alarmed, alarms.alarmed),
            (alarms.rightly_alarmed, alarms.chased),
            (alarms.alarmed - alarms.rightly_alarmed, alarms.rounds - alarms.chased),
            (alarms.delay, alarms.noticed),
        ];
        sums.detector
            .iter_mut()
            .zip(ratios)
            .filter(|_| self.detectors)
            .for_each(|(ratio, (part, whole))| ratio.add(part, whole));
    }
}

impl Measured {
    pub fn label(&self) -> String {
        self.against.as_ref().map_or(self.name.clone(), |against| format!("{} against {against}", self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::course::Alarms;
    use super::*;

    #[test]
    fn alarms_are_scored_round_by_round_and_chase_by_chase() {
        let (chased, alarmed) = ("..####..###.", ".#..###.....");
        let mut alarms = Alarms::default();
        alarms.count(&Vec::from_iter(chased.chars().zip(alarmed.chars()).map(|(a, b)| (a == '#', b == '#'))));
        assert_eq!(alarms, Alarms { rounds: 12, chased: 7, alarmed: 4, rightly_alarmed: 2, noticed: 1, delay: 2 });
    }

    #[test]
    fn a_mean_has_the_textbook_interval() {
        let mut samples = Samples::default();
        [2_u32, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| samples.add(value));
        assert_eq!(format!("{:.3}", samples.mean().unwrap()), "5.000 ± 1.482");
    }
}
