//! Plays two bots until a sequential test knows which is better.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::tally::Results;
use super::{MatchResult, Replays, Runner, Sprt, Tally, Verdict};
use rectangles_base::Result;

pub struct Duel {
    pub sprt: Sprt,
    /// The first bot's.
    pub results: Results,
    pub tally: Tally,
    pub verdict: Verdict,
}

impl Duel {
    /// Results count in the order of the plan. Taken as they finish, quick games would count first and bias the stop.
    pub fn play(
        runner: &Runner,
        sprt: Sprt,
        mut watch: impl FnMut(&Self, Option<&MatchResult>) -> ControlFlow<()>,
    ) -> Result<Self> {
        let mut duel = Self { sprt, results: Results::default(), tally: Tally::new(2), verdict: Verdict::Undecided };
        let mut early = BTreeMap::new();
        runner.run(0..runner.plan.matches(), Replays::None, |played| {
            early.extend(played.map(|played| (played.index, played)));
            while let Some(played) = early.remove(&duel.tally.matches) {
                duel.count(&played);
                if watch(&duel, Some(&played)).is_break() || duel.verdict != Verdict::Undecided {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(watch(&duel, None))
        })?;
        Ok(duel)
    }

    fn count(&mut self, played: &MatchResult) {
        let first = usize::from(played.seats[0].bot != 0);
        self.results.count(played.seats[first].rank, played.seats[1 - first].rank, played.seats[first].score);
        self.tally.add(played);
        self.verdict = self.sprt.verdict(self.results);
    }

    /// The first bot's advantage in Elo, and half the width of its 95% interval.
    pub fn advantage(&self) -> (f64, f64) {
        let rating = self.tally.orders.fit(2)[0];
        (2.0 * rating.elo, 2.0 * rating.margin)
    }
}
