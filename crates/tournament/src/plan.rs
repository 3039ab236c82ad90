//! A tournament's matches, each worked out from its index.
//!
//! The plan is a series of passes, one for each game. A pass has every line-up of every setting once, so more games
//! only add matches at the end. Results files hold these indices, so what an index means must never change.

use rectangles_base::{Error, Result, check_range, plural};
use rectangles_core::{Rules, derive_seed, distinct_or};
use serde::Serialize;

use super::lineups::{choose, combination, in_balanced_order, rank_of, sampled};
use crate::scenario::Scenario;

const MAX_MATCHES: u64 = 10_000_000_000;
const MAX_BOTS: usize = 500;
const DEFAULT_GAMES: u64 = 100;
const DEFAULT_PLAYERS: usize = 2;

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
    /// The entrants' names, which differ.
    pub bots: Vec<String>,
    pub settings: Vec<Setting>,
    pub games: u64,
    /// How many bots, from the first, are in every match. With any, it is a gauntlet.
    pub fixed_bots: usize,
    /// Whether every line-up of a gauntlet has the same seeds, and its fixed bots the same seats.
    pub has_common_seeds: bool,
    /// The most line-ups of a setting.
    pub sample: Option<u64>,
    /// Whether the sample is dealt so as to link all bots, which chance alone did not.
    pub is_chained: bool,
    /// Whether a match stops once no claim can change its ranks.
    pub adjudicate: bool,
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
    pub fn new(scenario: &Scenario, bots: Vec<String>, seed: u64) -> Result<Self> {
        let mut plan = Self {
            seed,
            bots,
            settings: Self::settings_of(scenario)?,
            games: scenario.games.unwrap_or(DEFAULT_GAMES),
            fixed_bots: scenario.fixed_bots(),
            has_common_seeds: scenario.fixed_bots() > 0,
            sample: scenario.sample,
            is_chained: false,
            adjudicate: scenario.adjudicate,
        };
        plan.check().map_err(Error::Input)?;
        plan.is_chained = !plan.links_all_bots();
        Ok(plan)
    }

    /// Not empty.
    pub fn settings_of(scenario: &Scenario) -> Result<Vec<Setting>> {
        let player_counts = distinct_or(&scenario.players, DEFAULT_PLAYERS);
        let mut settings = Vec::new();
        for rules in scenario.rules_grid()? {
            settings.extend(player_counts.iter().map(|&players| Setting { rules, players }));
        }
        Ok(settings)
    }

    pub fn check(&self) -> Result<(), String> {
        let bots = check_range("the number of bots", self.bots.len(), 1..=MAX_BOTS)?;
        for &Setting { rules, players } in &self.settings {
            rules.check(players)?;
            if self.fixed_bots > players {
                return Err(format!(
                    "--fixed {} keeps more bots than a match of {} has; raise --players",
                    self.fixed_bots,
                    plural(players, "player")
                ));
            }
            if players > bots {
                return Err(format!(
                    "matches of {players} players need at least {players} bots, not {bots}; a bot may be entered twice"
                ));
            }
        }
        match self.matches() {
            0 => Err("the plan has no matches".to_owned()),
            1..=MAX_MATCHES => Ok(()),
            _ => Err(format!(
                "the plan has more than the limit of {}; lower --games, or use --sample",
                plural(MAX_MATCHES, "match")
            )),
        }
    }

    pub fn is_gauntlet(&self) -> bool {
        self.fixed_bots > 0
    }

    pub fn matches(&self) -> u64 {
        self.pass_length().saturating_mul(self.games)
    }

    /// The number of matches in one game's pass.
    pub fn pass_length(&self) -> u64 {
        (0..self.settings.len()).map(|setting| self.lineups(setting)).fold(0, u64::saturating_add)
    }

    pub fn scheduled(&self, index: u64) -> ScheduledMatch {
        let game = index / self.pass_length();
        let mut lineup = index % self.pass_length();
        let mut setting = 0;
        while lineup >= self.lineups(setting) {
            lineup -= self.lineups(setting);
            setting += 1;
        }

        let mut seed = derive_seed(self.seed, "setting", setting as u64);
        let (pool, picks) = self.pool_and_picks(setting);
        let picked;
        if self.is_sampled(setting) {
            picked = sampled(pool, picks, lineup, seed, self.is_chained);
            seed = derive_seed(seed, "line-up", lineup);
        } else {
            picked = combination(pool, picks, lineup);
        }
        let fixed = self.fixed_bots;
        let mut seats: Vec<usize> = (0..fixed).chain(picked.into_iter().map(|bot| bot + fixed)).collect();

        // Names decide seats and seeds, so a match stays the same when other bots join or the order of entry changes.
        if self.has_common_seeds {
            seats[fixed..].sort_by_key(|&bot| &self.bots[bot]);
        } else {
            seats.sort_by_key(|&bot| &self.bots[bot]);
            for &bot in &seats {
                seed = derive_seed(seed, &self.bots[bot], 0);
            }
        }
        let rotation = (seed + game) % seats.len() as u64;
        seats.rotate_left(rotation as usize);
        ScheduledMatch { index, game, setting, seed: derive_seed(seed, "game", game), seats }
    }

    /// The index of a match, in a plan that is not [sampled](Self::samples).
    pub fn index_of(&self, game: u64, setting: usize, seats: &[usize]) -> u64 {
        let mut picked: Vec<usize> = seats.iter().filter_map(|bot| bot.checked_sub(self.fixed_bots)).collect();
        picked.sort_unstable();
        game * self.pass_length() + self.first_index_of(setting) + rank_of(&picked)
    }

    /// Every index, in the order of play: wherever a run stops, all bots and settings have had about their share.
    pub fn playing_order(&self) -> impl Iterator<Item = u64> + Send + use<> {
        let plan = self.clone();
        let pass_length = self.pass_length();
        (0..self.games).flat_map(move |game| plan.pass_order().map(move |index| game * pass_length + index))
    }

    /// Whether any combination of bots is left out.
    pub fn samples(&self) -> bool {
        (0..self.settings.len()).any(|setting| self.is_sampled(setting))
    }

    /// Whether a chain of matches leads from every bot to every other. Only a sample can fail to have one.
    pub fn links_all_bots(&self) -> bool {
        let mut contests = (0..self.settings.len()).filter(|&setting| self.settings[setting].players > 1).peekable();
        if contests.peek().is_none() || contests.clone().any(|setting| !self.is_sampled(setting)) {
            return true;
        }

        let mut groups: Vec<usize> = (0..self.bots.len()).collect();
        for index in self.pass_order() {
            let met: Vec<usize> = self.scheduled(index).seats.iter().map(|&bot| groups[bot]).collect();
            for group in groups.iter_mut().filter(|group| met.contains(group)) {
                *group = met[0];
            }
            if groups.iter().all(|&group| group == groups[0]) {
                return true;
            }
        }
        false
    }

    /// The settings take turns.
    fn pass_order(&self) -> impl Iterator<Item = u64> + Send + use<> {
        let mut queues: std::collections::VecDeque<Box<dyn Iterator<Item = u64> + Send>> = Default::default();
        let mut first = 0;
        for setting in 0..self.settings.len() {
            let (pool, picks) = self.pool_and_picks(setting);
            if self.is_sampled(setting) {
                queues.push_back(Box::new(first..first + self.lineups(setting)));
            } else {
                queues.push_back(Box::new(in_balanced_order(pool, picks).map(move |rank| first + rank)));
            }
            first += self.lineups(setting);
        }
        std::iter::from_fn(move || {
            loop {
                let mut queue = queues.pop_front()?;
                if let Some(index) = queue.next() {
                    queues.push_back(queue);
                    return Some(index);
                }
            }
        })
    }

    fn first_index_of(&self, setting: usize) -> u64 {
        (0..setting).map(|earlier| self.lineups(earlier)).sum()
    }

    fn lineups(&self, setting: usize) -> u64 {
        let (pool, picks) = self.pool_and_picks(setting);
        choose(pool, picks).min(self.sample.unwrap_or(u64::MAX))
    }

    fn is_sampled(&self, setting: usize) -> bool {
        let (pool, picks) = self.pool_and_picks(setting);
        self.lineups(setting) < choose(pool, picks)
    }

    /// How many bots a line-up is chosen from, and how many are chosen.
    fn pool_and_picks(&self, setting: usize) -> (usize, usize) {
        (self.bots.len() - self.fixed_bots, self.settings[setting].players - self.fixed_bots)
    }
}
