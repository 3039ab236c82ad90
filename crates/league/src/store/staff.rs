//! Assistants, their comments, and the record of what staff have changed.

use std::collections::HashMap;

use rusqlite::{Row, params};

use super::db::Db;
use super::entrants::EntrantId;
use crate::failure::{Failure, Result};
use crate::names::{clean_name, name_key};
use crate::time::{Time, now};
use crate::tokens::hash_of;

/// The author of the organiser's comments and changes.
pub const ORGANISER: &str = "The organiser";

#[derive(Clone)]
pub struct Assistant {
    pub id: u32,
    pub name: String,
}

/// A comment, or a line in the record of changes.
pub struct Note {
    pub time: Time,
    pub author: String,
    pub text: String,
}

/// What an entrant has handed in.
#[derive(Clone, Copy)]
pub struct UploadCounts {
    pub all: u32,
    pub waiting: u32,
    pub latest: Time,
    pub is_latest_rejected: bool,
}

impl Db<'_> {
    pub fn assistants(&self) -> Result<Vec<Assistant>> {
        self.rows("SELECT id, name FROM assistants ORDER BY name_key", [], read_assistant)
    }

    pub fn assistant_with_token(&self, token: &str) -> Result<Option<Assistant>> {
        self.row("SELECT id, name FROM assistants WHERE token_hash = ?", [hash_of(token)], read_assistant)
    }

    /// Adds an assistant, or gives a new token to the one of that name. Returns the name as it is stored.
    pub fn put_assistant(&self, typed: &str, token: &str) -> Result<String> {
        let name = clean_name(typed).map_err(Failure::invalid)?;
        if name_key(&name) == name_key(ORGANISER) {
            return Err(Failure::invalid(format!("an assistant cannot be called `{name}`")));
        }
        let sql = "INSERT INTO assistants (name, name_key, token_hash) VALUES (?1, ?2, ?3)
            ON CONFLICT (name_key) DO UPDATE SET token_hash = ?3 RETURNING name";
        let name: String = self.value(sql, params![name, name_key(&name), hash_of(token)])?;
        self.note_change(format!("Made a link for the assistant {name}"))?;
        Ok(name)
    }

    pub fn remove_assistant(&self, assistant: &Assistant) -> Result<()> {
        self.run("DELETE FROM assistants WHERE id = ?", [assistant.id])?;
        self.note_change(format!("Removed the assistant {}", assistant.name))
    }

    pub fn add_comment(&self, entrant: EntrantId, author: &str, text: &str) -> Result<u32> {
        self.note_change_by(author, &format!("Left a comment for {}", self.entrant(entrant)?.name))?;
        let sql = "INSERT INTO comments (entrant, time, author, text) VALUES (?, ?, ?, ?)";
        self.insert(sql, params![entrant, now(), author, text])
    }

    /// Newest first.
    pub fn comments_for(&self, entrant: EntrantId) -> Result<Vec<Note>> {
        self.rows("SELECT time, author, text FROM comments WHERE entrant = ? ORDER BY id DESC", [entrant], read_note)
    }

    /// Records a change by the organiser.
    pub fn note_change(&self, text: impl AsRef<str>) -> Result<()> {
        self.note_change_by(ORGANISER, text.as_ref())
    }

    /// A form that is sent twice is recorded once.
    fn note_change_by(&self, author: &str, text: &str) -> Result<()> {
        const SECOND_CLICK: Time = 5;
        let is_repeat = |last: &Note| last.author == author && last.text == text && now() - last.time <= SECOND_CLICK;
        if !self.changes(1)?.iter().any(is_repeat) {
            self.run("INSERT INTO changes (time, author, text) VALUES (?, ?, ?)", params![now(), author, text])?;
        }
        Ok(())
    }

    /// Newest first.
    pub fn changes(&self, count: u32) -> Result<Vec<Note>> {
        self.rows("SELECT time, author, text FROM changes ORDER BY id DESC LIMIT ?", [count], read_note)
    }

    /// It has no entry for those who have handed nothing in.
    pub fn upload_counts(&self) -> Result<HashMap<EntrantId, UploadCounts>> {
        // With `max`, SQLite takes the plain columns from the row that has the maximum.
        let sql = "SELECT entrant, count(*), count(*) FILTER (WHERE status = 'waiting'), time, status = 'rejected',
            max(id) FROM uploads GROUP BY entrant";
        let read = |row: &Row| {
            let (entrant, all, waiting, latest, is_latest_rejected, _): (_, _, _, _, _, u32) = row.try_into()?;
            Ok((entrant, UploadCounts { all, waiting, latest, is_latest_rejected }))
        };
        Ok(self.rows(sql, [], read)?.into_iter().collect())
    }
}

fn read_assistant(row: &Row) -> rusqlite::Result<Assistant> {
    Ok(Assistant { id: row.get(0)?, name: row.get(1)? })
}

fn read_note(row: &Row) -> rusqlite::Result<Note> {
    let (time, author, text) = row.try_into()?;
    Ok(Note { time, author, text })
}
