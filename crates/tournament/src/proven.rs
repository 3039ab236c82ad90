//! The entrants that passed their trial. When one of them fails early in a match, the machine may be to blame.

use std::sync::atomic::{AtomicBool, Ordering};

use rectangles_base::Result;
use rectangles_bots::{Bot, Limits, Trial, suspicion};
use rectangles_sim::engine::Outcome;

pub struct Proven {
    trial: Trial,
    limits: Limits,
    /// In the plan's order.
    passes: Vec<AtomicBool>,
}

impl Proven {
    pub fn new(trial: Trial, limits: Limits, passed: &[bool]) -> Self {
        Self { trial, limits, passes: passed.iter().copied().map(AtomicBool::new).collect() }
    }

    /// Fails if a fault in this match is the machine's trouble. `seats` says which of the `bots` played it.
    pub fn check(&self, bots: &[Option<Bot>], seats: &[usize], outcome: &Outcome) -> Result<()> {
        let proven = |index: usize| {
            bots[index].as_ref().filter(|bot| bot.program().is_some() && self.passes[index].load(Ordering::Relaxed))
        };
        for (&index, fault) in seats.iter().zip(&outcome.record.faults) {
            let is_early = fault.as_ref().is_some_and(|fault| Some(fault.round) <= self.trial.rounds);
            let Some(suspect) = proven(index).filter(|_| is_early) else { continue };
            let mut witnesses = (0..bots.len()).filter(|&other| other != index).filter_map(proven).peekable();
            if witnesses.peek().is_some() && !suspicion::try_again(&self.trial, suspect, witnesses, self.limits)? {
                self.passes[index].store(false, Ordering::Relaxed);
            }
        }
        Ok(())
    }
}
