//! Seats bots at a match.

use std::collections::HashSet;

use super::{Bot, Brain};
use crate::files::Result;
use crate::game::Rules;
use crate::sim::{Entrant, Keep, Match, Setup};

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

/// Sets up one match after another.
#[derive(Default)]
pub struct Seating {}

impl Seating {
    /// The rules must have been checked for this many bots.
    pub fn setup<'a>(
        &self,
        bots: impl IntoIterator<Item = &'a Bot>,
        rules: Rules,
        seed: u64,
        keep: Keep,
    ) -> Result<Setup> {
        let entrant = |bot: &Bot| match &bot.brain {
            Brain::Recipe(recipe) => Entrant { name: bot.name.clone(), recipe: Some(recipe.clone()) },
        };
        let entrants = bots.into_iter().map(entrant).collect();
        Ok(Setup { rules, seed, entrants, outsiders: Vec::new(), keep, branch_of: None })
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
