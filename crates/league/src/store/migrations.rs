//! The steps from an empty database to today's format. A step that has been released never changes.

use rusqlite::{Connection, Transaction, params};
use rusqlite_migration::{HookResult, M, Migrations};

use super::db::json_of;
use crate::names::name_key;
use crate::settings::Settings;
use crate::tokens::hash_of_join_code;

/// "RcLg"
pub const APPLICATION_ID: i32 = 0x5263_4c67;
pub const FORMAT_VERSION: i32 = 2;

pub fn migrate(connection: &mut Connection) -> rusqlite_migration::Result<()> {
    let steps = vec![
        M::up_with_hook(include_str!("schema/1.sql"), start_league),
        M::up_with_hook(include_str!("schema/2.sql"), |db: &Transaction| {
            renew_name_keys(db)?;
            hash_join_code(db)
        }),
    ];
    Migrations::new(steps).to_latest(connection)
}

fn start_league(db: &Transaction) -> HookResult {
    db.execute("INSERT INTO league (settings) VALUES (?)", [json_of(&Settings::new())])?;
    Ok(db.pragma_update(None, "application_id", APPLICATION_ID)?)
}

/// If two entrants have two spellings of one name, both stay, and one keeps the old key.
fn renew_name_keys(db: &Transaction) -> HookResult {
    let mut names = db.prepare("SELECT id, name FROM entrants")?;
    let names: Vec<(u32, String)> = names.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (id, name) in names {
        db.execute("UPDATE OR IGNORE entrants SET name_key = ? WHERE id = ?", params![name_key(&name), id])?;
    }
    Ok(())
}

fn hash_join_code(db: &Transaction) -> HookResult {
    let sql = "SELECT settings ->> 'id', settings ->> 'join_code' FROM league";
    let (league, code): (String, Option<String>) = db.query_row(sql, [], |row| row.try_into())?;
    if let Some(code) = code {
        let sql = "UPDATE league SET settings = json_set(settings, '$.join_code', json_object('hash', ?, 'nonce', ''))";
        db.execute(sql, [hash_of_join_code(&league, &code)])?;
    }
    Ok(())
}
