//! A tournament's matches, each worked out from its index.
//!
//! The plan is a series of passes, one for each game. A pass has every line-up of every setting once, so a run that is
//! stopped is balanced, and more games only add matches at the end.

use serde::Serialize;

use super::lineups::{choose, combination, rank_of, sampled};
use crate::scenario::{Scenario, distinct_or};
use rectangles_base::check_range;
use rectangles_base::{Error, Result, plural};
use rectangles_core::Rules;
use rectangles_core::derive_seed;

const MOST_MATCHES: u64 = 10_000_000_000;
const MOST_BOTS: usize = 500;
const DEFAULT_GAMES: u64 = 100;

/// One cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Setting {
    pub rules: Rules,
    pub players: usize,
}

impl std::fmt::Display for Setting {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}, {}", plural(self.players, "player"), self.rules)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub seed: u64,
    pub bots: Vec<String>,
    pub settings: Vec<Setting>,
    pub games: u64,
    /// Whether the first bot is in every match.
    pub gauntlet: bool,
    /// The most line-ups of a setting.
    pub sample: Option<u64>,
}

/// One match of a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScheduledMatch {
    pub index: u64,
    pub game: u64,
    pub setting: usize,
    pub seed: u64,
    /// Bots by seat.
    pub seats: Vec<usize>,
}

impl Plan {
    /// `bots` are the entrants' names, which must differ.
    pub fn new(scenario: &Scenario, bots: Vec<String>, seed: u64) -> Result<Self> {
        let settings = Self::settings_of(scenario)?;
        let games = scenario.games.unwrap_or(DEFAULT_GAMES);
        let plan = Self { seed, bots, settings, games, gauntlet: scenario.gauntlet, sample: scenario.sample };
        plan.check().map_err(Error::Input)?;
        Ok(plan)
    }

    /// Not empty.
    pub fn settings_of(scenario: &Scenario) -> Result<Vec<Setting>> {
        let players = distinct_or(&scenario.players, 2);
        Ok(scenario
            .rules_grid()?
            .into_iter()
            .flat_map(|rules| players.iter().map(move |&players| Setting { rules, players }))
            .collect())
    }

    pub fn check(&self) -> Result<(), String> {
        check_range("the number of bots", self.bots.len(), 1..=MOST_BOTS)?;
        for setting in &self.settings {
            setting.rules.check(setting.players)?;
            if setting.players > self.bots.len() {
                let (players, bots) = (setting.players, self.bots.len());
                return Err(format!(
                    "matches of {players} players need at least {players} bots, not {bots}; a bot may be entered twice"
                ));
            }
        }
        match self.matches() {
            0 => Err("the plan has no matches".to_owned()),
            1..=MOST_MATCHES => Ok(()),
            _ => Err(format!(
                "the plan has more than the limit of {}; lower --games, or use --sample",
                plural(MOST_MATCHES, "match")
            )),
        }
    }

    pub fn matches(&self) -> u64 {
        self.pass_length().saturating_mul(self.games)
    }

    pub fn fixture(&self, index: u64) -> ScheduledMatch {
        let (game, mut number) = (index / self.pass_length(), index % self.pass_length());
        let mut setting = 0;
        while number >= self.lineups(setting) {
            number -= self.lineups(setting);
            setting += 1;
        }
        let (pool, picks) = self.pool_and_picks(setting);
        let mut seed = derive_seed(self.seed, "setting", setting as u64);
        let picked = if self.is_sampled(setting) {
            sampled(pool, picks, number, seed)
        } else {
            combination(pool, picks, number)
        };
        if self.is_sampled(setting) {
            seed = derive_seed(seed, "line-up", number);
        }
        let fixed = usize::from(self.gauntlet);
        let mut seats: Vec<usize> = (0..fixed).chain(picked.into_iter().map(|bot| bot + fixed)).collect();

        // Names decide seats and seeds, so a match stays the same when other bots join or the order of entry changes.
        seats.sort_by_key(|&bot| &self.bots[bot]);
        seed = seats.iter().fold(seed, |seed, &bot| derive_seed(seed, &self.bots[bot], 0));
        let turn = (seed + game) % seats.len() as u64;
        seats.rotate_left(turn as usize);
        ScheduledMatch { index, game, setting, seed: derive_seed(seed, "game", game), seats }
    }

    /// The index of a match, in a plan that is not [sampled](Self::samples).
    pub fn index_of(&self, game: u64, setting: usize, seats: &[usize]) -> u64 {
        let fixed = usize::from(self.gauntlet);
        let mut picked: Vec<usize> = seats.iter().filter_map(|bot| bot.checked_sub(fixed)).collect();
        picked.sort_unstable();
        game * self.pass_length() + (0..setting).map(|earlier| self.lineups(earlier)).sum::<u64>() + rank_of(&picked)
    }

    /// Whether any combination of bots is left out.
    pub fn samples(&self) -> bool {
        (0..self.settings.len()).any(|setting| self.is_sampled(setting))
    }

    /// The number of matches in one game's pass.
    pub fn pass_length(&self) -> u64 {
        (0..self.settings.len()).map(|setting| self.lineups(setting)).fold(0, u64::saturating_add)
    }

    fn lineups(&self, setting: usize) -> u64 {
        let (pool, picks) = self.pool_and_picks(setting);
        choose(pool, picks).min(self.sample.unwrap_or(u64::MAX))
    }

    fn is_sampled(&self, setting: usize) -> bool {
        let (pool, picks) = self.pool_and_picks(setting);
        self.lineups(setting) < choose(pool, picks)
    }

    fn pool_and_picks(&self, setting: usize) -> (usize, usize) {
        let fixed = usize::from(self.gauntlet);
        (self.bots.len() - fixed, self.settings[setting].players - fixed)
    }
}
