//! Plays two bots until a sequential test knows which is better.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use rectangles_base::Result;
use rectangles_core::Finish;
use rectangles_ratings::{Mean, Results, Sprt, Verdict};

use super::fault_counts::FaultCounts;
use super::match_result::{MatchResult, Replays};
use super::runner::Runner;
use super::tally::Tally;

pub struct Duel {
    pub sprt: Sprt,
    /// The first bot's.
    pub results: Results,
    pub tally: Tally,
    pub faults: FaultCounts,
}

impl Duel {
    /// Results count in the order of the plan. Taken as they finish, quick games would count first and bias the stop.
    pub fn play(
        runner: &Runner,
        sprt: Sprt,
        mut watch: impl FnMut(&Self, Option<&MatchResult>) -> ControlFlow<()>,
    ) -> Result<Self> {
        let faults = FaultCounts::new(&runner.plan.bots);
        let mut duel = Self { sprt, results: Results::default(), tally: Tally::new(2), faults };
        let mut early = BTreeMap::new();
        runner.run(0..runner.plan.matches(), Replays::None, |result| {
            if let Some(result) = result {
                early.insert(result.index, result);
            }
            while let Some(result) = early.remove(&duel.tally.matches) {
                duel.count(&result);
                if watch(&duel, Some(&result)).is_break() || sprt.verdict(duel.results) != Verdict::Undecided {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(watch(&duel, None))
        })?;
        Ok(duel)
    }

    /// There is none on a bot that never finished a match.
    pub fn verdict(&self) -> Verdict {
        if self.faults.never_finished().is_some() { Verdict::Undecided } else { self.sprt.verdict(self.results) }
    }

    /// The first bot's advantage in Elo, if both have finished a match.
    pub fn advantage(&self) -> Option<Mean> {
        if self.faults.never_finished().is_some() {
            return None;
        }
        // Ratings are centred, so each of the two is half of the difference.
        let rating = self.tally.orders.fit(2)[0]?;
        Some(Mean { mean: 2.0 * rating.elo, margin: rating.margin.map(|margin| 2.0 * margin) })
    }

    fn count(&mut self, result: &MatchResult) {
        let first = result.seat_of(0).expect("both bots are in every match");
        let mut counted = result.clone();
        if result.seats.iter().all(|seat| seat.fault.is_some()) {
            // Both have lost, which is no evidence for either.
            for seat in &mut counted.seats {
                seat.rank = 1;
            }
            self.results.count(Finish::Draw, first.score);
        } else {
            self.results.count(result.finish_of(first), first.score);
        }
        self.tally.add(&counted);
        self.faults.add(result);
    }
}
