//! Carries the people of one league, with their links and playing versions, into a new one.

use rusqlite::params_from_iter;
use rusqlite::types::Value;

use super::db::Db;
use crate::failure::Result;

const PLAYING: &str = "(SELECT version FROM entrants)";
const PLAYING_UPLOADS: &str = "(SELECT upload FROM versions WHERE id IN (SELECT version FROM entrants))";

impl Db<'_> {
    /// Results, milestones, extensions and the deadline stay behind, and so do the rules.
    pub fn carry_over(&self, old: &Db, phase_of: String) -> Result<()> {
        for table in ["entrants", "people", "assistants"] {
            self.copy_rows(old, table, "true")?;
        }
        self.copy_rows(old, "versions", &format!("id IN {PLAYING}"))?;
        self.copy_rows(old, "uploads", &format!("id IN {PLAYING_UPLOADS}"))?;
        self.copy_rows(old, "files", &format!("upload IN {PLAYING_UPLOADS}"))?;
        self.run("UPDATE uploads SET trial = NULL, log = 'It was carried over from the last phase.'", [])?;

        let carried = old.settings()?;
        self.change_settings(|settings| {
            *settings = carried;
            settings.game = None;
            settings.deadline = None;
            settings.is_paused = false;
            settings.phase_of = Some(phase_of);
        })?;
        self.note_change("Started this phase")
    }

    fn copy_rows(&self, old: &Db, table: &str, condition: &str) -> Result<()> {
        let mut select = old.0.prepare(&format!("SELECT * FROM {table} WHERE {condition}"))?;
        let columns = select.column_count();
        let insert = format!("INSERT INTO {table} VALUES ({})", vec!["?"; columns].join(", "));
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let values = (0..columns).map(|column| row.get::<_, Value>(column)).collect::<Result<Vec<_>, _>>()?;
            self.run(&insert, params_from_iter(values))?;
        }
        Ok(())
    }
}
