//! What is played: the bots, the rules, the limits and the plan.

use rectangles_base::{Error, Result};
use rectangles_bots::{BotSpec, HostOptions, Limits};
use rectangles_core::{RuleLists, Rules};

pub const MAX_SETTINGS: usize = 1_000;

/// Everything here may be left out, which means the default. A list of several values is an axis of a tournament's
/// grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    pub about: String,
    pub bots: Vec<BotSpec>,
    pub seed: Option<u64>,
    pub rules: RuleLists,
    pub start_ms: Option<u32>,
    pub move_ms: Option<u32>,
    pub total_ms: Option<u32>,
    pub host: HostOptions,
    pub players: Vec<usize>,
    pub games: Option<u64>,
    pub gauntlet: bool,
    /// How many bots, from the first, a gauntlet keeps in every match.
    pub fixed: Option<usize>,
    pub sample: Option<u64>,
    /// Whether a match stops once no claim can change its ranks. Only a flag sets it, and no file does.
    pub adjudicate: bool,
}

impl Scenario {
    /// This scenario with whatever `flags` sets in place of its own.
    pub fn overridden_by(self, flags: Self) -> Self {
        fn list<T>(flag: Vec<T>, own: Vec<T>) -> Vec<T> {
            if flag.is_empty() { own } else { flag }
        }
        Self {
            about: self.about,
            bots: list(flags.bots, self.bots),
            seed: flags.seed.or(self.seed),
            rules: self.rules.overridden_by(flags.rules),
            start_ms: flags.start_ms.or(self.start_ms),
            move_ms: flags.move_ms.or(self.move_ms),
            total_ms: flags.total_ms.or(self.total_ms),
            host: if flags.host == HostOptions::default() { self.host } else { flags.host },
            players: list(flags.players, self.players),
            games: flags.games.or(self.games),
            gauntlet: flags.gauntlet || self.gauntlet,
            fixed: flags.fixed.or(self.fixed),
            sample: flags.sample.or(self.sample),
            adjudicate: flags.adjudicate || self.adjudicate,
        }
    }

    /// How many bots, from the first, are in every match.
    pub fn fixed_bots(&self) -> usize {
        self.fixed.unwrap_or(usize::from(self.gauntlet))
    }

    /// Every combination of the listed rules.
    pub fn rules_grid(&self) -> Result<Vec<Rules>> {
        let grid = self.rules.grid(MAX_SETTINGS / self.players.len().max(1));
        grid.ok_or_else(|| {
            Error::Input(format!("the grid of settings has more than the limit of {MAX_SETTINGS} combinations"))
        })
    }

    /// The rules for one match of all the bots.
    pub fn match_rules(&self) -> Result<Rules> {
        let [rules] = self.rules_grid()?[..] else {
            let advice = "a match takes one value for each rule; lists are for `rectangles tournament`";
            return Err(Error::Input(advice.to_owned()));
        };
        rules.check(self.bots.len()).map_err(Error::Input)?;
        Ok(rules)
    }

    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            start_ms: self.start_ms.unwrap_or(usual.start_ms),
            move_ms: self.move_ms.unwrap_or(usual.move_ms),
            total_ms: self.total_ms.unwrap_or(usual.total_ms),
            host: self.host,
        }
    }

    /// The scenario of exactly one match, with nothing in it that is a default.
    pub fn of_match(bots: Vec<BotSpec>, rules: &Rules, limits: Limits, seed: u64) -> Self {
        let usual = Limits::default();
        let host = if bots.iter().any(BotSpec::is_handed_in) { limits.host } else { limits.host.as_for_named() };
        let scenario = Self {
            bots,
            seed: Some(seed),
            start_ms: unless(limits.start_ms, usual.start_ms),
            move_ms: unless(limits.move_ms, usual.move_ms),
            total_ms: unless(limits.total_ms, usual.total_ms),
            host,
            ..Self::default()
        };
        scenario.with_rules(rules)
    }

    /// Sets the rules, leaving out those that are the defaults.
    pub fn with_rules(self, rules: &Rules) -> Self {
        Self { rules: RuleLists::of(&[*rules]), ..self }
    }
}

fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}
