//! What `watch` and the window can open. It is checked here, so that a bad file is reported with or without a display.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::bots::Catalogue;
use crate::files::{Error, Result};
use crate::puzzles::Saved;
use crate::scenario::{Scenario, command_line};
use crate::sim::Record;
use crate::tournament::{Header, Plan, Store};

/// The BOT that seats the person at the window.
pub const YOU: &str = "you";

/// The bots of a match, with a harmless one in the person's seat.
pub fn with_stand_in(bots: &[String]) -> Result<Vec<String>> {
    if bots.iter().filter(|bot| *bot == YOU).count() > 1 {
        return Err(Error::Input(format!("`{YOU}` can take only one seat")));
    }
    Ok(bots.iter().map(|bot| if bot == YOU { "idle".to_owned() } else { bot.clone() }).collect())
}

pub enum Start {
    Match(Scenario),
    Replay(Box<Record>),
    Tournament(Scenario),
    Results(PathBuf),
    Puzzle(Box<Saved>),
}

impl Start {
    /// Whether a word names a file of matches that were played, rather than a bot or a scenario.
    pub fn is_stored(path: &Path) -> bool {
        let mut head = Vec::new();
        let is_json = path.is_file()
            && std::fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok()
            && head.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{');
        is_json
            || Store::is_ours(path)
            || path
                .extension()
                .is_some_and(|ending| ["json", "db"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }

    /// A replay, a results file, or one match of a results file.
    pub fn stored(path: &Path, index: Option<u64>) -> Result<Self> {
        let is_results =
            Store::is_ours(path) || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("db"));
        if index.is_none() && !is_results {
            return Record::load(path).map(Box::new).map(Self::Replay);
        }
        let (store, header) = Store::open(path)?;
        let Some(index) = index else { return Ok(Self::Results(path.to_owned())) };
        Self::of_stored_match(&store, &header, index)
    }

    /// A match whose replay was not kept is played again.
    pub fn of_stored_match(store: &Store, header: &Header, index: u64) -> Result<Self> {
        let played = store.get(header, index)?;
        Ok(store.replay(index)?.map(Box::new).map_or_else(|| Self::Match(header.scenario_of(&played)), Self::Replay))
    }

    /// A file that was chosen or dropped. A bot gets a match against a classic.
    pub fn of_file(path: &Path, catalogue: &Catalogue) -> Result<Self> {
        if Self::is_stored(path) {
            return Self::stored(path, None);
        }
        let word = path.display().to_string();
        if let Some(game) = Saved::find(std::slice::from_ref(&word))? {
            return Ok(Self::Puzzle(Box::new(game)));
        }
        let duel = || Scenario { bots: vec![word.clone(), "mondrian".to_owned()], ..Scenario::default() };
        Self::checked(Scenario::find(&word)?.unwrap_or_else(duel), catalogue)
    }

    /// The record of a stored match.
    pub fn record(path: &Path, index: Option<u64>) -> Result<Record> {
        match Self::stored(path, index)? {
            Self::Replay(record) => Ok(*record),
            Self::Match(scenario) => Err(Error::in_file(
                path,
                format!(
                    "that match's replay was not kept; this plays it again: {}",
                    command_line("play", &scenario.words())
                ),
            )),
            _ => Err(Error::in_file(path, "is a results file; choose one of its matches with --match")),
        }
    }

    pub fn checked(scenario: Scenario, catalogue: &Catalogue) -> Result<Self> {
        if scenario.games.is_some() {
            Plan::settings_of(&scenario)?;
            return Ok(Self::Tournament(scenario));
        }
        scenario.match_rules()?;
        catalogue.find_all(&with_stand_in(&scenario.bots)?)?;
        Ok(Self::Match(scenario))
    }
}
