//! Results, which are kept for ever, and replays, which are kept up to a cap.

use axum::http::StatusCode;
use rectangles_core::{FaultKind, Record};
use rusqlite::{Row, params};

use super::db::{Db, named_at};
use super::entrants::{EntrantId, VersionId};
use super::voids::IS_VOID;
use crate::failure::{Failure, Result};
use crate::names::STAND_IN_NAME;
use crate::time::{Time, now};

pub type MatchId = u32;

const LISTED: &str = "kind IN ('rated', 'unrated')";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rated,
    Unrated,
    Trial,
    Final,
}

#[derive(Clone, Copy)]
pub struct SeatRow {
    pub entrant: Option<EntrantId>,
    pub version: Option<VersionId>,
    pub score: u32,
    pub rank: u32,
    pub fault: Option<FaultKind>,
}

pub struct NewMatch {
    pub seed: u64,
    pub rounds: u32,
    pub seats: Vec<SeatRow>,
    pub replay: Vec<u8>,
}

/// Its lists are by seat.
pub struct StoredMatch {
    pub id: MatchId,
    pub kind: Kind,
    pub time: Time,
    pub rounds: u32,
    pub has_replay: bool,
    /// Whether the organiser has taken it out of the ratings.
    pub is_void: bool,
    pub seats: Vec<SeatRow>,
    /// As the entrants are called now.
    pub names: Vec<String>,
    pub version_numbers: Vec<Option<u32>>,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Rated, Self::Unrated, Self::Trial, Self::Final];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rated => "rated",
            Self::Unrated => "unrated",
            Self::Trial => "trial",
            Self::Final => "final",
        }
    }
}

impl StoredMatch {
    pub fn seats_of(&self, entrant: Option<EntrantId>) -> Vec<usize> {
        (0..self.seats.len()).filter(|&seat| entrant.is_some() && self.seats[seat].entrant == entrant).collect()
    }
}

impl Db<'_> {
    pub fn add_match(&self, kind: Kind, played: &NewMatch) -> Result<MatchId> {
        let sql = "INSERT INTO matches (kind, time, seed, rounds) VALUES (?, ?, ?, ?)";
        let id = self.insert(sql, params![kind.name(), now(), played.seed, played.rounds])?;
        for (seat, row) in played.seats.iter().enumerate() {
            let fault = row.fault.map(FaultKind::name);
            let values = params![id, seat, row.entrant, row.version, row.score, row.rank, fault];
            self.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
        }
        self.run("INSERT INTO replays VALUES (?, ?, ?)", params![id, kind == Kind::Final, played.replay])?;
        self.run("UPDATE league SET replay_bytes = replay_bytes + ?", [played.replay.len()])?;
        self.prune_replays()?;
        Ok(id)
    }

    /// Deletes the oldest until the rest fit their cap.
    pub fn prune_replays(&self) -> Result<()> {
        let cap = u64::from(self.settings()?.allowances.replay_mb) << 20;
        while self.replay_bytes()? > cap {
            let sql = "SELECT match, length(bytes) FROM replays WHERE NOT is_kept ORDER BY match LIMIT 1";
            let Some((id, size)) = self.row::<(MatchId, u64)>(sql, [], |row| row.try_into())? else { break };
            self.run("DELETE FROM replays WHERE match = ?", [id])?;
            self.run("UPDATE league SET replay_bytes = replay_bytes - ?", [size])?;
        }
        Ok(())
    }

    pub fn replay_bytes(&self) -> Result<u64> {
        self.value("SELECT replay_bytes FROM league", [])
    }

    pub fn last_match(&self) -> Result<MatchId> {
        self.value("SELECT coalesce(max(id), 0) FROM matches", [])
    }

    pub fn stored_match(&self, id: MatchId) -> Result<StoredMatch> {
        let sql = format!(
            "SELECT kind, time, rounds, EXISTS (SELECT 1 FROM replays WHERE match = id), {IS_VOID}
            FROM matches WHERE id = ?"
        );
        let read = |row: &Row| {
            Ok((named_at(row, 0, &Kind::ALL, Kind::name)?, row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?))
        };
        let found = self.row(&sql, [id], read)?;
        let (kind, time, rounds, has_replay, is_void) = found.ok_or_else(|| Failure::not_found("match"))?;

        let sql = "SELECT s.entrant, s.version, score, rank, fault, name, number FROM seats s
            LEFT JOIN entrants e ON e.id = s.entrant LEFT JOIN versions v ON v.id = s.version
            WHERE match = ? ORDER BY seat";
        let read = |row: &Row| {
            let name = row.get::<_, Option<String>>(5)?.unwrap_or_else(|| STAND_IN_NAME.to_owned());
            Ok((read_seat(row)?, name, row.get::<_, Option<u32>>(6)?))
        };
        let (seats, names, version_numbers) = self.rows(sql, [id], read)?.into_iter().collect();
        Ok(StoredMatch { id, kind, time, rounds, has_replay, is_void, seats, names, version_numbers })
    }

    /// Rated and unrated matches, newest first.
    pub fn listed_matches(
        &self,
        of: Option<EntrantId>,
        before: Option<MatchId>,
        count: u32,
    ) -> Result<Vec<StoredMatch>> {
        let before = before.unwrap_or(MatchId::MAX);
        let ids = if let Some(entrant) = of {
            let sql = format!(
                "SELECT match FROM seats JOIN matches ON id = match WHERE entrant = ? AND match < ? AND {LISTED}
                ORDER BY match DESC LIMIT ?"
            );
            self.rows(&sql, [entrant, before, count], |row| row.get(0))?
        } else {
            let sql = format!("SELECT id FROM matches WHERE id < ? AND {LISTED} ORDER BY id DESC LIMIT ?");
            self.rows(&sql, [before, count], |row| row.get(0))?
        };
        ids.into_iter().map(|id| self.stored_match(id)).collect()
    }

    /// The rated and unrated matches in which an entrant faulted, and unless `only_faults` those that they lost.
    pub fn setbacks_of(
        &self,
        entrant: EntrantId,
        only_faults: bool,
        before: Option<MatchId>,
        count: u32,
    ) -> Result<Vec<StoredMatch>> {
        let sql = format!(
            "SELECT match FROM seats JOIN matches ON id = match WHERE entrant = ? AND match < ? AND {LISTED}
            AND (fault IS NOT NULL OR (rank > 1 AND NOT ?)) ORDER BY match DESC LIMIT ?"
        );
        let ids =
            self.rows(&sql, params![entrant, before.unwrap_or(MatchId::MAX), only_faults, count], |row| row.get(0))?;
        ids.into_iter().map(|id| self.stored_match(id)).collect()
    }

    /// Without those that are void.
    pub fn for_each_rated_match(&self, mut take: impl FnMut(&[SeatRow])) -> Result<()> {
        let sql = format!(
            "SELECT entrant, version, score, rank, fault, seat FROM matches CROSS JOIN seats ON match = id
            WHERE kind = 'rated' AND NOT {IS_VOID} ORDER BY id, seat"
        );
        let mut statement = self.0.prepare(&sql)?;
        let mut rows = statement.query([])?;
        let mut seats = Vec::new();
        while let Some(row) = rows.next()? {
            if row.get::<_, usize>(5)? == 0 && !seats.is_empty() {
                take(&seats);
                seats.clear();
            }
            seats.push(read_seat(row)?);
        }
        if !seats.is_empty() {
            take(&seats);
        }
        Ok(())
    }

    /// With the logs, marks and fault messages of the reader's own seats, and of no others.
    pub fn replay(&self, stored: &StoredMatch, reader: Option<EntrantId>) -> Result<Record> {
        let sql = "SELECT bytes FROM replays WHERE match = ?";
        let Some(bytes) = self.row::<Vec<u8>>(sql, [stored.id], |row| row.get(0))? else {
            return Err(Failure::new(
                StatusCode::GONE,
                "this match's replay was deleted to make room; its result stands",
            ));
        };
        let mut record = read_replay(&bytes)?;
        record.keep_only_logs_of(&stored.seats_of(reader));
        record.names.clone_from(&stored.names);
        Ok(record)
    }
}

pub(super) fn read_replay(stored: &[u8]) -> Result<Record> {
    let damaged = |cause: String| Failure::internal(format!("a stored replay is damaged: {cause}"));
    let json = miniz_oxide::inflate::decompress_to_vec_zlib(stored).map_err(|error| damaged(error.to_string()))?;
    Record::from_json(&String::from_utf8_lossy(&json)).map_err(damaged)
}

fn read_seat(row: &Row) -> rusqlite::Result<SeatRow> {
    let has_fault = row.get_ref(4)?.as_str_or_null()?.is_some();
    let fault = has_fault.then(|| named_at(row, 4, &FaultKind::ALL, FaultKind::name)).transpose()?;
    Ok(SeatRow { entrant: row.get(0)?, version: row.get(1)?, score: row.get(2)?, rank: row.get(3)?, fault })
}
