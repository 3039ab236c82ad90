//! Short matches that show whether a bot works.

use std::time::Duration;

use rectangles_base::Result;
use rectangles_core::{Collisions, Fault, Keep, Rules, Seat};

use super::bot::Bot;
use super::limits::Limits;
use super::match_builder::MatchBuilder;
use super::resolver::Resolver;

const ROUNDS: u32 = 150;

pub struct Trial {
    pub title: &'static str,
    pub rules: Rules,
    /// The shipped bots in the seats before the one on trial.
    pub rivals: &'static [&'static str],
}

pub struct TrialReport {
    pub score: u32,
    pub rounds: u32,
    pub fault: Option<Fault>,
    pub first_reply: Duration,
    /// The later replies' times, shortest first.
    pub replies: Vec<Duration>,
}

impl Trial {
    pub const SEED: u64 = 1;

    /// The standard game, then the corners of the rules where bots usually trip.
    pub fn suite() -> [Self; 5] {
        let rules = |width, height, robots| Rules::sized(width, height).with_robots(robots).with_max_rounds(ROUNDS);
        [
            Self { title: "50 × 50, a duel", rules: rules(50, 50, 8), rivals: &["diamond"] },
            Self { title: "3 × 3, alone, 1 robot", rules: rules(3, 3, 1), rivals: &[] },
            Self {
                title: "70 × 5, the 2002 collisions",
                rules: rules(70, 5, 3).with_collisions(Collisions::Any),
                rivals: &["random"],
            },
            Self {
                title: "20 × 30, 4 players, vision 2",
                rules: rules(20, 30, 4).with_vision(Some(2)),
                rivals: &["mondrian", "chaser", "idle"],
            },
            Self { title: "100 × 100, 64 robots", rules: rules(100, 100, 64), rivals: &["mondrian"] },
        ]
    }

    pub fn seat(&self) -> Seat {
        self.rivals.len()
    }

    pub fn run(&self, bot: &Bot, resolver: &Resolver, limits: Limits) -> Result<TrialReport> {
        let rivals: Vec<Bot> = self.rivals.iter().map(|name| resolver.shipped(name)).collect();
        let mut builder = MatchBuilder::new(limits.for_a_trial());
        builder.forbid_surplus_replies = true;
        let mut outcome = builder.start(rivals.iter().chain([bot]), self.rules, Self::SEED, Keep::Everything)?.finish();

        let fault = outcome.record.faults[self.seat()].take();
        let answered_rounds = fault.as_ref().map_or(usize::MAX, |fault| fault.round as usize);
        let thinking_us = outcome.record.logs[self.seat()].thinking_us.iter().take(answered_rounds);
        let mut times = thinking_us.map(|&micros| Duration::from_micros(micros.into()));
        let first_reply = times.next().unwrap_or_default();
        let mut replies: Vec<Duration> = times.collect();
        replies.sort();

        let score = outcome.game.scores()[self.seat()];
        Ok(TrialReport { score, rounds: outcome.game.round(), fault, first_reply, replies })
    }
}
