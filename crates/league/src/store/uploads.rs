//! What entrants hand in, and what became of it.

use axum::http::StatusCode;
use rectangles_bots::Packed;
use rusqlite::{Row, params};

use super::db::{Db, named_at};
use super::entrants::{Entrant, EntrantId, VersionId};
use super::matches::MatchId;
use crate::client::Status;
use crate::failure::{Failure, Result};
use crate::limits::{MAX_UPLOADS_IN_AN_HOUR, MAX_WAITING_UPLOADS, STORED_UPLOADS};
use crate::time::{self, HOUR, Time, now};

pub type UploadId = u32;

const UPLOADS: &str = "SELECT u.id, u.entrant, u.time, filename, status, number, trial, log
    FROM uploads u LEFT JOIN versions v ON v.id = version";

pub struct Upload {
    pub id: UploadId,
    pub entrant: EntrantId,
    pub time: Time,
    pub filename: String,
    pub status: Status,
    pub version_number: Option<u32>,
    pub trial: Option<MatchId>,
    pub log: String,
}

pub struct Verdict {
    /// `None` rejects it.
    pub version: Option<VersionId>,
    pub trial: Option<MatchId>,
    pub log: String,
}

impl Db<'_> {
    /// Whether an entrant may still choose what plays for them.
    pub fn check_may_change(&self, entrant: &Entrant) -> Result<()> {
        let settings = self.settings()?;
        if let Some(deadline) = settings.deadline.filter(|_| settings.is_closed()) {
            return Err(Failure::forbidden(format!("the deadline was {}", time::long(deadline))));
        }
        if entrant.is_withdrawn {
            return Err(Failure::forbidden("the organiser has withdrawn you from this league"));
        }
        Ok(())
    }

    pub fn check_may_upload(&self, entrant: &Entrant, size: usize) -> Result<()> {
        self.check_may_change(entrant)?;
        let sql = "SELECT count(*) FILTER (WHERE status = 'waiting'), count(*) FILTER (WHERE time > ?2),
            coalesce(sum(size), 0) FROM uploads WHERE entrant = ?1";
        let counts = self.row(sql, params![entrant.id, now() - HOUR], |row| row.try_into())?;
        let (waiting, in_the_hour, stored): (u32, u32, u64) = counts.unwrap_or_default();
        let max_stored = STORED_UPLOADS * self.settings()?.allowances.upload_bytes() as u64;

        if waiting >= MAX_WAITING_UPLOADS {
            Err(Failure::too_many(format!("{waiting} of your uploads are waiting; try again once one has been tried")))
        } else if in_the_hour >= MAX_UPLOADS_IN_AN_HOUR {
            Err(Failure::too_many(format!("you have made the {MAX_UPLOADS_IN_AN_HOUR} uploads that an hour allows")))
        } else if stored + size as u64 > max_stored {
            let message = format!("your uploads together would pass the limit of {} MiB", max_stored >> 20);
            Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message))
        } else {
            Ok(())
        }
    }

    pub fn add_upload(&self, entrant: EntrantId, file: &Packed) -> Result<UploadId> {
        self.check_may_upload(&self.entrant(entrant)?, file.bytes.len())?;
        let sql = "INSERT INTO uploads (entrant, time, filename, size) VALUES (?, ?, ?, ?)";
        let id = self.insert(sql, params![entrant, now(), file.filename, file.bytes.len()])?;
        self.run("INSERT INTO files VALUES (?, ?)", params![id, file.bytes])?;
        Ok(id)
    }

    /// To anyone but its owner, it does not exist.
    pub fn own_upload(&self, id: UploadId, owner: EntrantId) -> Result<Upload> {
        let upload = self.row(&format!("{UPLOADS} WHERE u.id = ? AND u.entrant = ?"), [id, owner], read_upload)?;
        upload.ok_or_else(|| Failure::not_found("submission of yours"))
    }

    /// Newest first.
    pub fn uploads_of(&self, entrant: EntrantId, count: u32) -> Result<Vec<Upload>> {
        self.rows(&format!("{UPLOADS} WHERE u.entrant = ? ORDER BY u.id DESC LIMIT ?"), [entrant, count], read_upload)
    }

    /// Oldest first.
    pub fn waiting_uploads(&self) -> Result<Vec<Upload>> {
        self.rows(&format!("{UPLOADS} WHERE status = 'waiting' ORDER BY u.id"), [], read_upload)
    }

    pub fn file_of(&self, upload: UploadId) -> Result<Packed> {
        let sql = "SELECT filename, bytes FROM uploads JOIN files ON upload = id WHERE id = ?";
        let file = self.row(sql, [upload], |row| Ok(Packed { filename: row.get(0)?, bytes: row.get(1)? }))?;
        file.ok_or_else(|| Failure::not_found("file"))
    }

    pub fn decide_upload(&self, id: UploadId, verdict: &Verdict) -> Result<()> {
        let status = if verdict.version.is_some() { Status::Accepted } else { Status::Rejected };
        let sql = "UPDATE uploads SET status = ?, version = ?, trial = ?, log = ? WHERE id = ?";
        self.run(sql, params![status.name(), verdict.version, verdict.trial, verdict.log, id]).map(drop)
    }
}

fn read_upload(row: &Row) -> rusqlite::Result<Upload> {
    Ok(Upload {
        id: row.get(0)?,
        entrant: row.get(1)?,
        time: row.get(2)?,
        filename: row.get(3)?,
        status: named_at(row, 4, &Status::ALL, Status::name)?,
        version_number: row.get(5)?,
        trial: row.get(6)?,
        log: row.get(7)?,
    })
}
