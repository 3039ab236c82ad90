//! What entrants have typed in the editor.

use rusqlite::{Row, params};
use serde::Deserialize;

use super::db::Db;
use super::entrants::EntrantId;
use crate::failure::Result;
use crate::limits::KEPT_DRAFTS;
use crate::time::{Time, now};

const DRAFTS: &str = "SELECT id, revision, time, language, code FROM drafts WHERE entrant = ?";

#[derive(Deserialize)]
pub struct Draft {
    pub id: String,
    /// It rises with every change, so a save that arrives late replaces nothing newer.
    pub revision: u32,
    #[serde(skip)]
    pub time: Time,
    /// A file's extension.
    pub language: String,
    #[serde(default)]
    pub code: String,
}

impl Db<'_> {
    pub fn save_draft(&self, entrant: EntrantId, draft: &Draft) -> Result<()> {
        if self.draft(entrant, &draft.id)?.is_some_and(|stored| stored.revision >= draft.revision) {
            return Ok(());
        }
        // A row that is replaced gets the highest rowid, which keeps the drafts in the order of their last saves.
        let sql = "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?)";
        self.run(sql, params![entrant, draft.id, draft.revision, now(), draft.language, draft.code])?;
        let sql = "DELETE FROM drafts WHERE rowid IN
            (SELECT rowid FROM drafts WHERE entrant = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
        self.run(sql, [entrant, KEPT_DRAFTS]).map(drop)
    }

    pub fn draft(&self, entrant: EntrantId, id: &str) -> Result<Option<Draft>> {
        self.row(&format!("{DRAFTS} AND id = ?"), params![entrant, id], read_draft)
    }

    /// The one that was saved last comes first.
    pub fn drafts_of(&self, entrant: EntrantId) -> Result<Vec<Draft>> {
        self.rows(&format!("{DRAFTS} ORDER BY rowid DESC"), [entrant], read_draft)
    }
}

fn read_draft(row: &Row) -> rusqlite::Result<Draft> {
    let (id, revision, time, language, code) = row.try_into()?;
    Ok(Draft { id, revision, time, language, code })
}
