//! Matches against shipped bots that show whether a bot works. `check`, tournaments and leagues all use these.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rectangles_base::Result;
use rectangles_core::{Collisions, Fault, Keep, Rules, Seat};
use rectangles_sim::engine::{Match, Outcome};

use super::bot::Bot;
use super::limits::Limits;
use super::match_builder::MatchBuilder;
use super::resolver::Resolver;

/// The shipped bot that takes a seat for which there is no entrant.
pub const STAND_IN: &str = "diamond";
const ROUNDS_IN_THE_SUITE: u32 = 150;

#[derive(Clone)]
pub struct Trial {
    pub title: String,
    pub rules: Rules,
    /// The bots in the seats before the one on trial.
    pub rivals: Vec<Bot>,
    pub seed: u64,
    /// It is stopped after this many rounds, or as soon as the bot faults. With `None` it is played to its end.
    pub rounds: Option<u32>,
    /// Once this is set, the trial ends with an error.
    pub cancelled: Arc<AtomicBool>,
}

pub struct TrialReport {
    pub outcome: Outcome,
    pub seat: Seat,
}

impl Trial {
    /// A whole match under these rules, against stand-ins.
    pub fn under(rules: Rules, players: usize, resolver: &Resolver) -> Self {
        Self::against("the contest's rules", rules, &vec![STAND_IN; players - 1], resolver)
    }

    /// The standard game, then the corners of the rules where bots usually trip.
    pub fn suite(resolver: &Resolver) -> Vec<Self> {
        let rules = |width, height, robots| {
            Rules::sized(width, height).with_robots(robots).with_max_rounds(ROUNDS_IN_THE_SUITE)
        };
        let trial = |title, rules, rivals: &[&str]| Self::against(title, rules, rivals, resolver);
        vec![
            trial("50 × 50, a duel", rules(50, 50, 8), &[STAND_IN]),
            trial("30 × 30, wet paint", rules(30, 30, 4).with_wet(16), &["chaser"]),
            trial("3 × 3, alone, 1 robot", rules(3, 3, 1), &[]),
            trial("70 × 5, the 2002 collisions", rules(70, 5, 3).with_collisions(Collisions::Any), &["random"]),
            trial(
                "20 × 30, 4 players, vision 2",
                rules(20, 30, 4).with_vision(Some(2)),
                &["mondrian", "chaser", "idle"],
            ),
            trial("100 × 100, 64 robots", rules(100, 100, 64), &["mondrian"]),
        ]
    }

    fn against(title: &str, rules: Rules, rivals: &[&str], resolver: &Resolver) -> Self {
        let rivals = rivals.iter().map(|name| resolver.shipped(name)).collect();
        Self { title: title.to_owned(), rules, rivals, seed: 1, rounds: None, cancelled: Arc::default() }
    }

    pub fn run(&self, bot: &Bot, limits: Limits) -> Result<TrialReport> {
        let mut builder = MatchBuilder::new(limits);
        builder.forbid_surplus_replies = true;
        builder.cancelled = self.cancelled.clone();
        let seat = self.rivals.len();
        let is_enough = |trial: &Match| {
            self.rounds.is_some_and(|rounds| trial.game().round() >= rounds || trial.fault_cause(seat).is_some())
        };
        let setup = builder.setup(self.rivals.iter().chain([bot]), self.rules, self.seed, Keep::Everything)?;
        Ok(TrialReport { outcome: builder.play_until(setup, is_enough)?, seat })
    }
}

impl TrialReport {
    pub fn fault(&self) -> Option<&Fault> {
        self.outcome.record.faults[self.seat].as_ref()
    }

    pub fn score(&self) -> u32 {
        self.outcome.game.scores()[self.seat]
    }

    pub fn first_reply(&self) -> Duration {
        self.reply_times().next().unwrap_or_default()
    }

    /// The later replies' times, shortest first.
    pub fn later_replies(&self) -> Vec<Duration> {
        let mut times: Vec<Duration> = self.reply_times().skip(1).collect();
        times.sort();
        times
    }

    fn reply_times(&self) -> impl Iterator<Item = Duration> {
        let answered_rounds = self.fault().map_or(usize::MAX, |fault| fault.round as usize);
        let thinking_us = self.outcome.record.logs[self.seat].thinking_us.iter().take(answered_rounds);
        thinking_us.map(|&micros| Duration::from_micros(micros.into()))
    }
}
