//! Finals. Only who is in one and what was played are stored: the bracket follows from those.

use rusqlite::{Row, params};

use super::db::{Db, json_at, json_of};
use super::entrants::{Entrant, Version, VersionId};
use super::matches::MatchId;
use crate::bracket::{Bracket, TieGame};
use crate::failure::{Failure, Result};
use crate::time::{Time, now};

/// From 1.
pub type FinalId = u32;

/// What is quick to read of a final.
#[derive(Clone)]
pub struct FinalHeader {
    pub id: FinalId,
    pub time: Time,
    pub is_published: bool,
    pub is_over: bool,
    /// In each tie.
    pub games: u32,
    /// The ladder's best first.
    pub versions: Vec<VersionId>,
}

pub struct Final {
    pub header: FinalHeader,
    /// In the order of the header's versions.
    pub finalists: Vec<(Entrant, Version)>,
    pub bracket: Bracket,
}

impl Final {
    pub fn name(&self, finalist: usize) -> &str {
        &self.finalists[finalist].0.name
    }
}

impl Db<'_> {
    pub fn start_final(&self, finalists: &[VersionId], games: u32) -> Result<FinalId> {
        let sql = "INSERT INTO finals (time, games, finalists) VALUES (?, ?, ?)";
        let id = self.insert(sql, params![now(), games, json_of(&finalists)])?;
        self.choose_final(id)?;
        Ok(id)
    }

    /// Makes this the final that counts.
    pub fn choose_final(&self, id: FinalId) -> Result<()> {
        let sql = "UPDATE finals SET precedence = (SELECT max(precedence) + 1 FROM finals) WHERE id = ?";
        if self.run(sql, [id])? == 0 { Err(Failure::not_found("final")) } else { Ok(()) }
    }

    /// The organiser may run several. The first here is the one that counts.
    pub fn finals(&self) -> Result<Vec<FinalHeader>> {
        let sql = "SELECT id, time, is_published, games, finalists,
            json_array_length(finalists) - 1 = (SELECT count(*) FROM (
                SELECT tie FROM final_games WHERE final = id GROUP BY tie HAVING count(*) = games
                UNION SELECT tie FROM walkovers WHERE final = id))
            FROM finals ORDER BY precedence DESC";
        self.rows(sql, [], read_header)
    }

    pub fn current_final(&self) -> Result<Option<FinalHeader>> {
        Ok(self.finals()?.into_iter().next())
    }

    /// A published final stays on show until the one that replaces it is published.
    pub fn published_final(&self) -> Result<Option<FinalHeader>> {
        Ok(self.finals()?.into_iter().find(|header| header.is_published))
    }

    pub fn whole_final(&self, header: FinalHeader) -> Result<Final> {
        let mut played = Vec::new();
        let sql = "SELECT tie, game, match FROM final_games WHERE final = ? ORDER BY tie, game";
        for (tie, number, stored) in self.rows(sql, [header.id], |row| row.try_into())? {
            let seats = self.stored_match(stored)?.seats;
            let finalist_of = |version| header.versions.iter().position(|&finalist| Some(finalist) == version);
            let finishes = seats
                .iter()
                .filter_map(|seat| Some((finalist_of(seat.version)?, seat.rank, seat.score, seat.fault.is_some())));
            played.push(TieGame::new(tie, number, stored, finishes));
        }
        let walkovers =
            self.rows("SELECT tie, winner FROM walkovers WHERE final = ?", [header.id], |row| row.try_into())?;
        let bracket = Bracket::new(header.versions.len(), header.games, played, &walkovers);

        let mut finalists = Vec::new();
        for &version in &header.versions {
            let version = self.version(version)?;
            finalists.push((self.entrant(version.entrant)?, version));
        }
        Ok(Final { header, finalists, bracket })
    }

    pub fn add_final_game(&self, id: FinalId, tie: usize, game: u32, played: MatchId) -> Result<()> {
        self.run("INSERT INTO final_games VALUES (?, ?, ?, ?)", params![id, tie, game, played]).map(drop)
    }

    pub fn add_walkover(&self, id: FinalId, tie: usize, winner: usize) -> Result<()> {
        self.run("INSERT INTO walkovers VALUES (?, ?, ?)", params![id, tie, winner]).map(drop)
    }

    /// At most one final is published.
    pub fn set_published(&self, id: FinalId, is_published: bool) -> Result<()> {
        self.run("UPDATE finals SET is_published = 0", [])?;
        self.run("UPDATE finals SET is_published = ? WHERE id = ?", params![is_published, id]).map(drop)
    }

    pub fn is_in_a_published_final(&self, played: MatchId) -> Result<bool> {
        let sql =
            "SELECT EXISTS (SELECT 1 FROM final_games JOIN finals ON id = final WHERE match = ? AND is_published)";
        self.value(sql, [played])
    }
}

fn read_header(row: &Row) -> rusqlite::Result<FinalHeader> {
    Ok(FinalHeader {
        id: row.get(0)?,
        time: row.get(1)?,
        is_published: row.get(2)?,
        games: row.get(3)?,
        versions: json_at(row, 4)?,
        is_over: row.get(5)?,
    })
}
