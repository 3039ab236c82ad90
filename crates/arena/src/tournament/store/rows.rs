//! Matches into and out of a results file.

use std::cmp::Reverse;

use rusqlite::types::FromSqlError;
use rusqlite::{OptionalExtension, Row, params};

use super::{Header, Store};
use crate::tournament::shard::Done;
use crate::tournament::{MatchResult, SeatResult, Tally};
use rectangles_base::{Error, Result};
use rectangles_core::End;
use rectangles_core::{Fault, FaultKind, Record};

/// Matches are read this many at a time, so that a reader never holds up the writer for long.
const PAGE: u64 = 20_000;
const MOST_REPLAY_BYTES: usize = 1 << 30;

/// Which matches to list.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    pub bot: Option<usize>,
    pub opponent: Option<usize>,
    /// Only matches that `bot` lost, worst first.
    pub losses: bool,
    /// Only matches in which `bot`, or anyone, faulted.
    pub faults: bool,
}

impl Filter {
    /// How high a match goes in the list, if it is in it at all.
    pub fn priority(&self, played: &MatchResult) -> Option<i64> {
        let seat_of = |bot: usize| played.seats.iter().find(|seat| seat.bot == bot);
        self.opponent.map_or(Some(()), |opponent| seat_of(opponent).map(drop))?;
        let Some(bot) = self.bot else {
            return (!self.faults || played.seats.iter().any(|seat| seat.fault.is_some())).then_some(0);
        };
        let own = seat_of(bot).filter(|own| (!self.faults || own.fault.is_some()) && (!self.losses || own.rank > 1))?;
        let best = played.seats.iter().filter(|seat| seat.rank == 1).map(|seat| seat.score).max()?;
        Some(if self.losses { i64::from(best) - i64::from(own.score) } else { 0 })
    }
}

/// A column that holds the name of one of `choices`.
pub fn named<T: Copy>(row: &Row, column: usize, choices: &[T], name: fn(T) -> &'static str) -> rusqlite::Result<T> {
    let text = row.get_ref(column)?.as_str()?;
    Ok(choices.iter().copied().find(|&choice| name(choice) == text).ok_or(FromSqlError::InvalidType)?)
}

impl Store {
    /// Adds matches. One that the file already has stays as it is.
    pub fn insert(&self, matches: &[MatchResult]) -> Result<()> {
        self.change(|connection| {
            let mut add_match =
                connection.prepare_cached("INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?)")?;
            let mut add_seat = connection.prepare_cached("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
            let mut add_replay = connection.prepare_cached("INSERT INTO replays VALUES (?, ?)")?;
            for MatchResult { index, game, setting, seed, rounds, end, digest, seats, replay } in matches {
                if add_match.execute(params![index, game, setting, seed, rounds, end.name(), digest])? == 0 {
                    continue;
                }
                for (seat, SeatResult { bot, score, rank, thinking_us, fault }) in seats.iter().enumerate() {
                    let fault = fault.as_ref();
                    let (kind, round, message) = (
                        fault.map(|fault| fault.kind.name()),
                        fault.map(|fault| fault.round),
                        fault.map(|fault| &fault.message),
                    );
                    add_seat.execute(params![index, seat, bot, score, rank, thinking_us, kind, round, message])?;
                }
                replay.iter().try_for_each(|replay| add_replay.execute(params![index, replay]).map(drop))?;
            }
            Ok(())
        })
    }

    /// Visits every match in the order of the plan, without its replay.
    pub fn each_match(&self, header: &Header, mut visit: impl FnMut(MatchResult) -> Result<()>) -> Result<()> {
        let mut from = 0;
        loop {
            let page = self.page(header, from, PAGE)?;
            let Some(last) = page.last() else { return Ok(()) };
            from = last.index + 1;
            page.into_iter().try_for_each(&mut visit)?;
        }
    }

    pub fn tally(&self, header: &Header) -> Result<(Tally, Done)> {
        let (mut tally, mut done) = (Tally::new(header.plan.bots.len()), Done::new(header.shard));
        self.each_match(header, |played| {
            tally.add(&played);
            done.add(played.index);
            Ok(())
        })?;
        Ok((tally, done))
    }

    pub fn count(&self) -> Result<u64> {
        self.query(|connection| connection.query_row("SELECT count(*) FROM matches", [], |row| row.get(0)))
    }

    pub fn list(&self, header: &Header, filter: Filter, most: usize) -> Result<Vec<MatchResult>> {
        let mut best = std::collections::BTreeMap::new();
        self.each_match(header, |played| {
            best.extend(filter.priority(&played).map(|priority| ((Reverse(priority), played.index), played)));
            if best.len() > most {
                best.pop_last();
            }
            Ok(())
        })?;
        Ok(best.into_values().collect())
    }

    pub fn get(&self, header: &Header, index: u64) -> Result<MatchResult> {
        let found = self.page(header, index.min(i64::MAX as u64), 1)?.pop().filter(|played| played.index == index);
        found
            .ok_or_else(|| Error::in_file(&self.path, format!("has no match {index}; `rectangles matches` lists them")))
    }

    pub fn replay(&self, index: u64) -> Result<Option<Record>> {
        let Some(packed) = self.packed_replay(index)? else { return Ok(None) };
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, MOST_REPLAY_BYTES)
            .map_err(|error| error.to_string());
        let record = json.and_then(|json| Record::from_json(&String::from_utf8_lossy(&json)));
        record.map(Some).map_err(|cause| self.damaged(format!("the replay of match {index}: {cause}")))
    }

    pub(super) fn packed_replay(&self, index: u64) -> Result<Option<Vec<u8>>> {
        self.query(|connection| {
            connection
                .prepare_cached("SELECT data FROM replays WHERE match_id = ?")?
                .query_row([index], |row| row.get(0))
                .optional()
        })
    }

    fn page(&self, header: &Header, from: u64, most: u64) -> Result<Vec<MatchResult>> {
        let page = self.query(|connection| {
            let _snapshot = connection.is_autocommit().then(|| connection.unchecked_transaction()).transpose()?;
            let mut matches = connection.prepare_cached(
                "SELECT id, game, setting, seed, rounds, ending, digest FROM matches WHERE id >= ? ORDER BY id LIMIT ?",
            )?;
            let mut page: Vec<MatchResult> =
                matches.query_map([from, most], read_match)?.collect::<rusqlite::Result<_>>()?;
            let mut seats = connection.prepare_cached(
                "SELECT match_id, bot, score, rank, thinking_us, fault_kind, fault_round, fault_message FROM seats \
                 WHERE match_id BETWEEN ? AND ? ORDER BY match_id, seat",
            )?;
            let mut rows = seats.query([from, page.last().map_or(0, |last| last.index)])?;
            while let Some(row) = rows.next()? {
                if let Ok(at) = page.binary_search_by_key(&row.get(0)?, |played| played.index) {
                    page[at].seats.push(read_seat(row)?);
                }
            }
            Ok(page)
        })?;
        match page.iter().find(|played| !fits(played, header)) {
            Some(played) => Err(self.damaged(format!("match {} does not fit the plan", played.index))),
            None => Ok(page),
        }
    }
}

fn fits(MatchResult { setting, seats, .. }: &MatchResult, Header { plan, .. }: &Header) -> bool {
    let is_valid = |(number, seat): (usize, &SeatResult)| {
        seat.bot < plan.bots.len()
            && (1..=seats.len()).contains(&(seat.rank as usize))
            && seats[..number].iter().all(|earlier| earlier.bot != seat.bot)
    };
    plan.settings.get(*setting).is_some_and(|setting| setting.players == seats.len())
        && seats.iter().enumerate().all(is_valid)
}

fn read_match(row: &Row) -> rusqlite::Result<MatchResult> {
    let end = named(row, 5, &[End::Stalled, End::Full, End::MaxRounds], End::name)?;
    Ok(MatchResult {
        index: row.get(0)?,
        game: row.get(1)?,
        setting: row.get(2)?,
        seed: row.get(3)?,
        rounds: row.get(4)?,
        end,
        digest: row.get(6)?,
        seats: Vec::new(),
        replay: None,
    })
}

fn read_seat(row: &Row) -> rusqlite::Result<SeatResult> {
    let fault = |round| {
        let kind = named(row, 5, &[FaultKind::Crash, FaultKind::Timeout, FaultKind::BadReply], FaultKind::name)?;
        row.get(7).map(|message| Fault { kind, round, message })
    };
    let fault = row.get::<_, Option<u32>>(6)?.map(fault).transpose()?;
    Ok(SeatResult { bot: row.get(1)?, score: row.get(2)?, rank: row.get(3)?, thinking_us: row.get(4)?, fault })
}
