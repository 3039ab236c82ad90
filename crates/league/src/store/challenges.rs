//! Unrated matches that entrants have asked for.

use rusqlite::{Row, params};

use super::db::{Db, json_at, json_of};
use super::entrants::EntrantId;
use super::matches::MatchId;
use crate::failure::{Failure, Result};
use crate::limits::{MAX_CHALLENGES_IN_AN_HOUR, MAX_WAITING_CHALLENGES};
use crate::time::{HOUR, Time, now};

const CHALLENGES: &str = "SELECT id, entrant, time, rivals, is_done, match FROM challenges";

pub struct Challenge {
    pub id: u32,
    pub entrant: EntrantId,
    pub time: Time,
    pub rivals: Vec<EntrantId>,
    pub is_done: bool,
    pub played: Option<MatchId>,
}

impl Challenge {
    /// In the order of their seats.
    pub fn entrants(&self) -> impl Iterator<Item = EntrantId> {
        std::iter::once(self.entrant).chain(self.rivals.iter().copied())
    }
}

impl Db<'_> {
    pub fn add_challenge(&self, entrant: EntrantId, rivals: &[EntrantId]) -> Result<u32> {
        let sql = "SELECT count(*) FILTER (WHERE NOT is_done), count(*) FILTER (WHERE time > ?2)
            FROM challenges WHERE entrant = ?1";
        let counts = self.row(sql, params![entrant, now() - HOUR], |row| row.try_into())?;
        let (waiting, in_the_hour): (u32, u32) = counts.unwrap_or_default();
        if waiting >= MAX_WAITING_CHALLENGES {
            return Err(Failure::too_many(format!("{waiting} of your matches are waiting; ask again after one")));
        }
        if in_the_hour >= MAX_CHALLENGES_IN_AN_HOUR {
            return Err(Failure::too_many(format!("you have had the {in_the_hour} matches that an hour allows")));
        }
        let sql = "INSERT INTO challenges (entrant, time, rivals) VALUES (?, ?, ?)";
        self.insert(sql, params![entrant, now(), json_of(&rivals)])
    }

    /// Oldest first.
    pub fn waiting_challenges(&self) -> Result<Vec<Challenge>> {
        self.rows(&format!("{CHALLENGES} WHERE NOT is_done ORDER BY id"), [], read_challenge)
    }

    /// Newest first.
    pub fn challenges_of(&self, entrant: EntrantId, count: u32) -> Result<Vec<Challenge>> {
        self.rows(&format!("{CHALLENGES} WHERE entrant = ? ORDER BY id DESC LIMIT ?"), [entrant, count], read_challenge)
    }

    pub fn finish_challenge(&self, id: u32, played: Option<MatchId>) -> Result<()> {
        self.run("UPDATE challenges SET is_done = 1, match = ? WHERE id = ?", params![played, id]).map(drop)
    }
}

fn read_challenge(row: &Row) -> rusqlite::Result<Challenge> {
    Ok(Challenge {
        id: row.get(0)?,
        entrant: row.get(1)?,
        time: row.get(2)?,
        rivals: json_at(row, 3)?,
        is_done: row.get(4)?,
        played: row.get(5)?,
    })
}
