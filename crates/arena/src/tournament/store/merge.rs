//! Joins the shards of a tournament into one file.

use std::path::{Path, PathBuf};

use super::{Header, Store, header};
use crate::tournament::Shard;
use rectangles_base::{Error, Result};

const BATCH: usize = 2_000;

/// Merges `files` into `out`, which may already hold some of the matches. Nothing is written unless all belong together.
pub fn merge(out: &Path, files: &[PathBuf]) -> Result<(Store, Header)> {
    let mut whole = Header { shard: Shard::WHOLE, ..Store::open(&files[0])?.1 };
    for file in files {
        whole.absorb(file, &Store::open(file)?.1, &files[0])?;
    }
    let (store, stored) = Store::open_to_write(out)?;
    match stored {
        Some(stored) => {
            whole.absorb(out, &stored, &files[0])?;
            store.change(|connection| header::write(connection, &whole))?;
        }
        None => store.create(&whole)?,
    }
    files.iter().try_for_each(|file| store.take_matches_from(file, &whole))?;
    Ok((store, whole))
}

impl Header {
    /// Checks that `other` is of this tournament, and takes on its games if it has more.
    fn absorb(&mut self, path: &Path, other: &Self, first: &Path) -> Result<()> {
        let different_bots = || {
            if other.plan.bots != self.plan.bots {
                return Some(format!("its bots are {}, not {}", other.plan.bots.join(", "), self.plan.bots.join(", ")));
            }
            let changed = (0..self.specs.len()).find(|&bot| other.fingerprints[bot] != self.fingerprints[bot]);
            changed.map(|bot| format!("its {} is another version", self.plan.bots[bot]))
        };
        if let Some(reason) = other.difference_in_terms(self).or_else(different_bots) {
            return Err(Error::in_file(
                path,
                format!("is not of the same tournament as {}: {reason}", first.display()),
            ));
        }
        self.plan.games = self.plan.games.max(other.plan.games);
        Ok(())
    }
}

impl Store {
    /// Copies the matches of a shard of the tournament that `whole` describes.
    pub fn take_matches_from(&self, file: &Path, whole: &Header) -> Result<()> {
        let (source, header) = Self::open(file)?;
        whole.clone().absorb(file, &header, &self.path)?;
        let mut batch = Vec::new();
        source.each_match(&header, |mut played| {
            played.replay = source.packed_replay(played.index)?;
            batch.push(played);
            if batch.len() == BATCH { self.insert(&std::mem::take(&mut batch)) } else { Ok(()) }
        })?;
        self.insert(&batch)
    }
}
