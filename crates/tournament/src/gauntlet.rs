//! Plays one bot after another against a fixed field, in the same seats and on the same seeds.

use std::ops::ControlFlow;

use rectangles_base::Result;
use rectangles_bots::Bot;

use super::fault_counts::FaultCounts;
use super::header::Header;
use super::match_result::{MatchResult, Replays};
use super::merit::Merit;
use super::plan::Plan;
use super::runner::Runner;

/// Sees each result with the header that repeats it, and is also called now and then without one.
pub type Watch<'a> = dyn FnMut(&Header, Option<&MatchResult>) -> ControlFlow<()> + 'a;

pub struct Gauntlet {
    /// Its plan is a gauntlet, whose first bot, games and seed are replaced each time.
    pub(super) runner: Runner,
    /// Of all matches so far. Every bot that took the first place in the plan counts as that one.
    pub faults: FaultCounts,
}

impl Gauntlet {
    /// Many opponents in crowded matches would make more line-ups than there are matches.
    pub const MAX_LINEUPS: u64 = 50;

    pub fn new(runner: Runner) -> Self {
        Self { faults: FaultCounts::new(&runner.plan.bots), runner }
    }

    /// How many matches give each line-up of each setting one game.
    pub fn pass_length(&self) -> u64 {
        self.runner.plan.pass_length()
    }

    /// In the plan's order. `None` if `watch` breaks.
    pub fn play(&mut self, bot: &Bot, seed: u64, games: u64, watch: &mut Watch) -> Result<Option<Vec<Merit>>> {
        let limits = self.runner.limits;
        let mut bots: Vec<Bot> = self.runner.bots().cloned().collect();
        bots[0] = bot.clone();
        // The intervals of a comparison take one bot's matches to be independent of each other.
        let plan = Plan { seed, games, has_common_seeds: false, ..self.runner.plan.clone() };
        let mut header = Header::new(plan.clone(), bots.iter().map(|bot| bot.spec.clone()).collect(), limits);
        header.plan.bots[0].clone_from(&bot.name);

        let mut merits = vec![None; plan.matches() as usize];
        let mut flow = ControlFlow::Continue(());
        Runner::new(&plan, bots, limits, Some(self.runner.jobs)).run(0..plan.matches(), Replays::None, |result| {
            if let Some(result) = &result {
                let claimable = plan.settings[result.setting].rules.claimable();
                merits[result.index as usize] = Some(Merit::of(result, claimable));
                self.faults.add(result);
            }
            flow = watch(&header, result.as_ref());
            Ok(flow)
        })?;
        Ok(if flow.is_break() { None } else { merits.into_iter().collect() })
    }
}
