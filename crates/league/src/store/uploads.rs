//! What entrants hand in, and what became of it.

use std::path::Path;

use axum::http::StatusCode;
use rectangles_bots::Packed;
use rusqlite::{Row, params};

use super::db::{Db, named_at};
use super::entrants::{Entrant, EntrantId, Version, VersionId};
use super::matches::MatchId;
use crate::client::Status;
use crate::failure::{Failure, Result};
use crate::limits::{MAX_UPLOADS_IN_AN_HOUR, MAX_WAITING_UPLOADS, STORED_UPLOADS};
use crate::time::{self, HOUR, Time, now};

pub type UploadId = u32;

const UPLOADS: &str = "SELECT u.id, u.entrant, u.time, filename, status, number, trial, log, p.name
    FROM uploads u LEFT JOIN versions v ON v.id = version LEFT JOIN people p ON p.id = sender AND team IS NOT NULL";

pub struct Upload {
    pub id: UploadId,
    pub entrant: EntrantId,
    pub time: Time,
    pub filename: String,
    pub status: Status,
    pub version_number: Option<u32>,
    pub trial: Option<MatchId>,
    pub log: String,
    /// The name of the member who sent it, in a team.
    pub sender: Option<String>,
}

pub struct Verdict {
    /// `None` rejects it.
    pub version: Option<VersionId>,
    pub trial: Option<MatchId>,
    pub log: String,
}

impl Db<'_> {
    /// Whether an entrant may choose what plays for them, by a request that began to arrive at a time.
    pub fn check_may_change(&self, entrant: &Entrant, arrival: Time) -> Result<()> {
        if let Some(deadline) = self.deadline_for(entrant.id)?.filter(|&deadline| arrival >= deadline) {
            return Err(Failure::forbidden(format!("the deadline was {}", time::long(deadline))));
        }
        if entrant.is_withdrawn {
            return Err(Failure::forbidden("the organiser has withdrawn you from this league"));
        }
        Ok(())
    }

    pub fn check_may_upload(&self, entrant: &Entrant, size: usize, arrival: Time) -> Result<()> {
        self.check_may_change(entrant, arrival)?;
        let sql = "SELECT count(*) FILTER (WHERE status = 'waiting'), count(*) FILTER (WHERE time > ?2),
            coalesce(sum(size), 0) FROM uploads WHERE entrant = ?1";
        let counts = self.row(sql, params![entrant.id, now() - HOUR], |row| row.try_into())?;
        let (waiting, in_the_hour, stored): (u32, u32, u64) = counts.unwrap_or_default();
        let max_stored = STORED_UPLOADS * self.settings()?.allowances.upload_bytes() as u64;

        if waiting >= MAX_WAITING_UPLOADS {
            let message = format!("{waiting} of your uploads are waiting; try again once one has been tried");
            Err(Failure { is_passing: true, ..Failure::too_many(message) })
        } else if in_the_hour >= MAX_UPLOADS_IN_AN_HOUR {
            Err(Failure::too_many(format!("you have made the {MAX_UPLOADS_IN_AN_HOUR} uploads that an hour allows")))
        } else if stored + size as u64 > max_stored {
            let message = format!("your uploads together would pass the limit of {} MiB", max_stored >> 20);
            Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message))
        } else {
            Ok(())
        }
    }

    pub fn add_upload(&self, entrant: EntrantId, file: &Packed, arrival: Time) -> Result<UploadId> {
        self.check_may_upload(&self.entrant(entrant)?, file.bytes.len(), arrival)?;
        let sql = "INSERT INTO uploads (entrant, time, filename, size) VALUES (?, ?, ?, ?)";
        let id = self.insert(sql, params![entrant, arrival, file.filename, file.bytes.len()])?;
        self.run("INSERT INTO files VALUES (?, ?)", params![id, file.bytes])?;
        Ok(id)
    }

    pub fn upload(&self, id: UploadId) -> Result<Upload> {
        self.row(&format!("{UPLOADS} WHERE u.id = ?"), [id], read_upload)?.ok_or_else(|| Failure::not_found("upload"))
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

    /// How many waiting uploads would change who plays.
    pub fn pending_changes(&self) -> Result<u32> {
        let sql = "SELECT count(*) FROM uploads JOIN entrants e ON e.id = entrant
            WHERE status = 'waiting' AND NOT is_overtaken AND NOT is_withdrawn";
        self.value(sql, [])
    }

    /// The version that an upload is. It plays from now on, unless the entrant has chosen another since sending it.
    pub fn accept_upload(&self, upload: &Upload, fingerprint: &str) -> Result<Version> {
        let version = match self.version_of_the_same_file(upload)? {
            Some(known) => self.version(known)?,
            None => self.version_with(upload.entrant, fingerprint, Some(upload.id))?,
        };
        if !self.value::<bool>("SELECT is_overtaken FROM uploads WHERE id = ?", [upload.id])? {
            self.choose_version(&version, upload.id)?;
        }
        Ok(version)
    }

    /// Plays a version. No upload that is older than `before` and still waits will replace it.
    pub fn choose_version(&self, version: &Version, before: UploadId) -> Result<()> {
        let sql = "UPDATE uploads SET is_overtaken = 1 WHERE entrant = ? AND id < ? AND status = 'waiting'";
        self.run(sql, [version.entrant, before])?;
        self.play_version(version)
    }

    /// Fingerprints take in the kit that the league supplies, which changes between releases. The file does not.
    fn version_of_the_same_file(&self, upload: &Upload) -> Result<Option<VersionId>> {
        let sql = "SELECT old.version, old.filename FROM uploads new
            JOIN uploads old ON old.entrant = new.entrant AND old.size = new.size AND old.version IS NOT NULL
            WHERE new.id = ?1
            AND (SELECT bytes FROM files WHERE upload = old.id) = (SELECT bytes FROM files WHERE upload = ?1)
            ORDER BY old.id";
        let twins: Vec<(VersionId, String)> = self.rows(sql, [upload.id], |row| row.try_into())?;
        let is_same_kind = |name: &str| Path::new(name).extension() == Path::new(&upload.filename).extension();
        Ok(twins.into_iter().find(|(_, name)| is_same_kind(name)).map(|(version, _)| version))
    }

    /// Of the trial that a version passed. A house bot had none, and gets 0.
    pub fn trial_seed(&self, version: VersionId) -> Result<u64> {
        let sql = "SELECT seed FROM versions v JOIN uploads u ON u.id = v.upload JOIN matches m ON m.id = trial
            WHERE v.id = ?";
        Ok(self.row(sql, [version], |row| row.get(0))?.unwrap_or_default())
    }

    /// Whether a version came from an earlier phase, and so has passed no trial under these rules.
    pub fn is_carried_over(&self, version: VersionId) -> Result<bool> {
        let sql = "SELECT count(*) FROM versions v JOIN uploads u ON u.id = v.upload WHERE v.id = ? AND trial IS NULL";
        self.value(sql, [version])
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
        sender: row.get(8)?,
    })
}
