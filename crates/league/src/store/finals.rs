//! Finals. Only who is in one and the matches played are stored: the bracket follows from those.

use rusqlite::{Row, params};

use super::db::{Db, json_at, json_of};
use super::entrants::{Version, VersionId};
use super::matches::MatchId;
use crate::bracket::{Bracket, TieGame};
use crate::failure::Result;
use crate::time::{Time, now};

pub struct Final {
    /// From 1. The organiser may run several, and the last one counts.
    pub id: u32,
    pub time: Time,
    pub is_published: bool,
    /// The ladder's best first.
    pub finalists: Vec<Version>,
    pub bracket: Bracket,
}

impl Db<'_> {
    pub fn start_final(&self, finalists: &[VersionId], games: u32) -> Result<()> {
        let sql = "INSERT INTO finals (time, games, finalists) VALUES (?, ?, ?)";
        self.run(sql, params![now(), games, json_of(&finalists)]).map(drop)
    }

    pub fn has_published_final(&self) -> Result<bool> {
        self.value("SELECT coalesce((SELECT is_published FROM finals ORDER BY id DESC LIMIT 1), 0)", [])
    }

    pub fn last_final(&self) -> Result<Option<Final>> {
        let sql = "SELECT id, time, is_published, games, finalists FROM finals ORDER BY id DESC LIMIT 1";
        let read =
            |row: &Row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?, json_at::<Vec<VersionId>>(row, 4)?));
        let Some((id, time, is_published, games, versions)) = self.row(sql, [], read)? else { return Ok(None) };

        let mut played = Vec::new();
        let sql = "SELECT tie, game, match FROM final_games WHERE final = ? ORDER BY tie, game";
        for (tie, number, stored) in self.rows(sql, [id], |row| row.try_into())? {
            let seats = self.stored_match(stored)?.seats;
            let finalist_of = |version| versions.iter().position(|&finalist| Some(finalist) == version);
            let finishes = seats.iter().filter_map(|seat| Some((finalist_of(seat.version)?, seat.rank, seat.score)));
            played.push(TieGame::new(tie, number, stored, finishes));
        }

        let bracket = Bracket::new(versions.len(), games, played);
        let finalists = versions.into_iter().map(|version| self.version(version)).collect::<Result<_>>()?;
        Ok(Some(Final { id, time, is_published, finalists, bracket }))
    }

    /// It is quick to ask when there is none.
    pub fn unfinished_final(&self) -> Result<Option<Final>> {
        let sql =
            "SELECT games * (json_array_length(finalists) - 1) > (SELECT count(*) FROM final_games WHERE final = id)
            FROM finals ORDER BY id DESC LIMIT 1";
        if self.row(sql, [], |row| row.get(0))? == Some(true) { self.last_final() } else { Ok(None) }
    }

    pub fn add_final_game(&self, id: u32, tie: usize, game: u32, played: MatchId) -> Result<()> {
        self.run("INSERT INTO final_games VALUES (?, ?, ?, ?)", params![id, tie, game, played]).map(drop)
    }

    pub fn publish_final(&self, id: u32) -> Result<()> {
        self.run("UPDATE finals SET is_published = 1 WHERE id = ?", [id]).map(drop)
    }

    pub fn is_in_a_published_final(&self, played: MatchId) -> Result<bool> {
        let sql =
            "SELECT EXISTS (SELECT 1 FROM final_games JOIN finals ON id = final WHERE match = ? AND is_published)";
        self.value(sql, [played])
    }
}
