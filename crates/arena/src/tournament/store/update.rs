//! Carries a results file on to a new run: the same one, one with more games, or one with changed bots.

use super::{Header, Store, header};
use crate::tournament::Shard;
use rectangles_base::{Error, Result};

/// Each table that has rows of a match, with its key. Seats are last, because they say which matches are a bot's.
const TABLES: [(&str, &str); 3] = [("matches", "id"), ("replays", "match_id"), ("seats", "match_id")];

impl Store {
    /// `wanted` has the stored bots first, in their stored order. Changed and added bots need `refresh`.
    pub fn update(&self, stored: &Header, wanted: &Header, refresh: bool) -> Result<()> {
        let refuse =
            |reason: String| Err(Error::in_file(&self.path, format!("holds a different tournament: {reason}")));
        let (old, new) = (&stored.plan, &wanted.plan);
        if let Some(reason) = stored.difference_in_terms(wanted) {
            return refuse(reason);
        }
        if stored.shard != wanted.shard {
            return refuse(format!("it is shard {}, not {}", stored.shard, wanted.shard));
        }
        if new.games < old.games {
            return refuse(format!("it has --games {}, which can be raised but not lowered", old.games));
        }
        if let Some(gone) = old.bots.iter().find(|name| !new.bots.contains(name)) {
            return refuse(format!("{gone} is in it, but is not entered now"));
        }
        let changed: Vec<usize> =
            (0..old.bots.len()).filter(|&bot| stored.fingerprints[bot] != wanted.fingerprints[bot]).collect();
        let added = &new.bots[old.bots.len()..];
        if !added.is_empty() && (new.samples() || wanted.shard != Shard::WHOLE) {
            return refuse(format!("{} is new, and no bot can join a sampled plan or a shard", added[0]));
        }
        if !refresh && (!changed.is_empty() || !added.is_empty()) {
            let changes = changed
                .iter()
                .map(|&bot| format!("{} has changed", old.bots[bot]))
                .chain(added.iter().map(|name| format!("{name} is new")));
            return refuse(format!(
                "{}. With --refresh, only their matches are played",
                changes.collect::<Vec<_>>().join(", ")
            ));
        }
        if stored == wanted {
            return Ok(());
        }

        // More bots make each game's pass longer, so matches keep their seeds but move to later indices.
        let mut moves = Vec::new();
        if !added.is_empty() {
            self.each_match(stored, |played| {
                let seats: Vec<usize> = played.seats.iter().map(|seat| seat.bot).collect();
                moves.push([new.index_of(played.game, played.setting, &seats), played.index]);
                Ok(())
            })?;
        }
        self.change(|connection| {
            for (table, key) in TABLES {
                let mut renumber = connection.prepare(&format!("UPDATE {table} SET {key} = ? WHERE {key} = ?"))?;
                moves.iter().rev().try_for_each(|&change| renumber.execute(change).map(drop))?;
            }
            for (table, key) in TABLES {
                let mut delete = connection.prepare(&format!(
                    "DELETE FROM {table} WHERE {key} IN (SELECT match_id FROM seats WHERE bot = ?)"
                ))?;
                changed.iter().try_for_each(|&bot| delete.execute([bot]).map(drop))?;
            }
            header::write(connection, wanted)
        })
    }
}
