//! Seats bots at a match.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::outside::{Pool, Session};
use super::{Bot, Brain, Limits};
use crate::files::Result;
use crate::game::Rules;
use crate::sim::{Entrant, Keep, Match, Outsiders, Setup, seat_seed};

/// Makes names unique: the second `mondrian` becomes `mondrian#2`.
pub fn name_repeats(bots: &mut [Bot]) {
    let mut taken = HashSet::new();
    for bot in bots {
        let numbered = (2..).map(|number| format!("{}#{number}", bot.name));
        bot.name =
            [bot.name.clone()].into_iter().chain(numbered).find(|name| !taken.contains(name)).unwrap_or_default();
        taken.insert(bot.name.clone());
    }
}

/// Sets up one match after another, and keeps the processes that ask to be kept between them.
#[derive(Default)]
pub struct Seating {
    limits: Limits,
    pool: Pool,
    /// Whether outside bots' logs go to standard error as they come.
    pub echo_logs: bool,
    /// Once this is set, no round waits for a bot. Such a match must be thrown away.
    pub cancelled: Arc<AtomicBool>,
}

impl Seating {
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// The rules must have been checked for this many bots.
    pub fn setup<'a>(
        &self,
        bots: impl IntoIterator<Item = &'a Bot>,
        rules: Rules,
        seed: u64,
        keep: Keep,
    ) -> Result<Setup> {
        let mut session = Session::new(self.limits, self.pool.clone(), self.echo_logs, self.cancelled.clone());
        let mut entrants = Vec::new();
        for (seat, bot) in bots.into_iter().enumerate() {
            let recipe = match &bot.brain {
                Brain::Recipe(recipe) => Some(recipe.clone()),
                Brain::Program(program) => {
                    session.seat(seat, seat_seed(seed, seat), &bot.name, program).map(|()| None)?
                }
            };
            entrants.push(Entrant { name: bot.name.clone(), recipe });
        }
        let outsiders: Vec<Box<dyn Outsiders>> = if session.is_empty() { Vec::new() } else { vec![Box::new(session)] };
        Ok(Setup { rules, seed, entrants, outsiders, keep, branch_of: None })
    }

    pub fn start<'a>(
        &self,
        bots: impl IntoIterator<Item = &'a Bot>,
        rules: Rules,
        seed: u64,
        keep: Keep,
    ) -> Result<Match> {
        self.setup(bots, rules, seed, keep).map(Match::new)
    }
}
