//! Test runs: private, unrated matches of code that has not been handed in.

use axum::http::StatusCode;
use rectangles_bots::Packed;
use rectangles_core::Record;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::db::{Db, json_at, json_of, named_at};
use super::entrants::{EntrantId, VersionId};
use super::matches::{NewMatch, read_replay};
use super::milestones::OpponentId;
use crate::client::{RunMatch, RunStatus};
use crate::failure::{Failure, Result};
use crate::limits::{KEPT_RUN_REPLAYS, KEPT_RUNS, MAX_RUN_MATCHES_IN_AN_HOUR, MAX_WAITING_RUNS};
use crate::time::{HOUR, now};

pub type RunId = u32;

const RUNS: &str = "SELECT id, entrant, plan, status, log, filename FROM runs";

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub rival: Rival,
    /// As the entrant is to see it.
    pub rival_name: String,
    pub players: usize,
    /// Of the first match. Each later one has the next number.
    pub seed: u64,
    pub games: u32,
    /// Whether it stops as soon as it is clear which of the two is better.
    pub is_comparison: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Rival {
    Version(VersionId),
    /// A step's or a milestone's.
    Opponent(OpponentId),
}

#[derive(Clone)]
pub struct Run {
    pub id: RunId,
    pub entrant: EntrantId,
    pub plan: Plan,
    pub status: RunStatus,
    pub log: String,
    pub filename: String,
}

impl Db<'_> {
    pub fn add_run(&self, entrant: EntrantId, plan: &Plan, file: &Packed) -> Result<RunId> {
        // A run that played nothing still took a build.
        let sql = "SELECT count(*) FILTER (WHERE status = 'waiting'), total(CASE status
                WHEN 'waiting' THEN plan ->> 'games'
                ELSE max(1, (SELECT count(*) FROM run_matches WHERE run = id)) END) FILTER (WHERE time > ?2)
            FROM runs WHERE entrant = ?1";
        let counts = self.row(sql, params![entrant, now() - HOUR], |row| row.try_into())?;
        let (waiting, in_the_hour): (u32, f64) = counts.unwrap_or_default();
        if waiting >= MAX_WAITING_RUNS {
            let message = format!("{waiting} of your test runs are waiting; try again once one is over");
            return Err(Failure { is_passing: true, ..Failure::too_many(message) });
        }
        if in_the_hour as u32 + plan.games > MAX_RUN_MATCHES_IN_AN_HOUR {
            let limit = MAX_RUN_MATCHES_IN_AN_HOUR;
            return Err(Failure::too_many(format!("that would pass the {limit} test matches that an hour allows")));
        }
        let sql = "INSERT INTO runs (entrant, time, plan, filename, bytes) VALUES (?, ?, ?, ?, ?)";
        self.insert(sql, params![entrant, now(), json_of(plan), file.filename, file.bytes])
    }

    pub fn test_run(&self, id: RunId) -> Result<Run> {
        self.row(&format!("{RUNS} WHERE id = ?"), [id], read_run)?
            .ok_or_else(|| Failure::not_found("test run of yours"))
    }

    /// To anyone but its owner, it does not exist.
    pub fn own_run(&self, id: RunId, owner: EntrantId) -> Result<Run> {
        Some(self.test_run(id)?)
            .filter(|run| run.entrant == owner)
            .ok_or_else(|| Failure::not_found("test run of yours"))
    }

    /// Oldest first.
    pub fn waiting_runs(&self) -> Result<Vec<Run>> {
        self.rows(&format!("{RUNS} WHERE status = 'waiting' ORDER BY id"), [], read_run)
    }

    pub fn file_of_run(&self, run: &Run) -> Result<Packed> {
        Ok(Packed {
            filename: run.filename.clone(),
            bytes: self.value("SELECT bytes FROM runs WHERE id = ?", [run.id])?,
        })
    }

    pub fn run_matches(&self, id: RunId) -> Result<Vec<RunMatch>> {
        self.rows("SELECT result FROM run_matches WHERE run = ? ORDER BY number", [id], |row| json_at(row, 0))
    }

    pub fn add_run_match(&self, id: RunId, number: usize, played: &NewMatch) -> Result<()> {
        let seats = played.seats.iter();
        let result = RunMatch {
            seed: played.seed,
            scores: seats.clone().map(|seat| seat.score).collect(),
            ranks: seats.clone().map(|seat| seat.rank).collect(),
            faults: seats.map(|seat| seat.fault).collect(),
            replay: format!("/api/runs/{id}/matches/{number}/replay"),
        };
        self.run("INSERT INTO run_matches VALUES (?, ?, ?, ?)", params![id, number, json_of(&result), played.replay])?;
        Ok(())
    }

    pub fn set_run_log(&self, id: RunId, log: &str) -> Result<()> {
        self.run("UPDATE runs SET log = ? WHERE id = ?", params![log, id]).map(drop)
    }

    /// A run that is over already stays as it is. The entrant's oldest runs and replays make room.
    pub fn finish_run(&self, run: &Run, status: RunStatus) -> Result<()> {
        let sql = "UPDATE runs SET status = ?, bytes = x'' WHERE id = ? AND status = 'waiting'";
        self.run(sql, params![status.name(), run.id])?;

        let sql = "UPDATE run_matches SET replay = NULL WHERE replay IS NOT NULL AND rowid IN (
            SELECT m.rowid FROM runs JOIN run_matches m ON run = id WHERE entrant = ?
            ORDER BY run DESC, number DESC LIMIT -1 OFFSET ?)";
        self.run(sql, [run.entrant, KEPT_RUN_REPLAYS])?;
        // The last hour's are needed for its limit.
        let old = "SELECT id FROM runs WHERE entrant = ? AND time < ? AND status != 'waiting'
            ORDER BY id DESC LIMIT -1 OFFSET ?";
        let values = params![run.entrant, now() - HOUR, KEPT_RUNS];
        self.run(&format!("DELETE FROM run_matches WHERE run IN ({old})"), values)?;
        self.run(&format!("DELETE FROM runs WHERE id IN ({old})"), values).map(drop)
    }

    pub fn run_replay(&self, id: RunId, number: u32) -> Result<Record> {
        let sql = "SELECT replay FROM run_matches WHERE run = ? AND number = ?";
        let stored: Option<Vec<u8>> =
            self.row(sql, [id, number], |row| row.get(0))?.ok_or_else(|| Failure::not_found("match"))?;
        let gone = || Failure::new(StatusCode::GONE, "this replay was deleted to make room for your newer test runs");
        read_replay(&stored.ok_or_else(gone)?)
    }
}

fn read_run(row: &Row) -> rusqlite::Result<Run> {
    Ok(Run {
        id: row.get(0)?,
        entrant: row.get(1)?,
        plan: json_at(row, 2)?,
        status: named_at(row, 3, &RunStatus::ALL, RunStatus::name)?,
        log: row.get(4)?,
        filename: row.get(5)?,
    })
}
