//! Carries a results file on to a new run: the same one, one with more games, or one with changed bots.

use rectangles_base::{Error, Result};

use super::file::Store;
use super::header_rows;
use crate::header::Header;
use crate::shard::Shard;

/// Each table that has rows of a match, with its key. Seats are last, because they say which matches are a bot's.
const TABLES: [(&str, &str); 3] = [("matches", "id"), ("replays", "match_id"), ("seats", "match_id")];

impl Store {
    /// `wanted` has the stored bots first, in their stored order. The matches of the `stale` ones are dropped.
    pub fn update(&self, stored: &Header, wanted: &Header, stale: &[usize]) -> Result<()> {
        if let Some(reason) = obstacle(stored, wanted) {
            return Err(Error::in_file(self.path(), format!("holds a different tournament: {reason}")));
        }
        if stored == wanted && stale.is_empty() {
            return Ok(());
        }

        // More bots make each game's pass longer, so matches keep their seeds but move to later indices.
        let has_newcomers = wanted.plan.bots.len() > stored.plan.bots.len();
        let mut moves = Vec::new();
        if has_newcomers || !stale.is_empty() {
            self.each_match(stored, |result| {
                if has_newcomers {
                    let seats: Vec<usize> = result.seats.iter().map(|seat| seat.bot).collect();
                    moves.push([wanted.plan.index_of(result.game, result.setting, &seats), result.index]);
                }
                Ok(())
            })?;
        }

        self.change(|connection| {
            for (table, key) in TABLES {
                let mut renumber = connection.prepare(&format!("UPDATE {table} SET {key} = ? WHERE {key} = ?"))?;
                // From the last, so that no match lands on one that has yet to move.
                for &new_and_old in moves.iter().rev() {
                    renumber.execute(new_and_old)?;
                }
            }
            for (table, key) in TABLES {
                let delete = format!("DELETE FROM {table} WHERE {key} IN (SELECT match_id FROM seats WHERE bot = ?)");
                for &bot in stale {
                    connection.execute(&delete, [bot])?;
                }
            }
            header_rows::write(connection, wanted)
        })
    }
}

/// Why the stored matches cannot be part of the wanted tournament.
fn obstacle(stored: &Header, wanted: &Header) -> Option<String> {
    if let Some(reason) = stored.difference_in_terms(wanted) {
        return Some(reason);
    }
    if stored.shard != wanted.shard {
        return Some(format!("it is shard {}, not {}", stored.shard, wanted.shard));
    }
    if wanted.plan.games < stored.plan.games {
        return Some(format!("it has --games {}, which can be raised but not lowered", stored.plan.games));
    }
    let newcomer = wanted.plan.bots.get(stored.plan.bots.len())?;
    let is_closed = wanted.plan.samples() || wanted.shard != Shard::WHOLE;
    is_closed.then(|| format!("{newcomer} is new, and no bot can join a sampled plan or a shard"))
}
