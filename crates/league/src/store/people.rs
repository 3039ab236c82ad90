//! The people of a roster. Their ids, and the names of those in teams, are for staff alone.

use rusqlite::{Row, params};

use super::db::Db;
use super::entrants::EntrantId;
use super::uploads::UploadId;
use crate::failure::{Failure, Result};
use crate::tokens::hash_of;

pub type PersonId = u32;

const PEOPLE: &str = "SELECT id, student_id, name, team, entrant FROM people WHERE entrant IS NOT NULL";

#[derive(Clone)]
pub struct Person {
    pub id: PersonId,
    pub student_id: String,
    pub name: String,
    /// The key of its name on the roster. `None` for someone who works alone.
    pub team: Option<String>,
    pub entrant: EntrantId,
}

impl Db<'_> {
    /// In the order in which they were added.
    pub fn people(&self) -> Result<Vec<Person>> {
        self.rows(&format!("{PEOPLE} ORDER BY id"), [], read_person)
    }

    pub fn members_of(&self, entrant: EntrantId) -> Result<Vec<Person>> {
        self.rows(&format!("{PEOPLE} AND entrant = ? ORDER BY id"), [entrant], read_person)
    }

    pub fn member(&self, id: PersonId) -> Result<Person> {
        self.row(&format!("{PEOPLE} AND id = ?"), [id], read_person)?.ok_or_else(|| Failure::not_found("person"))
    }

    pub fn member_with_student_id(&self, student_id: &str) -> Result<Option<Person>> {
        self.row(&format!("{PEOPLE} AND student_id = ?"), [student_id.trim()], read_person)
    }

    pub fn member_with_token(&self, token: &str) -> Result<Option<Person>> {
        self.row(&format!("{PEOPLE} AND token_hash = ?"), [hash_of(token)], read_person)
    }

    /// Adds a person, or changes the one who has that student id.
    pub fn put_member(&self, student_id: &str, name: &str, team: Option<&str>, entrant: EntrantId) -> Result<PersonId> {
        let sql = "INSERT INTO people (student_id, name, team, entrant) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (student_id) DO UPDATE SET name = ?2, team = ?3, entrant = ?4 RETURNING id";
        self.value(sql, params![student_id, name, team, entrant])
    }

    /// The old token stops working.
    pub fn set_member_token(&self, id: PersonId, token: &str) -> Result<()> {
        self.run("UPDATE people SET token_hash = ? WHERE id = ?", params![hash_of(token), id]).map(drop)
    }

    pub fn member_token_hash(&self, id: PersonId) -> Result<String> {
        self.value("SELECT coalesce(token_hash, '') FROM people WHERE id = ?", [id])
    }

    /// The row stays, since uploads name their sender.
    pub fn remove_member(&self, id: PersonId) -> Result<()> {
        self.run("UPDATE people SET entrant = NULL, token_hash = NULL WHERE id = ?", [id]).map(drop)
    }

    pub fn set_sender(&self, upload: UploadId, sender: PersonId) -> Result<()> {
        self.run("UPDATE uploads SET sender = ? WHERE id = ?", [sender, upload]).map(drop)
    }
}

fn read_person(row: &Row) -> rusqlite::Result<Person> {
    let (id, student_id, name, team, entrant) = row.try_into()?;
    Ok(Person { id, student_id, name, team, entrant })
}
