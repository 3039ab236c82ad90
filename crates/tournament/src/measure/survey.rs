//! Plays a plan, and sums the traces of its matches for each bot and setting.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use rectangles_base::Result;
use rectangles_core::{Finish, Keep, Seat};
use rectangles_ratings::{Mean, Ratio, Samples, Share};
use rectangles_sim::engine::Outcome;
use serde::Serialize;

use super::alarms::Alarms;
use super::trace::MatchTrace;
use crate::fault_counts::FaultCount;
use crate::match_result::{MatchResult, Replays};
use crate::plan::Setting;
use crate::runner::Runner;

/// Scores are noted at so many rounds, evenly spaced.
const CHECKPOINTS: u32 = 50;

/// One bot in one setting, against all opponents or against one. This is also the layout of its JSON.
#[derive(Serialize)]
pub struct Measured {
    pub name: String,
    pub against: Option<String>,
    pub setting: Setting,
    #[serde(flatten)]
    pub count: FaultCount,
    /// The matches in which an opponent faulted.
    pub opponent_faults: u64,
    /// First alone. `None` if someone faulted in every match.
    pub wins: Option<Share>,
    pub draws: usize,
    /// `None` if it faulted in every match.
    pub score: Option<Mean>,
    /// The rounds of its first claim, and by which it had a quarter, a half and three quarters of its final score.
    pub milestones: [Option<Mean>; 4],
    pub by_round: Vec<Checkpoint>,
    pub detector: Option<Detector>,
}

impl Measured {
    pub fn label(&self) -> String {
        match &self.against {
            Some(against) => format!("{} against {against}", self.name),
            None => self.name.clone(),
        }
    }
}

#[derive(Serialize)]
pub struct Checkpoint {
    pub round: u32,
    pub score: Option<Mean>,
    /// How often it was ahead of all others. `None` if someone faulted in every match.
    pub leading: Option<Share>,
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

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RowKey {
    setting: usize,
    bot: usize,
    opponent: Option<usize>,
}

#[derive(Default)]
struct Sums {
    count: FaultCount,
    opponent_faults: u64,
    has_clean_match: bool,
    wins: usize,
    draws: usize,
    score: Samples,
    milestones: [Samples; 4],
    by_round: BTreeMap<u32, CheckpointSums>,
    detector: DetectorSums,
}

#[derive(Default)]
struct CheckpointSums {
    score: Samples,
    leads: usize,
}

#[derive(Default)]
struct DetectorSums {
    precision: Ratio,
    recall: Ratio,
    false_alarms: Ratio,
    delay: Ratio,
}

impl DetectorSums {
    fn add(&mut self, alarms: Alarms) {
        self.precision.add(alarms.rightly_alarmed, alarms.alarmed);
        self.recall.add(alarms.rightly_alarmed, alarms.chased);
        self.false_alarms.add(alarms.alarmed - alarms.rightly_alarmed, alarms.rounds - alarms.chased);
        self.delay.add(alarms.delay, alarms.noticed);
    }

    fn means(&self) -> Detector {
        Detector {
            precision: self.precision.mean(),
            recall: self.recall.mean(),
            false_alarms: self.false_alarms.mean(),
            delay: self.delay.mean(),
        }
    }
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
    /// By setting, bot and opponent, in the plan's order. `watch` sees each result, and is also called now and then
    /// without one. If it breaks, the rows are of the matches so far.
    pub fn run(&self, mut watch: impl FnMut(Option<&MatchResult>) -> ControlFlow<()>) -> Result<Vec<Measured>> {
        let keep = if self.detectors { Keep::Everything } else { Keep::Moves };
        let summarise = |scheduled, outcome: Outcome| {
            (MatchResult::new(&scheduled, &outcome, Replays::None), MatchTrace::of_seats(&outcome.record))
        };

        let mut rows = BTreeMap::<RowKey, Sums>::new();
        self.runner.run_with(self.runner.plan.playing_order(), keep, summarise, |summary| {
            let Some((result, traces)) = summary else { return Ok(watch(None)) };
            for seat in 0..result.seats.len() {
                self.add(rows.entry(self.row_of(&result, seat)).or_default(), seat, &result, &traces);
            }
            Ok(watch(Some(&result)))
        })?;
        Ok(rows.into_iter().map(|(key, sums)| self.measured(&key, sums)).collect())
    }

    fn row_of(&self, result: &MatchResult, seat: Seat) -> RowKey {
        let names_opponent = self.by_opponent && result.seats.len() == 2;
        let opponent = names_opponent.then(|| result.seats[1 - seat].bot);
        RowKey { setting: result.setting, bot: result.seats[seat].bot, opponent }
    }

    fn add(&self, sums: &mut Sums, seat: Seat, result: &MatchResult, traces: &[MatchTrace]) {
        let own = &result.seats[seat];
        let rivals: Vec<Seat> = (0..result.seats.len()).filter(|&rival| rival != seat).collect();
        let has_rival_faulted = rivals.iter().any(|&rival| result.seats[rival].fault.is_some());
        sums.count.add_match(own.fault.as_ref());
        sums.opponent_faults += u64::from(has_rival_faulted);
        sums.has_clean_match |= own.fault.is_none() && !has_rival_faulted;

        sums.wins += usize::from(result.finish_of(own) == Finish::Win);
        sums.draws += usize::from(result.finish_of(own) == Finish::Draw);

        let trace = &traces[seat];
        sums.score.add(trace.final_score());
        for (quarters, samples) in (0..).zip(&mut sums.milestones) {
            if let Some(round) = trace.round_of(quarters) {
                samples.add(round);
            }
        }
        for round in (0..=self.until).step_by(self.until.div_ceil(CHECKPOINTS) as usize) {
            let score = trace.score_at(round);
            let checkpoint = sums.by_round.entry(round).or_default();
            checkpoint.score.add(score);
            let is_playing = |seat: Seat| result.seats[seat].fault.as_ref().is_none_or(|fault| round < fault.round);
            let is_behind = |&rival: &Seat| !is_playing(rival) || traces[rival].score_at(round) < score;
            checkpoint.leads += usize::from(is_playing(seat) && rivals.iter().all(is_behind));
        }
        if self.detectors {
            sums.detector.add(trace.alarms);
        }
    }

    fn measured(&self, key: &RowKey, sums: Sums) -> Measured {
        let plan = &self.runner.plan;
        let share = |count| sums.has_clean_match.then(|| Share::new(count, sums.count.matches as usize));
        let checkpoint = |(&round, at): (&u32, &CheckpointSums)| Checkpoint {
            round,
            score: at.score.mean(),
            leading: share(at.leads),
        };
        Measured {
            name: plan.bots[key.bot].clone(),
            against: key.opponent.map(|opponent| plan.bots[opponent].clone()),
            setting: plan.settings[key.setting],
            opponent_faults: sums.opponent_faults,
            wins: share(sums.wins),
            draws: sums.draws,
            score: if sums.count.is_every_match() { None } else { sums.score.mean() },
            milestones: sums.milestones.map(Samples::mean),
            by_round: sums.by_round.iter().map(checkpoint).collect(),
            detector: self.detectors.then(|| sums.detector.means()),
            count: sums.count,
        }
    }
}
