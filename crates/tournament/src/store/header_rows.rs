//! A tournament's header into and out of a results file.

use std::collections::BTreeMap;

use rectangles_base::{Error, Result};
use rectangles_bots::{BotSpec, Clock, HostOptions, Limits, Person, Sandbox};
use rusqlite::{Connection, Row, params};

use super::file::{APPLICATION_ID, Store};
use super::setting_rows::{read_setting, write_settings};
use crate::header::{Header, LeftOut};
use crate::plan::Plan;
use crate::shard::Shard;

/// Version 2 adds adjudicated matches and the rule `wet`. Version 3 says which bots were handed in, and has
/// gauntlets with common seeds.
const VERSION: u32 = 3;
const SCHEMA: &str = include_str!("schema.sql");
const ADDITIONS: &str = include_str!("additions.sql");

impl Store {
    /// `None` for a new file.
    pub(super) fn read_header(&self) -> Result<Option<Header>> {
        let version: u32 =
            self.query(|connection| connection.pragma_query_value(None, "user_version", |row| row.get(0)))?;
        if version == 0 {
            return Ok(None);
        }
        if version > VERSION {
            let cause = format!("results version {version} is newer than this program, which reads version {VERSION}");
            return Err(Error::in_file(self.path(), cause));
        }
        let header = self.query(read)?.ok_or_else(|| self.damaged("its seed or shard is not valid"))?;
        header.plan.check().map_err(|cause| self.damaged(cause))?;
        Ok(Some(header))
    }

    /// Writes the header of a new file.
    pub fn create(&self, header: &Header) -> Result<()> {
        self.change(|connection| {
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            connection.execute_batch(SCHEMA)?;
            write(connection, header)
        })
    }

    /// Replaces the header with one that has the same matches at the same indices.
    pub fn write_header(&self, header: &Header) -> Result<()> {
        self.change(|connection| write(connection, header))
    }
}

fn rows<T>(
    connection: &Connection,
    query: &str,
    read: impl Fn(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    connection.prepare(query)?.query_map([], read)?.collect()
}

fn read(connection: &Connection) -> rusqlite::Result<Option<Header>> {
    let bot_column =
        |column: &str| rows(connection, &format!("SELECT {column} FROM bots ORDER BY id"), |row| row.get(0));
    let bots: Vec<String> = bot_column("name")?;
    let people = read_people(connection)?;
    let with_person = |path: &String| match people.get(path) {
        Some(person) => BotSpec::of_path(path.as_ref()).of_person(person.clone()),
        None => BotSpec::parse(path),
    };
    let mut specs: Vec<BotSpec> = bot_column("spec")?.iter().map(with_person).collect();
    let fingerprints = bot_column("fingerprint")?;
    let settings = rows(connection, "SELECT * FROM settings ORDER BY id", read_setting)?;

    let mut options: BTreeMap<String, u32> = BTreeMap::new();
    let mut left_out = Vec::new();
    if connection.table_exists(None, "options")? {
        options.extend(rows(connection, "SELECT name, value FROM options", |row| Ok((row.get(0)?, row.get(1)?)))?);
        let read_left_out = |row: &Row| {
            let path: String = row.get("path")?;
            let name = with_person(&path).title();
            Ok(LeftOut { name, person: people.get(&path).cloned(), path, reason: row.get("reason")? })
        };
        left_out = rows(connection, "SELECT * FROM left_out ORDER BY rowid", read_left_out)?;
    }

    let mut passed_trial = vec![false; specs.len()];
    if connection.table_exists(None, "admissions")? {
        let read_admission =
            |row: &Row| Ok((row.get::<_, u32>("bot")? as usize, row.get("is_listed")?, row.get("passed_trial")?));
        for (bot, is_listed, has_passed) in rows(connection, "SELECT * FROM admissions", read_admission)? {
            let Some(spec) = specs.get_mut(bot) else { continue };
            *spec = spec.clone().listed(is_listed);
            passed_trial[bot] = has_passed;
        }
    }

    connection.query_row("SELECT * FROM tournament", [], |row| {
        let Ok(seed) = row.get::<_, String>("seed")?.parse() else { return Ok(None) };
        let Some(shard) = Shard::new(row.get("shard")?, row.get("shards")?) else { return Ok(None) };
        let plan = Plan {
            seed,
            bots,
            settings,
            games: row.get("games")?,
            fixed_bots: row.get("gauntlet")?,
            has_common_seeds: options.contains_key("common_seeds"),
            sample: row.get("sample")?,
            is_chained: options.contains_key("chained_sample"),
            adjudicate: options.contains_key("adjudicate"),
        };
        let limits = Limits {
            start_ms: row.get("start_ms")?,
            move_ms: row.get("move_ms")?,
            total_ms: row.get("total_ms")?,
            host: read_host(&options),
        };
        Ok(Some(Header { plan, specs, fingerprints, passed_trial, limits, shard, left_out }))
    })
}

/// By path.
fn read_people(connection: &Connection) -> rusqlite::Result<BTreeMap<String, Person>> {
    if !connection.table_exists(None, "people")? {
        return Ok(BTreeMap::new());
    }
    let read = |row: &Row| {
        Ok((row.get("path")?, Person { name: row.get("name")?, id: row.get("id")?, late: row.get("late")? }))
    };
    Ok(rows(connection, "SELECT * FROM people", read)?.into_iter().collect())
}

/// With no option, bots were unconfined and on the wall clock.
fn read_host(options: &BTreeMap<String, u32>) -> HostOptions {
    let (sandbox, memory_mb) = match (options.get("sandbox_memory_mb"), options.get("handed_in_memory_mb")) {
        (Some(&memory_mb), _) => (Sandbox::All, Some(memory_mb)),
        (None, Some(&memory_mb)) => (Sandbox::HandedIn, Some(memory_mb)),
        (None, None) => (Sandbox::Off, None),
    };
    let chosen_clock = if options.contains_key("cpu_clock") { Clock::Cpu } else { Clock::Wall };
    HostOptions {
        sandbox,
        memory_mb: memory_mb.filter(|&memory_mb| memory_mb != HostOptions::DEFAULT_MEMORY_MB),
        clock: (!options.contains_key("default_clock")).then_some(chosen_clock),
        ..HostOptions::default()
    }
}

pub(super) fn write(connection: &Connection, header: &Header) -> rusqlite::Result<()> {
    let Header { plan, specs, fingerprints, passed_trial, limits, shard, left_out } = header;
    connection.execute_batch(ADDITIONS)?;
    connection.pragma_update(None, "user_version", VERSION)?;
    for table in ["tournament", "bots", "admissions", "settings", "options", "left_out", "people"] {
        connection.execute(&format!("DELETE FROM {table}"), [])?;
    }

    let Limits { start_ms, move_ms, total_ms, host } = limits;
    let seed = plan.seed.to_string();
    let values =
        params![seed, plan.games, plan.fixed_bots, plan.sample, start_ms, move_ms, total_ms, shard.number, shard.count];
    connection.execute("INSERT INTO tournament VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)?;

    for (id, name) in plan.bots.iter().enumerate() {
        let values = params![id, name, specs[id].to_string(), fingerprints[id]];
        connection.execute("INSERT INTO bots VALUES (?, ?, ?, ?)", values)?;
        let values = params![id as u32, specs[id].is_from_a_list(), passed_trial[id]];
        connection.execute("INSERT INTO admissions VALUES (?, ?, ?)", values)?;
    }
    write_settings(connection, &plan.settings)?;
    let options = [
        ("chained_sample", plan.is_chained.then_some(1)),
        ("common_seeds", plan.has_common_seeds.then_some(1)),
        ("adjudicate", plan.adjudicate.then_some(1)),
        ("sandbox_memory_mb", host.conditions(false).sandbox_memory_mb),
        ("handed_in_memory_mb", host.conditions(true).sandbox_memory_mb),
        ("cpu_clock", (host.clock == Some(Clock::Cpu)).then_some(1)),
        ("default_clock", host.clock.is_none().then_some(1)),
    ];
    for (name, value) in options {
        if let Some(value) = value {
            connection.execute("INSERT INTO options VALUES (?, ?)", params![name, value])?;
        }
    }
    for LeftOut { path, reason, .. } in left_out {
        connection.execute("INSERT INTO left_out VALUES (?, ?)", [path, reason])?;
    }
    let playing = specs.iter().filter_map(|spec| Some((spec.to_string(), spec.person()?)));
    let others = left_out.iter().filter_map(|entry| Some((entry.path.clone(), entry.person.as_ref()?)));
    for (path, Person { name, id, late }) in playing.chain(others) {
        connection.execute("INSERT OR REPLACE INTO people VALUES (?, ?, ?, ?)", params![path, name, id, late])?;
    }
    Ok(())
}
