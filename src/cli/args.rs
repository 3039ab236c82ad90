//! The flags that several commands share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use rectangles_base::Result;
use rectangles_bots::{Clock, HostOptions, Sandbox, chosen_python};
use rectangles_core::{PLAYERS, Seat, seat_letter};
use rectangles_tournament::scenario::Scenario;

use super::rule_flags::RuleFlags;
use crate::shipped::SCENARIOS;

/// A parser for a number within limits.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// It is needed for as long as the program runs.
fn python(word: &str) -> Result<&'static Path, String> {
    Ok(Box::leak(chosen_python(word)?.into_boxed_path()))
}

pub fn seat(text: &str) -> Result<Seat, String> {
    if let Ok(number) = text.parse() {
        return Ok(number);
    }
    let has_this_letter = |&seat: &Seat| text.eq_ignore_ascii_case(&seat_letter(seat).to_string());
    (0..*PLAYERS.end()).find(has_this_letter).ok_or_else(|| "a seat is a number from 0, or a letter from A".to_owned())
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    #[command(flatten)]
    rules: RuleFlags<false>,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// The number that all chance comes from. The same seed gives the same result [default: one is picked and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Args, Default)]
pub struct LimitArgs {
    /// The milliseconds that a bot may take to start and place its robots. 0 means no limit [default: 10000]
    #[arg(long, value_name = "MS")]
    start_ms: Option<u32>,
    /// The milliseconds that a bot may think in one round. 0 means no limit [default: 1000]
    #[arg(long, value_name = "MS")]
    move_ms: Option<u32>,
    /// The milliseconds that a bot may think in all rounds of a match together. 0 means no limit [default: 0]
    #[arg(long, value_name = "MS")]
    total_ms: Option<u32>,
    /// Whether the time limits count real time or processor time [default: cpu for bots from a folder of entrants or a zip, and else wall]
    #[arg(long, ignore_case = true)]
    clock: Option<Clock>,
    /// Run every bot in the sandbox, away from your files. Bots from a folder of entrants or a zip run there anyway
    #[arg(long)]
    sandbox: bool,
    /// Run no bot in the sandbox. Other people's code can then read and change your files
    #[arg(long, conflicts_with = "sandbox")]
    no_sandbox: bool,
    /// The megabytes of memory that a bot in the sandbox may use [default: 1024]
    #[arg(long, value_name = "N", conflicts_with = "no_sandbox", value_parser = within(1..=1_000_000_u32))]
    pub memory_mb: Option<u32>,
    /// The Python that runs bots, or the folder of its environment [default: the active one]
    #[arg(long, value_name = "PATH", value_parser = python)]
    pub python: Option<&'static Path>,
    /// The seconds that a bot's build may take. 0 means no limit [default: 600]
    #[arg(long, value_name = "S")]
    build_seconds: Option<u32>,
}

#[derive(clap::Args)]
pub struct PlanArgs {
    /// How many players each match has [default: 2]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = within(PLAYERS))]
    players: Vec<usize>,
    /// How many matches each pair or group of bots plays [default: 100]
    #[arg(long, value_name = "N", value_parser = within(1..=u64::MAX))]
    games: Option<u64>,
    /// Play only the matches of the first bot. Every opponent gets the same seeds
    #[arg(long)]
    gauntlet: bool,
    /// Play a gauntlet that keeps the first N bots in every match
    #[arg(long, value_name = "N", value_parser = within(PLAYERS))]
    fixed: Option<usize>,
    /// Play only N of the possible pairs or groups of bots. Every bot is in equally many
    #[arg(long, value_name = "N", value_parser = within(1..=10_000_000_000_u64))]
    sample: Option<u64>,
}

impl PlanArgs {
    pub fn scenario(self) -> Scenario {
        let Self { players, games, gauntlet, fixed, sample } = self;
        Scenario { players, games, gauntlet, fixed, sample, ..Scenario::default() }
    }
}

#[derive(clap::Args)]
pub struct JobArgs {
    /// How many matches to play at once [default: as many as the cores allow]
    #[arg(long, value_name = "N", value_parser = within(1..=1024_usize))]
    pub jobs: Option<usize>,
}

#[derive(clap::Args)]
pub struct AdjudicationArgs {
    /// Save time by stopping each match as soon as its ranks are certain
    #[arg(long)]
    pub adjudicate: bool,
}

impl LimitArgs {
    pub fn sandbox(&self) -> Sandbox {
        match (self.sandbox, self.no_sandbox) {
            (true, _) => Sandbox::All,
            (_, true) => Sandbox::Off,
            _ => Sandbox::HandedIn,
        }
    }

    pub fn scenario(self) -> Scenario {
        let Self { start_ms, move_ms, total_ms, clock, memory_mb, python, build_seconds, .. } = self;
        let host =
            HostOptions { sandbox: self.sandbox(), memory_mb, clock, python, build_seconds, is_already_built: false };
        Scenario { start_ms, move_ms, total_ms, host, ..Scenario::default() }
    }
}

impl RuleArgs {
    /// The scenario that these bots make, or that this one word names, with the flags on top.
    pub fn scenario(self, words: &[String]) -> Result<Scenario> {
        Ok(SCENARIOS.from_words(words)?.overridden_by(self.flags()))
    }

    /// A scenario with no bots.
    pub fn flags(self) -> Scenario {
        Scenario { rules: self.rules.0, seed: self.seed, ..self.limits.scenario() }
    }
}
