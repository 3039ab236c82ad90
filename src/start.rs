//! What `watch` and the window can open. It is checked here, so that a bad file is reported with or without a display.

use crate::shipped::SCENARIOS;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::shipped::puzzle_example;
use rectangles_base::{Error, Result};
use rectangles_bots::{BotSpec, Resolver};
use rectangles_core::Record;
use rectangles_puzzles::{AnySession, Kind};
use rectangles_tournament::scenario::{Scenario, command_line};
use rectangles_tournament::{Header, Plan, Store};

/// The BOT that seats the person at the window.
pub const YOU: &str = "you";

/// The bots of a match, with a harmless one in the person's seat.
pub fn with_stand_in(bots: &[BotSpec]) -> Result<Vec<BotSpec>> {
    if bots.iter().filter(|bot| *bot == YOU).count() > 1 {
        return Err(Error::Input(format!("`{YOU}` can take only one seat")));
    }
    Ok(bots.iter().map(|bot| if bot == YOU { "idle".into() } else { bot.clone() }).collect())
}

/// Who named the bots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    User,
    /// Anybody can write a file, so nothing that it names is built or started until the user agrees.
    File,
}

pub enum Start {
    Match(Scenario, Origin),
    /// A stored match whose replay was not kept.
    Rerun(Scenario),
    Replay(Box<Record>),
    /// A match of a results file, which also knows what its bots were.
    StoredMatch(Box<Record>, Scenario),
    Tournament(Scenario, Origin),
    Results(PathBuf),
    Puzzle(Box<AnySession>),
    /// The game of this puzzle that was last played, or else an easy one.
    PuzzleInProgress(Kind),
}

/// How a call to open the window came to return.
pub enum WindowEnd {
    Closed,
    /// By Ctrl-C in the terminal, or another signal.
    Interrupted,
    CannotOpen(String),
}

impl Start {
    /// Whether a word names a file of matches that were played, rather than a bot or a scenario.
    pub fn is_stored(path: &Path) -> bool {
        Store::is_ours(path) || has_extension(path, "json") || has_extension(path, "db") || starts_like_json(path)
    }

    /// A replay, a results file, or one match of a results file.
    pub fn stored(path: &Path, index: Option<u64>) -> Result<Self> {
        let is_results = Store::is_ours(path) || has_extension(path, "db");
        if index.is_none() && !is_results {
            return Record::load(path).map(Box::new).map(Self::Replay);
        }
        let (store, header) = Store::open(path)?;
        let Some(index) = index else { return Ok(Self::Results(path.to_owned())) };
        Self::of_stored_match(&store, &header, index)
    }

    pub fn of_stored_match(store: &Store, header: &Header, index: u64) -> Result<Self> {
        let result = store.get(header, index)?;
        match store.replay(index)? {
            Some(record) => Ok(Self::StoredMatch(Box::new(record), header.scenario_of(&result))),
            None => Ok(Self::Rerun(header.scenario_of(&result))),
        }
    }

    pub fn how_to_rerun(scenario: &Scenario) -> String {
        format!("that match's replay was not kept; this plays it again: {}", command_line("play", &scenario.words()))
    }

    /// A file that was chosen or dropped. A bot gets a match against a classic.
    pub fn of_file(path: &Path, resolver: &Resolver) -> Result<Self> {
        if Self::is_stored(path) {
            return Self::stored(path, None);
        }
        let word = path.display().to_string();
        if let Some(game) = AnySession::find(std::slice::from_ref(&word), puzzle_example)? {
            return Ok(Self::Puzzle(Box::new(game)));
        }
        let duel = || Scenario { bots: vec![BotSpec::of_path(path), "mondrian".into()], ..Scenario::default() };
        Self::checked(SCENARIOS.find(&word)?.unwrap_or_else(duel), Origin::File, resolver)
    }

    /// The record of a stored match.
    pub fn record(path: &Path, index: Option<u64>) -> Result<Record> {
        match Self::stored(path, index)? {
            Self::Replay(record) | Self::StoredMatch(record, _) => Ok(*record),
            Self::Rerun(scenario) => Err(Error::in_file(path, Self::how_to_rerun(&scenario))),
            _ => Err(Error::in_file(path, "is a results file; choose one of its matches with --match")),
        }
    }

    pub fn checked(scenario: Scenario, origin: Origin, resolver: &Resolver) -> Result<Self> {
        if scenario.games.is_some() {
            Plan::settings_of(&scenario)?;
            return Ok(Self::Tournament(scenario, origin));
        }
        scenario.match_rules()?;
        let bots = with_stand_in(&scenario.bots)?;
        // Finding a bot builds it.
        if origin == Origin::User || resolver.commands_of(&bots)?.is_empty() {
            resolver.find_all(&bots, scenario.host)?;
        }
        Ok(Self::Match(scenario, origin))
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(extension))
}

fn starts_like_json(path: &Path) -> bool {
    let mut head = Vec::new();
    let is_read =
        path.is_file() && std::fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok();
    is_read && head.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
}
