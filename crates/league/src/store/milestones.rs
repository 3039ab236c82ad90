//! Milestones, their opponents and extensions.

use rectangles_bots::Packed;
use rusqlite::{Row, params};

use super::db::Db;
use super::entrants::EntrantId;
use crate::failure::Result;
use crate::time::Time;

pub type MilestoneId = u32;
pub type OpponentId = u32;

/// What an extension of the league's deadline has in place of a milestone.
pub const THE_DEADLINE: MilestoneId = 0;

#[derive(Clone, PartialEq)]
pub struct Milestone {
    /// 0 until it is stored.
    pub id: MilestoneId,
    pub name: String,
    /// Whether it is one of the editor's steps, which are not graded.
    pub is_step: bool,
    pub opponent: OpponentId,
    /// The opponent's name.
    pub against: String,
    pub games: u32,
    /// In percent.
    pub need: u32,
    pub due: Option<Time>,
    pub points: f64,
    pub seed: u64,
}

pub struct Opponent {
    pub name: String,
    /// `None` for a shipped bot, which its name is enough to find.
    pub file: Option<Packed>,
}

#[derive(Clone, Copy)]
pub struct Extension {
    pub entrant: EntrantId,
    pub milestone: MilestoneId,
    pub until: Time,
}

impl Milestone {
    pub fn wins_needed(&self) -> u32 {
        (self.games * self.need).div_ceil(100)
    }
}

impl Db<'_> {
    /// The steps come last. Each kind is in the order in which it was added.
    pub fn milestones(&self) -> Result<Vec<Milestone>> {
        let sql = "SELECT m.id, m.name, is_step, opponent, o.name, games, need, due, points, seed
            FROM milestones m JOIN opponents o ON o.id = opponent ORDER BY is_step, m.id";
        self.rows(sql, [], |row| {
            let (id, name, is_step, opponent, against, games, need, due, points, seed) = row.try_into()?;
            Ok(Milestone { id, name, is_step, opponent, against, games, need, due, points, seed })
        })
    }

    /// Matches against another opponent than the one that it has now are forgotten.
    pub fn put_milestone(&self, milestone: &Milestone) -> Result<()> {
        let Milestone { id, name, is_step, opponent, games, need, due, points, seed, .. } = milestone;
        let sql = "DELETE FROM attempts WHERE milestone = (SELECT id FROM milestones WHERE id = ? AND opponent != ?)";
        self.run(sql, [id, opponent])?;
        let sql = "INSERT OR REPLACE INTO milestones VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?)";
        self.run(sql, params![id, name, is_step, opponent, games, need, due, points, seed]).map(drop)
    }

    /// With its marks and extensions.
    pub fn remove_milestone(&self, id: MilestoneId) -> Result<()> {
        for table in ["attempts", "kept_passes", "extensions"] {
            self.run(&format!("DELETE FROM {table} WHERE milestone = ?"), [id])?;
        }
        self.run("DELETE FROM milestones WHERE id = ?", [id]).map(drop)
    }

    /// The same opponent again has the same id.
    pub fn put_opponent(&self, opponent: &Opponent) -> Result<OpponentId> {
        let (filename, bytes) = opponent.file.as_ref().map(|file| (&file.filename, &file.bytes)).unzip();
        let values = params![opponent.name, filename, bytes];
        let sql = "SELECT id FROM opponents WHERE name = ? AND filename IS ? AND bytes IS ?";
        match self.row(sql, values, |row| row.get(0))? {
            Some(known) => Ok(known),
            None => self.insert("INSERT INTO opponents (name, filename, bytes) VALUES (?, ?, ?)", values),
        }
    }

    pub fn opponent(&self, id: OpponentId) -> Result<Opponent> {
        let read = |row: &Row| {
            let (name, filename, bytes): (_, Option<_>, Option<_>) = row.try_into()?;
            Ok(Opponent { name, file: filename.zip(bytes).map(|(filename, bytes)| Packed { filename, bytes }) })
        };
        let found = self.row("SELECT name, filename, bytes FROM opponents WHERE id = ?", [id], read)?;
        Ok(found.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }

    pub fn extensions(&self) -> Result<Vec<Extension>> {
        self.rows("SELECT entrant, milestone, until FROM extensions", [], |row| {
            let (entrant, milestone, until) = row.try_into()?;
            Ok(Extension { entrant, milestone, until })
        })
    }

    /// `None` takes the extension away.
    pub fn set_extension(&self, entrant: EntrantId, milestone: MilestoneId, until: Option<Time>) -> Result<()> {
        self.run("DELETE FROM extensions WHERE entrant = ? AND milestone = ?", [entrant, milestone])?;
        if let Some(until) = until {
            self.run("INSERT INTO extensions VALUES (?, ?, ?)", params![entrant, milestone, until])?;
        }
        Ok(())
    }

    /// The league's deadline, or the entrant's own if that is later.
    pub fn deadline_for(&self, entrant: EntrantId) -> Result<Option<Time>> {
        let sql = "SELECT until FROM extensions WHERE entrant = ? AND milestone = ?";
        let extension: Option<Time> = self.row(sql, [entrant, THE_DEADLINE], |row| row.get(0))?;
        Ok(extended(self.settings()?.deadline, extension))
    }
}

/// An extension never makes a date earlier, nor sets one where there is none.
pub fn extended(due: Option<Time>, extension: Option<Time>) -> Option<Time> {
    due.map(|due| due.max(extension.unwrap_or(due)))
}
