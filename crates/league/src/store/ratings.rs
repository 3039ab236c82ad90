//! Each entrant's rating as it was from time to time.

use std::collections::HashMap;

use rectangles_ratings::ladder::Estimate;
use rusqlite::params;

use super::db::Db;
use super::entrants::{EntrantId, VersionId};
use crate::failure::Result;
use crate::time::{Time, now};

pub struct RatingPoint {
    pub time: Time,
    pub version_number: u32,
    pub elo: f64,
    pub margin: Option<f64>,
}

impl Db<'_> {
    pub fn add_rating(&self, entrant: EntrantId, version: VersionId, estimate: &Estimate) -> Result<()> {
        let values = params![entrant, now(), version, estimate.matches, estimate.elo, estimate.margin];
        self.run("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    /// Oldest first.
    pub fn ratings_of(&self, entrant: EntrantId) -> Result<Vec<RatingPoint>> {
        let sql = "SELECT r.time, number, elo, margin FROM ratings r JOIN versions v ON v.id = version
            WHERE r.entrant = ? ORDER BY r.rowid";
        self.rows(sql, [entrant], |row| {
            let (time, version_number, elo, margin) = row.try_into()?;
            Ok(RatingPoint { time, version_number, elo, margin })
        })
    }

    /// How many matches each version had at its last point.
    pub fn matches_at_last_rating(&self) -> Result<HashMap<VersionId, u64>> {
        let sql = "SELECT version, max(matches) FROM ratings GROUP BY version";
        Ok(self.rows(sql, [], |row| row.try_into())?.into_iter().collect())
    }
}
