//! Entrants, house bots and their versions.

use rusqlite::{Row, params};

use super::db::Db;
use crate::failure::{Failure, Result};
use crate::limits::MAX_ENTRANTS;
use crate::names::{clean_name, is_reserved, name_key};
use crate::time::{Time, now};
use crate::tokens::hash_of;

pub type EntrantId = u32;
pub type VersionId = u32;

const ENTRANTS: &str = "SELECT e.id, name, house_spec, is_withdrawn, version, number
    FROM entrants e LEFT JOIN versions v ON v.id = version WHERE NOT is_deleted";
const VERSIONS: &str = "SELECT id, entrant, number, time, upload FROM versions";

#[derive(Clone, PartialEq)]
pub struct Entrant {
    pub id: EntrantId,
    pub name: String,
    pub house_spec: Option<String>,
    pub is_withdrawn: bool,
    /// The one that plays.
    pub version: Option<VersionId>,
    pub version_number: Option<u32>,
}

#[derive(Clone)]
pub struct Version {
    pub id: VersionId,
    pub entrant: EntrantId,
    pub number: u32,
    pub time: Time,
    /// A house bot's has none.
    pub upload: Option<u32>,
}

impl Entrant {
    pub fn is_house(&self) -> bool {
        self.house_spec.is_some()
    }

    pub fn playing_version(&self) -> Option<VersionId> {
        self.version.filter(|_| !self.is_withdrawn)
    }
}

impl Db<'_> {
    /// In the order of their names.
    pub fn entrants(&self) -> Result<Vec<Entrant>> {
        self.rows(&format!("{ENTRANTS} ORDER BY name_key"), [], read_entrant)
    }

    pub fn entrant(&self, id: EntrantId) -> Result<Entrant> {
        let entrant = self.row(&format!("{ENTRANTS} AND e.id = ?"), [id], read_entrant)?;
        entrant.ok_or_else(|| Failure::not_found("entrant"))
    }

    /// An entrant who is not a house bot.
    pub fn person(&self, id: EntrantId) -> Result<Entrant> {
        Some(self.entrant(id)?).filter(|entrant| !entrant.is_house()).ok_or_else(|| Failure::not_found("entrant"))
    }

    pub fn entrant_named(&self, name: &str) -> Result<Option<Entrant>> {
        let key = name_key(name);
        self.row(&format!("{ENTRANTS} AND name_key = ?"), [key], read_entrant)
    }

    /// The token may be the entrant's own, or a member's.
    pub fn entrant_with_token(&self, token: &str) -> Result<Option<Entrant>> {
        let holders =
            "SELECT id FROM entrants WHERE token_hash = ?1 UNION SELECT entrant FROM people WHERE token_hash = ?1";
        self.row(&format!("{ENTRANTS} AND e.id IN ({holders})"), [hash_of(token)], read_entrant)
    }

    pub fn add_entrant(&self, name: &str, house_spec: Option<&str>) -> Result<Entrant> {
        let name = self.free_name(name, None, house_spec.is_some())?;
        if self.value::<u32>("SELECT count(*) FROM entrants WHERE NOT is_deleted", [])? >= MAX_ENTRANTS {
            return Err(Failure::invalid(format!("the league has its limit of {MAX_ENTRANTS} entrants")));
        }
        let sql = "INSERT INTO entrants (name, name_key, house_spec) VALUES (?, ?, ?)";
        self.entrant(self.insert(sql, params![name, name_key(&name), house_spec])?)
    }

    /// The old token stops working.
    pub fn set_token(&self, entrant: &Entrant, token: &str) -> Result<()> {
        if entrant.is_house() {
            return Err(Failure::invalid(format!("`{}` is the name of a house bot", entrant.name)));
        }
        self.run("UPDATE entrants SET token_hash = ? WHERE id = ?", params![hash_of(token), entrant.id]).map(drop)
    }

    pub fn revoke_token(&self, id: EntrantId) -> Result<()> {
        self.run("UPDATE entrants SET token_hash = NULL WHERE id = ?", [id]).map(drop)
    }

    /// Empty if the entrant has no link of its own.
    pub fn token_hash(&self, id: EntrantId) -> Result<String> {
        self.value("SELECT coalesce(token_hash, '') FROM entrants WHERE id = ?", [id])
    }

    /// For a name that was added by mistake. It is not an error if they are gone already.
    pub fn delete_entrant(&self, id: EntrantId) -> Result<()> {
        if !self.uploads_of(id, 1)?.is_empty() {
            return Err(Failure::invalid("they have handed in a bot, so they can be withdrawn but not deleted"));
        }
        self.members_of(id)?.iter().try_for_each(|member| self.remove_member(member.id))?;
        // No name's key starts with a space.
        let sql = "UPDATE entrants SET is_deleted = 1, name = '', name_key = ' ' || id, token_hash = NULL
            WHERE id = ? AND house_spec IS NULL";
        self.run(sql, [id]).map(drop)
    }

    pub fn rename(&self, id: EntrantId, name: &str) -> Result<()> {
        let name = self.free_name(name, Some(id), false)?;
        self.run("UPDATE entrants SET name = ?, name_key = ? WHERE id = ?", params![name, name_key(&name), id])?;
        Ok(())
    }

    pub fn set_withdrawn(&self, id: EntrantId, is_withdrawn: bool) -> Result<()> {
        self.run("UPDATE entrants SET is_withdrawn = ? WHERE id = ?", params![is_withdrawn, id]).map(drop)
    }

    pub fn version(&self, id: VersionId) -> Result<Version> {
        self.row(&format!("{VERSIONS} WHERE id = ?"), [id], read_version)?.ok_or_else(|| Failure::not_found("version"))
    }

    /// Oldest first.
    pub fn versions_of(&self, entrant: EntrantId) -> Result<Vec<Version>> {
        self.rows(&format!("{VERSIONS} WHERE entrant = ? ORDER BY id"), [entrant], read_version)
    }

    /// The same code again is the same version, with the results that it already has.
    pub fn version_with(&self, entrant: EntrantId, fingerprint: &str, upload: Option<u32>) -> Result<Version> {
        let sql = "INSERT OR IGNORE INTO versions (entrant, number, time, fingerprint, upload)
            SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4 FROM versions WHERE entrant = ?1";
        self.run(sql, params![entrant, now(), fingerprint, upload])?;
        let sql = "SELECT id FROM versions WHERE entrant = ? AND fingerprint = ?";
        self.version(self.value(sql, params![entrant, fingerprint])?)
    }

    pub fn set_fingerprint(&self, id: VersionId, fingerprint: &str) -> Result<()> {
        let sql = "UPDATE OR IGNORE versions SET fingerprint = ?1 WHERE id = ?2 AND fingerprint != ?1";
        self.run(sql, params![fingerprint, id]).map(drop)
    }

    pub fn play_version(&self, version: &Version) -> Result<()> {
        self.run("UPDATE entrants SET version = ? WHERE id = ?", [version.id, version.entrant]).map(drop)
    }

    /// The name as it would be stored, if `owner` or someone new may have it.
    pub fn free_name(&self, typed: &str, owner: Option<EntrantId>, is_house: bool) -> Result<String> {
        let name = clean_name(typed).map_err(Failure::invalid)?;
        let taken = |by: &str| Err(Failure::invalid(format!("the name `{name}` is taken{by}")));
        match self.entrant_named(&name)? {
            Some(other) if Some(other.id) == owner => Ok(name),
            Some(other) => taken(if other.is_house() { " by a house bot" } else { "" }),
            None if !is_house && is_reserved(&name) => taken(" by a bot that comes with Rectangles"),
            None => Ok(name),
        }
    }
}

fn read_entrant(row: &Row) -> rusqlite::Result<Entrant> {
    let (id, name, house_spec, is_withdrawn, version, version_number) = row.try_into()?;
    Ok(Entrant { id, name, house_spec, is_withdrawn, version, version_number })
}

fn read_version(row: &Row) -> rusqlite::Result<Version> {
    let (id, entrant, number, time, upload) = row.try_into()?;
    Ok(Version { id, entrant, number, time, upload })
}
