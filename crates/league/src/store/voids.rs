//! Spans of time whose rated matches the organiser has taken out of the ratings. Nothing is deleted.

use std::fmt::{self, Display, Formatter};

use rectangles_base::plural;
use rusqlite::params;
use serde::Serialize;

use super::db::Db;
use crate::failure::{Failure, Result};
use crate::time::{self, Time, now};

/// A condition on a row of `matches`.
pub(super) const IS_VOID: &str = "(kind = 'rated' AND EXISTS (SELECT 1 FROM voids
    WHERE NOT is_undone AND matches.time >= since AND matches.time < until AND matches.id <= last_match))";

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Void {
    pub id: u32,
    #[serde(rename = "from")]
    pub since: Time,
    pub until: Time,
    pub matches: u64,
}

impl Display for Void {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let (since, until) = (time::short(self.since), time::short(self.until));
        write!(formatter, "Void from {since} until {until}: {}", plural(self.matches, "rated match"))
    }
}

impl Db<'_> {
    /// If the same span is void already, it gives that one.
    pub fn add_void(&self, since: Time, until: Time) -> Result<Void> {
        if since >= until {
            return Err(Failure::invalid("the span must start before it ends"));
        }
        if let Some(known) = self.voids()?.into_iter().find(|void| (void.since, void.until) == (since, until)) {
            return Ok(known);
        }
        let sql = "SELECT count(*) FROM matches WHERE kind = 'rated' AND time >= ? AND time < ?";
        let matches: u64 = self.value(sql, [since, until])?;
        if matches == 0 {
            let span = format!("between {} and {}", time::long(since), time::long(until));
            return Err(Failure::invalid(format!("no rated match ended {span}")));
        }
        let sql = "INSERT INTO voids (time, since, until, last_match, matches) VALUES (?, ?, ?, ?, ?)";
        let id = self.insert(sql, params![now(), since, until, self.last_match()?, matches])?;
        let void = Void { id, since, until, matches };
        self.note_change(void.to_string()).map(|()| void)
    }

    pub fn undo_void(&self, id: u32) -> Result<()> {
        let changed = self.run("UPDATE voids SET is_undone = 1 WHERE id = ?", [id])?;
        if changed == 0 {
            Err(Failure::not_found("span of void matches"))
        } else {
            self.note_change(format!("Made the void span {id} count again"))
        }
    }

    /// Those that are in force, oldest first.
    pub fn voids(&self) -> Result<Vec<Void>> {
        self.rows("SELECT id, since, until, matches FROM voids WHERE NOT is_undone ORDER BY id", [], |row| {
            let (id, since, until, matches) = row.try_into()?;
            Ok(Void { id, since, until, matches })
        })
    }
}
