//! One transaction. The other files here give it a method for each question and each change.

use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::failure::Result;
use crate::settings::Settings;

pub struct Db<'a>(pub(super) &'a Connection);

impl Db<'_> {
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.0.prepare_cached("SELECT settings FROM league")?.query_row([], |row| json_at(row, 0))?)
    }

    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<Settings> {
        let mut settings = self.settings()?;
        change(&mut settings);
        self.run("UPDATE league SET settings = ?", [json_of(&settings)])?;
        Ok(settings)
    }

    /// Makes something and gives its id, unless the same `request` has made it before.
    pub fn once(&self, request: &str, make: impl FnOnce() -> Result<u32>) -> Result<u32> {
        if let Some(made) = self.row("SELECT made FROM receipts WHERE request = ?", [request], |row| row.get(0))? {
            return Ok(made);
        }
        let made = make()?;
        self.run("INSERT INTO receipts VALUES (?, ?)", params![request, made])?;
        Ok(made)
    }

    /// Returns how many rows changed.
    pub(super) fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(values)?)
    }

    /// Returns the new row's id.
    pub(super) fn insert(&self, sql: &str, values: impl Params) -> Result<u32> {
        Ok(self.0.prepare_cached(sql)?.insert(values)? as u32)
    }

    pub(super) fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<T> {
        Ok(self.0.prepare_cached(sql)?.query_row(values, |row| row.get(0))?)
    }

    pub(super) fn row<T>(&self, sql: &str, values: impl Params, read: RowReader<T>) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(values, read).optional()?)
    }

    pub(super) fn rows<T>(&self, sql: &str, values: impl Params, read: RowReader<T>) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.collect::<rusqlite::Result<_>>()?)
    }
}

type RowReader<T> = fn(&Row) -> rusqlite::Result<T>;

pub(super) fn json_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the value has only text for keys")
}

pub(super) fn json_at<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    let damaged =
        |error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, Box::new(error));
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(damaged)
}

/// The one of `all` that a column names.
pub(super) fn named_at<T: Copy>(
    row: &Row,
    column: usize,
    all: &[T],
    name: fn(T) -> &'static str,
) -> rusqlite::Result<T> {
    let stored = row.get_ref(column)?.as_str()?;
    let unknown = || rusqlite::Error::InvalidColumnType(column, stored.to_owned(), rusqlite::types::Type::Text);
    all.iter().copied().find(|&value| name(value) == stored).ok_or_else(unknown)
}
