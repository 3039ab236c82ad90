//! Short matches that show whether a bot works.

use std::time::Duration;

use super::{Bot, Catalogue, Limits, Seating};
use crate::files::Result;
use crate::game::{Collisions, Rules, Seat};
use crate::sim::{Fault, Keep};

pub struct Trial {
    pub title: &'static str,
    pub rules: Rules,
    /// The bots in the seats before the one on trial.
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
        let rules = |width, height, robots| Rules { robots, max_rounds: 150, ..Rules::sized(width, height) };
        [
            Self { title: "50 × 50, a duel", rules: rules(50, 50, 8), rivals: &["diamond"] },
            Self { title: "3 × 3, alone, 1 robot", rules: rules(3, 3, 1), rivals: &[] },
            Self {
                title: "70 × 5, the 2002 collisions",
                rules: Rules { collisions: Collisions::Any, ..rules(70, 5, 3) },
                rivals: &["random"],
            },
            Self {
                title: "20 × 30, 4 players, vision 2",
                rules: Rules { vision: Some(2), ..rules(20, 30, 4) },
                rivals: &["mondrian", "chaser", "idle"],
            },
            Self { title: "100 × 100, 64 robots", rules: rules(100, 100, 64), rivals: &["mondrian"] },
        ]
    }

    pub fn seat(&self) -> Seat {
        self.rivals.len()
    }

    pub fn run(&self, bot: &Bot, catalogue: &Catalogue, limits: Limits) -> Result<TrialReport> {
        let rivals = self.rivals.iter().map(|name| catalogue.find(name)).collect::<Result<Vec<_>>>()?;
        let mut outcome =
            Seating::new(limits).start(rivals.iter().chain([bot]), self.rules, Self::SEED, Keep::Everything)?.finish();
        let fault = outcome.record.faults[self.seat()].take();
        let answered = fault.as_ref().map_or(usize::MAX, |fault| fault.round as usize);
        let times = outcome.record.diaries[self.seat()].thinking_us.iter().take(answered);
        let mut times = times.map(|&micros| Duration::from_micros(micros.into()));
        let first_reply = times.next().unwrap_or_default();
        let mut replies: Vec<Duration> = times.collect();
        replies.sort();
        Ok(TrialReport {
            score: outcome.game.scores()[self.seat()],
            rounds: outcome.game.round(),
            fault,
            first_reply,
            replies,
        })
    }
}
