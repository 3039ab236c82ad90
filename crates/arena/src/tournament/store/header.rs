//! What a results file says about its tournament.

use rusqlite::{Connection, Row, params};

use super::rows::named;
use super::{APPLICATION_ID, SCHEMA, Store, VERSION};
use crate::bots::{BotSpec, Limits};
use crate::scenario::Scenario;
use crate::tournament::{MatchResult, Plan, Setting, Shard};
use rectangles_base::{Error, Result};
use rectangles_core::{Collisions, Rules};

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub plan: Plan,
    /// In the order of the plan's bots, as are the fingerprints.
    pub specs: Vec<BotSpec>,
    pub fingerprints: Vec<String>,
    pub limits: Limits,
    pub shard: Shard,
}

impl Header {
    pub fn planned(&self) -> u64 {
        self.shard.share_of(self.plan.matches())
    }

    /// The scenario that plays one of the matches again.
    pub fn scenario_of(&self, played: &MatchResult) -> Scenario {
        let bots = played.seats.iter().map(|seat| self.specs[seat.bot].clone()).collect();
        Scenario::of_match(bots, &self.plan.settings[played.setting].rules, self.limits, played.seed)
    }

    /// How another header's matches would differ from this one's, whichever bots play and however many games.
    pub fn difference_in_terms(&self, other: &Self) -> Option<String> {
        let terms = |header: &Self| {
            let (plan, Limits { start_ms, move_ms, total_ms }) = (&header.plan, header.limits);
            let list = |describe: &dyn Fn(&Setting) -> String| {
                plan.settings.iter().map(describe).collect::<Vec<_>>().join("; ")
            };
            [
                format!("seed {}", plan.seed),
                list(&Setting::to_string),
                list(&|setting| {
                    format!("--stall-rounds {} --max-rounds {}", setting.rules.stall_rounds, setting.rules.max_rounds)
                }),
                if plan.gauntlet { format!("a gauntlet for {}", plan.bots[0]) } else { "a round robin".to_owned() },
                plan.sample.map_or("every line-up".to_owned(), |sample| format!("--sample {sample}")),
                format!("--start-ms {start_ms} --move-ms {move_ms} --total-ms {total_ms}"),
            ]
        };
        terms(self)
            .into_iter()
            .zip(terms(other))
            .find(|(own, other)| own != other)
            .map(|(own, other)| format!("it has {own}, not {other}"))
    }
}

impl Store {
    pub(super) fn header(&self) -> Result<Option<Header>> {
        match self
            .query(|connection| connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)))?
        {
            0 => return Ok(None),
            VERSION => {}
            newer => {
                return Err(Error::in_file(
                    &self.path,
                    format!("results version {newer} is newer than this program, which reads version {VERSION}"),
                ));
            }
        }
        let header = self.query(read)?.ok_or_else(|| self.damaged("its seed or shard is not valid"))?;
        header.plan.check().map_err(|cause| self.damaged(cause))?;
        Ok(Some(header))
    }

    /// Writes the header of a new file.
    pub fn create(&self, header: &Header) -> Result<()> {
        self.change(|connection| {
            connection.execute_batch(&format!(
                "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; {SCHEMA}"
            ))?;
            write(connection, header)
        })
    }
}

fn read(connection: &Connection) -> rusqlite::Result<Option<Header>> {
    let mut bots = connection.prepare("SELECT name, spec, fingerprint FROM bots ORDER BY id")?;
    let bots = bots.query_map([], |row| Ok((row.get(0)?, (BotSpec::parse(row.get_ref(1)?.as_str()?), row.get(2)?))))?;
    let (bots, (specs, fingerprints)) = bots.collect::<rusqlite::Result<_>>()?;
    let mut settings = connection.prepare(
        "SELECT players, width, height, robots, collisions, vision, stall_rounds, max_rounds FROM settings ORDER BY id",
    )?;
    let settings = settings.query_map([], read_setting)?.collect::<rusqlite::Result<_>>()?;
    connection.query_row(
        "SELECT seed, games, gauntlet, sample, start_ms, move_ms, total_ms, shard, shards FROM tournament",
        [],
        |row| {
            let (Ok(seed), Some(shard)) = (row.get::<_, String>(0)?.parse(), Shard::new(row.get(7)?, row.get(8)?))
            else {
                return Ok(None);
            };
            let plan = Plan { seed, bots, settings, games: row.get(1)?, gauntlet: row.get(2)?, sample: row.get(3)? };
            let limits = Limits { start_ms: row.get(4)?, move_ms: row.get(5)?, total_ms: row.get(6)? };
            Ok(Some(Header { plan, specs, fingerprints, limits, shard }))
        },
    )
}

fn read_setting(row: &Row) -> rusqlite::Result<Setting> {
    let (width, height, robots, vision) = (row.get(1)?, row.get(2)?, row.get(3)?, row.get(5)?);
    let collisions = named(row, 4, &Collisions::ALL, Collisions::name)?;
    Ok(Setting {
        players: row.get(0)?,
        rules: Rules::sized(width, height)
            .with_robots(robots)
            .with_collisions(collisions)
            .with_vision(vision)
            .with_stall_rounds(row.get(6)?)
            .with_max_rounds(row.get(7)?),
    })
}

pub(super) fn write(connection: &Connection, header: &Header) -> rusqlite::Result<()> {
    let Header { plan, specs, fingerprints, limits, shard } = header;
    connection.execute_batch("DELETE FROM tournament; DELETE FROM bots; DELETE FROM settings")?;
    connection.execute(
        "INSERT INTO tournament VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            plan.seed.to_string(),
            plan.games,
            plan.gauntlet,
            plan.sample,
            limits.start_ms,
            limits.move_ms,
            limits.total_ms,
            shard.number,
            shard.count
        ],
    )?;
    for (id, name) in plan.bots.iter().enumerate() {
        connection.execute(
            "INSERT INTO bots VALUES (?, ?, ?, ?)",
            params![id, name, specs[id].to_string(), fingerprints[id]],
        )?;
    }
    for (id, Setting { rules, players }) in plan.settings.iter().enumerate() {
        let Rules { width, height, robots, collisions, vision, stall_rounds, max_rounds, .. } = rules;
        let values = params![id, players, width, height, robots, collisions.name(), vision, stall_rounds, max_rounds];
        connection.execute("INSERT INTO settings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}
