//! Each entrant's rating as it was from time to time.

use std::collections::HashMap;

use rectangles_ratings::ladder::Estimate;
use rusqlite::params;

use super::db::Db;
use super::entrants::{EntrantId, VersionId};
use crate::failure::Result;
use crate::time::{Time, now};

/// A condition on a row `r` of `ratings`: no match that is void now had a part in it.
const IS_SOUND: &str = "NOT EXISTS (SELECT 1 FROM voids WHERE NOT is_undone AND r.time BETWEEN since AND voids.time)";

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
    pub fn ratings_of(&self, entrant: EntrantId, min_matches: u64) -> Result<Vec<RatingPoint>> {
        let sql = format!(
            "SELECT r.time, number, elo, margin FROM ratings r JOIN versions v ON v.id = version
            WHERE r.entrant = ? AND r.matches >= ? AND {IS_SOUND} ORDER BY r.rowid"
        );
        self.rows(&sql, params![entrant, min_matches], |row| {
            let (time, version_number, elo, margin) = row.try_into()?;
            Ok(RatingPoint { time, version_number, elo, margin })
        })
    }

    /// How many matches each version had at its last point.
    pub fn matches_at_last_rating(&self) -> Result<HashMap<VersionId, u64>> {
        let sql = format!("SELECT version, max(matches) FROM ratings r WHERE {IS_SOUND} GROUP BY version");
        Ok(self.rows(&sql, [], |row| row.try_into())?.into_iter().collect())
    }
}
