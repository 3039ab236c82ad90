//! Matches into and out of a results file.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rectangles_base::{Activity, Error, Result, plural, shell_word};
use rectangles_core::{End, Fault, FaultKind, Record};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::check::check_possible;
use super::file::{Store, named};
use crate::filter::Filter;
use crate::header::Header;
use crate::match_result::{MatchResult, SeatResult, ending_name};
use crate::shard::Done;
use crate::tally::Tally;

/// Matches are read this many at a time, so that a reader never holds up the writer for long.
const PAGE: u64 = 20_000;
const MAX_REPLAY_BYTES: usize = 1 << 30;
const MAX_NAMED_MATCHES: usize = 10;
const UNREADABLE: &str = "has a value that cannot be read";

/// A match's index, and the match or what is wrong with it.
type StoredMatch = (i64, Result<MatchResult, &'static str>);

/// The first of the matches that a filter passes.
pub struct Listing {
    pub matches: Vec<MatchResult>,
    /// How many it passes in all.
    pub total: u64,
}

/// The matches of a file that cannot have been played as they stand.
#[derive(Default)]
pub struct Damage {
    count: u64,
    first: Vec<String>,
}

impl Damage {
    pub fn describe(&self) -> Option<String> {
        let more = match self.count - self.first.len() as u64 {
            0 => String::new(),
            more => format!(", and {} more", plural(more, "match")),
        };
        (self.count > 0).then(|| self.first.join(", ") + &more)
    }
}

impl Store {
    /// Adds matches. One that the file already has stays as it is.
    pub fn insert(&self, matches: &[MatchResult]) -> Result<()> {
        self.change(|connection| insert(connection, matches))
    }

    /// Visits every match in the order of the plan, without its replay. An impossible one is an error.
    pub fn each_match(&self, header: &Header, visit: impl FnMut(MatchResult) -> Result<()>) -> Result<()> {
        match self.each_sound_match(header, visit)?.describe() {
            None => Ok(()),
            Some(damage) => {
                let file = shell_word(&self.path().to_string_lossy());
                Err(self.damaged(format!("{damage}. `rectangles merge NEW.db {file}` saves the others")))
            }
        }
    }

    /// As [`Self::each_match`], but it passes over the impossible ones and returns them.
    pub fn each_sound_match(
        &self,
        header: &Header,
        mut visit: impl FnMut(MatchResult) -> Result<()>,
    ) -> Result<Damage> {
        let _activity = Activity::start(format!("Reading {}", self.path().display()));
        let mut damage = Damage::default();
        let mut from = Some(i64::MIN);
        while let Some(first) = from {
            let page = self.page(header, first, PAGE)?;
            from = page.last().and_then(|(last, _)| last.checked_add(1));
            for (index, stored) in page {
                match stored {
                    Ok(result) => visit(result)?,
                    Err(problem) => {
                        damage.count += 1;
                        if damage.first.len() < MAX_NAMED_MATCHES {
                            damage.first.push(format!("match {index} {problem}"));
                        }
                    }
                }
            }
        }
        Ok(damage)
    }

    pub fn tally(&self, header: &Header) -> Result<(Tally, Done)> {
        let mut tally = Tally::new(header.plan.bots.len());
        let mut done = Done::new(header.shard);
        self.each_match(header, |result| {
            tally.add(&result);
            done.add(result.index);
            Ok(())
        })?;
        Ok((tally, done))
    }

    pub fn list(&self, header: &Header, filter: Filter, max: usize) -> Result<Listing> {
        self.list_by(header, |result| filter.priority(result), max)
    }

    /// `priority` says how high a match goes in the list, if it is in it at all.
    pub fn list_by(
        &self,
        header: &Header,
        priority: impl Fn(&MatchResult) -> Option<i64>,
        max: usize,
    ) -> Result<Listing> {
        let mut best = BTreeMap::new();
        let mut total = 0;
        self.each_match(header, |result| {
            if let Some(priority) = priority(&result) {
                total += 1;
                best.insert((Reverse(priority), result.index), result);
            }
            if best.len() > max {
                best.pop_last();
            }
            Ok(())
        })?;
        Ok(Listing { matches: best.into_values().collect(), total })
    }

    pub fn get(&self, header: &Header, index: u64) -> Result<MatchResult> {
        let wanted = i64::try_from(index).unwrap_or(i64::MAX);
        match self.page(header, wanted, 1)?.pop() {
            Some((found, stored)) if found == wanted => {
                stored.map_err(|problem| self.damaged(format!("match {index} {problem}")))
            }
            _ => Err(Error::in_file(self.path(), format!("has no match {index}; `rectangles matches` lists them"))),
        }
    }

    pub fn replay(&self, index: u64) -> Result<Option<Record>> {
        let Some(compressed) = self.compressed_replay(index)? else { return Ok(None) };
        let damaged = |cause: String| self.damaged(format!("the replay of match {index}: {cause}"));
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&compressed, MAX_REPLAY_BYTES);
        let json = json.map_err(|error| damaged(error.to_string()))?;
        Record::from_json(&String::from_utf8_lossy(&json)).map(Some).map_err(damaged)
    }

    /// The matches whose replays are stored, in order.
    pub fn replay_indices(&self) -> Result<Vec<u64>> {
        self.query(|connection| {
            let mut select =
                connection.prepare("SELECT match_id FROM replays WHERE match_id >= 0 ORDER BY match_id")?;
            select.query_map([], |row| row.get(0))?.collect()
        })
    }

    pub(super) fn compressed_replay(&self, index: u64) -> Result<Option<Vec<u8>>> {
        self.query(|connection| {
            let mut select = connection.prepare_cached("SELECT data FROM replays WHERE match_id = ?")?;
            select.query_row([index], |row| row.get(0)).optional()
        })
    }

    fn page(&self, header: &Header, from: i64, max: u64) -> Result<Vec<StoredMatch>> {
        use rayon::prelude::*;

        let mut page = self.query(|connection| read_page(connection, from, max))?;
        // Working out a match's seed takes longer than reading it.
        page.par_iter_mut().with_min_len(1_000).for_each(|(_, stored)| {
            if let Ok(result) = stored
                && let Err(problem) = check_possible(result, header)
            {
                *stored = Err(problem);
            }
        });
        Ok(page)
    }
}

pub(super) fn insert(connection: &Connection, matches: &[MatchResult]) -> rusqlite::Result<()> {
    let mut add_match = connection.prepare_cached("INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    let mut add_seat = connection.prepare_cached("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    let mut add_replay = connection.prepare_cached("INSERT OR REPLACE INTO replays VALUES (?, ?)")?;
    for MatchResult { index, game, setting, seed, rounds, end, digest, seats, replay } in matches {
        let is_new = add_match.execute(params![index, game, setting, seed, rounds, ending_name(*end), digest])? == 1;
        if !is_new {
            continue;
        }
        for (seat, SeatResult { bot, score, rank, thinking_us, fault }) in seats.iter().enumerate() {
            let kind = fault.as_ref().map(|fault| fault.kind.name());
            let round = fault.as_ref().map(|fault| fault.round);
            let message = fault.as_ref().map(|fault| &fault.message);
            add_seat.execute(params![index, seat, bot, score, rank, thinking_us, kind, round, message])?;
        }
        if let Some(replay) = replay {
            add_replay.execute(params![index, replay])?;
        }
    }
    Ok(())
}

fn read_page(connection: &Connection, from: i64, max: u64) -> rusqlite::Result<Vec<StoredMatch>> {
    let mut matches = connection.prepare_cached(
        "SELECT id, game, setting, seed, rounds, ending, digest FROM matches WHERE id >= ? ORDER BY id LIMIT ?",
    )?;
    let rows =
        matches.query_map(params![from, max], |row| Ok((row.get(0)?, read_match(row).map_err(|_| UNREADABLE))))?;
    let mut page: Vec<StoredMatch> = rows.collect::<rusqlite::Result<_>>()?;
    let Some(&(last, _)) = page.last() else { return Ok(page) };

    let mut seats = connection.prepare_cached(
        "SELECT match_id, bot, score, rank, thinking_us, fault_kind, fault_round, fault_message FROM seats \
         WHERE match_id BETWEEN ? AND ? ORDER BY match_id, seat",
    )?;
    let mut rows = seats.query([from, last])?;
    while let Some(row) = rows.next()? {
        let Ok(index) = row.get::<_, i64>(0) else { continue };
        let Ok(position) = page.binary_search_by_key(&index, |(index, _)| *index) else { continue };
        let stored = &mut page[position].1;
        match (stored.as_mut(), read_seat(row)) {
            (Ok(result), Ok(seat)) => result.seats.push(seat),
            _ => *stored = Err(UNREADABLE),
        }
    }
    Ok(page)
}

fn read_match(row: &Row) -> rusqlite::Result<MatchResult> {
    Ok(MatchResult {
        index: row.get(0)?,
        game: row.get(1)?,
        setting: row.get(2)?,
        seed: row.get(3)?,
        rounds: row.get(4)?,
        end: named(row, 5, &[Some(End::Stalled), Some(End::Full), Some(End::MaxRounds), None], ending_name)?,
        digest: row.get(6)?,
        seats: Vec::new(),
        replay: None,
    })
}

fn read_seat(row: &Row) -> rusqlite::Result<SeatResult> {
    let mut fault = None;
    if row.get_ref(5)?.as_str_or_null()?.is_some() {
        let kind = named(row, 5, &FaultKind::ALL, FaultKind::name)?;
        fault = Some(Fault { kind, round: row.get(6)?, message: row.get(7)? });
    }
    Ok(SeatResult { bot: row.get(1)?, score: row.get(2)?, rank: row.get(3)?, thinking_us: row.get(4)?, fault })
}
