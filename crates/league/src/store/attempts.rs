//! What marks are worked out from: when each version arrived, and how its matches for each milestone went.

use std::ops::RangeInclusive;

use rusqlite::{Row, params};

use super::db::Db;
use super::entrants::{EntrantId, VersionId};
use super::milestones::{MilestoneId, OpponentId};
use super::people::PersonId;
use crate::failure::Result;
use crate::time::Time;

/// The letters of an attempt's results. A level match is not a win.
pub const WON: char = 'w';
pub const NOT_WON: char = 'l';
pub const FAULTED: char = 'f';

/// A version, with the time at which its first upload arrived.
#[derive(Clone, Copy, PartialEq)]
pub struct Entry {
    pub entrant: EntrantId,
    pub version: VersionId,
    pub number: u32,
    pub uploaded: Time,
}

/// The matches on which a mark rests.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub entry: Entry,
    pub opponent: OpponentId,
    pub wins: u32,
    pub faults: u32,
    pub played: u32,
}

/// One match of one version for one milestone.
#[derive(Clone, Copy, PartialEq)]
pub struct MilestoneGame {
    pub entry: Entry,
    pub milestone: MilestoneId,
    pub opponent: OpponentId,
    /// From 0.
    pub game: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Entrant(EntrantId),
    Person(PersonId),
}

impl Attempt {
    /// Of the matches that were played. `None` before the first.
    pub fn share(&self) -> Option<f64> {
        (self.played > 0).then(|| f64::from(self.wins) / f64::from(self.played))
    }
}

impl Db<'_> {
    /// Newest first.
    pub fn entries(&self, entrants: &RangeInclusive<EntrantId>) -> Result<Vec<Entry>> {
        let sql = "SELECT u.entrant, v.id, number, min(u.time) FROM uploads u JOIN versions v ON v.id = version
            WHERE u.entrant BETWEEN ? AND ? GROUP BY v.id ORDER BY v.id DESC";
        self.rows(sql, [entrants.start(), entrants.end()], read_entry)
    }

    pub fn attempt_results(
        &self,
        entrants: &RangeInclusive<EntrantId>,
    ) -> Result<Vec<((MilestoneId, VersionId), String)>> {
        let sql = "SELECT milestone, version, results FROM attempts WHERE entrant BETWEEN ? AND ?";
        self.rows(sql, [entrants.start(), entrants.end()], |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)))
    }

    /// It does nothing if the milestone has lost that opponent meanwhile, or the match is not the next.
    pub fn add_milestone_game(&self, played: &MilestoneGame, result: char) -> Result<()> {
        let MilestoneGame { entry, milestone, opponent, game } = played;
        let sql = "INSERT INTO attempts SELECT ?1, id, ?3, ?4 FROM milestones
            WHERE id = ?2 AND opponent = ?5 AND ?6 = (SELECT coalesce(max(length(results)), 0) FROM attempts
                WHERE entrant = ?1 AND milestone = ?2 AND version = ?3)
            ON CONFLICT DO UPDATE SET results = results || ?4";
        self.run(sql, params![entry.entrant, milestone, entry.version, result.to_string(), opponent, game]).map(drop)
    }

    pub fn kept_passes(&self) -> Result<Vec<((Holder, MilestoneId), Attempt)>> {
        let sql = "SELECT v.entrant, version, number, uploaded, k.entrant, person, milestone, opponent, wins, played
            FROM kept_passes k JOIN versions v ON v.id = version";
        self.rows(sql, [], |row| {
            let holder = match row.get(5)? {
                0 => Holder::Entrant(row.get(4)?),
                person => Holder::Person(person),
            };
            let (opponent, wins, played) = (row.get(7)?, row.get(8)?, row.get(9)?);
            Ok(((holder, row.get(6)?), Attempt { entry: read_entry(row)?, opponent, wins, faults: 0, played }))
        })
    }

    pub fn keep_pass(&self, holder: Holder, milestone: MilestoneId, pass: &Attempt) -> Result<()> {
        let (entrant, person) = match holder {
            Holder::Entrant(entrant) => (entrant, 0),
            Holder::Person(person) => (0, person),
        };
        let Attempt { entry, opponent, wins, played, .. } = pass;
        let values = params![entrant, person, milestone, entry.version, entry.uploaded, opponent, wins, played];
        self.run("INSERT OR IGNORE INTO kept_passes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }
}

fn read_entry(row: &Row) -> rusqlite::Result<Entry> {
    Ok(Entry { entrant: row.get(0)?, version: row.get(1)?, number: row.get(2)?, uploaded: row.get(3)? })
}
