//! What is played: the bots, the rules, the limits and the plan.

use std::collections::HashSet;

use rectangles_base::{Error, Result};
use rectangles_bots::{BotSpec, HostOptions, Limits};
use rectangles_core::{Collisions, Rules, Size};

pub const MAX_SETTINGS: usize = 1_000;

/// Everything here may be left out, which means the default. A list of several values is an axis of a tournament's
/// grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    pub about: String,
    pub bots: Vec<BotSpec>,
    pub seed: Option<u64>,
    pub size: Vec<Size>,
    pub robots: Vec<usize>,
    pub collisions: Vec<Collisions>,
    pub vision: Vec<Option<u32>>,
    pub wet: Vec<u32>,
    pub stall_rounds: Option<u32>,
    pub max_rounds: Option<u32>,
    pub start_ms: Option<u32>,
    pub move_ms: Option<u32>,
    pub total_ms: Option<u32>,
    pub host: HostOptions,
    pub players: Vec<usize>,
    pub games: Option<u64>,
    pub gauntlet: bool,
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
            size: list(flags.size, self.size),
            robots: list(flags.robots, self.robots),
            collisions: list(flags.collisions, self.collisions),
            vision: list(flags.vision, self.vision),
            wet: list(flags.wet, self.wet),
            stall_rounds: flags.stall_rounds.or(self.stall_rounds),
            max_rounds: flags.max_rounds.or(self.max_rounds),
            start_ms: flags.start_ms.or(self.start_ms),
            move_ms: flags.move_ms.or(self.move_ms),
            total_ms: flags.total_ms.or(self.total_ms),
            host: if flags.host == HostOptions::default() { self.host } else { flags.host },
            players: list(flags.players, self.players),
            games: flags.games.or(self.games),
            gauntlet: flags.gauntlet || self.gauntlet,
            sample: flags.sample.or(self.sample),
            adjudicate: flags.adjudicate || self.adjudicate,
        }
    }

    /// Every combination of the listed rules.
    pub fn rules_grid(&self) -> Result<Vec<Rules>> {
        let defaults = Rules::default();
        let sizes = distinct_or(&self.size, Size { width: defaults.width, height: defaults.height });
        let robots = distinct_or(&self.robots, defaults.robots);
        let vision = distinct_or(&self.vision, None);
        let wet = distinct_or(&self.wet, defaults.wet);
        let collisions = distinct_or(&self.collisions, defaults.collisions);
        let axes = [sizes.len(), robots.len(), collisions.len(), vision.len(), wet.len(), self.players.len().max(1)];
        if axes.into_iter().fold(1, usize::saturating_mul) > MAX_SETTINGS {
            return Err(Error::Input(format!(
                "the grid of settings has more than the limit of {MAX_SETTINGS} combinations"
            )));
        }

        let mut grid = Vec::new();
        for size in sizes {
            let mut base = Rules::sized(size.width, size.height);
            base.stall_rounds = self.stall_rounds.unwrap_or(base.stall_rounds);
            base.max_rounds = self.max_rounds.unwrap_or(base.max_rounds);
            for &robots in &robots {
                for &collisions in &collisions {
                    let rules = base.with_robots(robots).with_collisions(collisions);
                    grid.extend(vision.iter().map(|&vision| rules.with_vision(vision)));
                }
            }
        }
        Ok(grid.into_iter().flat_map(|rules| wet.iter().map(move |&wet| rules.with_wet(wet))).collect())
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
        let standard = Rules::default();
        let sized = Rules::sized(rules.width, rules.height);
        let size = |rules: &Rules| Size { width: rules.width, height: rules.height };
        Self {
            size: Vec::from_iter(unless(size(rules), size(&standard))),
            robots: Vec::from_iter(unless(rules.robots, sized.robots)),
            collisions: Vec::from_iter(unless(rules.collisions, sized.collisions)),
            vision: Vec::from_iter(unless(rules.vision, sized.vision)),
            wet: Vec::from_iter(unless(rules.wet, sized.wet)),
            stall_rounds: unless(rules.stall_rounds, sized.stall_rounds),
            max_rounds: unless(rules.max_rounds, sized.max_rounds),
            ..self
        }
    }
}

fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

/// A list without its repeats, or the default if it is empty.
pub fn distinct_or<T: Copy + Eq + std::hash::Hash>(values: &[T], default: T) -> Vec<T> {
    if values.is_empty() {
        return vec![default];
    }
    let mut seen = HashSet::new();
    values.iter().copied().filter(|&value| seen.insert(value)).collect()
}
