//! Joins the shards of a tournament into one file.

use std::path::{Path, PathBuf};

use rectangles_base::{Error, Notice, Result};

use super::file::Store;
use crate::header::Header;
use crate::shard::Shard;

const BATCH: usize = 2_000;

/// Merges `files` into `out`, which may already hold some of the matches. Nothing is written unless all belong
/// together.
pub fn merge(out: &Path, files: &[PathBuf]) -> Result<(Store, Header)> {
    let first = &files[0];
    let mut whole = Header { shard: Shard::WHOLE, ..Store::open(first)?.1 };
    for file in files {
        whole.absorb(file, &Store::open(file)?.1, first)?;
    }

    let (store, stored) = Store::open_to_write(out)?;
    match stored {
        Some(stored) => {
            whole.absorb(out, &stored, first)?;
            store.write_header(&whole)?;
        }
        None => store.create(&whole)?,
    }
    for file in files {
        store.take_matches_from(file, &whole)?;
    }
    Ok((store, whole))
}

impl Header {
    /// Checks that `other` is of this tournament, and takes on its games if it has more.
    fn absorb(&mut self, path: &Path, other: &Self, first: &Path) -> Result<()> {
        if let Some(reason) = other.difference_in_terms(self).or_else(|| other.difference_in_bots(self)) {
            return Err(Error::in_file(
                path,
                format!("is not of the same tournament as {}: {reason}", first.display()),
            ));
        }
        self.plan.games = self.plan.games.max(other.plan.games);
        Ok(())
    }

    pub(crate) fn difference_in_bots(&self, other: &Self) -> Option<String> {
        if self.plan.bots != other.plan.bots {
            return Some(format!("its bots are {}, not {}", self.plan.bots.join(", "), other.plan.bots.join(", ")));
        }
        if let Some(reason) =
            (0..self.specs.len()).find_map(|bot| self.difference_for(bot, &other.specs[bot], other.limits))
        {
            return Some(reason);
        }
        let changed = (0..self.specs.len()).find(|&bot| self.fingerprints[bot] != other.fingerprints[bot])?;
        Some(format!("its {} is another version", self.plan.bots[changed]))
    }
}

impl Store {
    /// Copies the matches of a shard of the tournament that `whole` describes. Impossible ones are left behind.
    pub fn take_matches_from(&self, file: &Path, whole: &Header) -> Result<()> {
        let (source, header) = Self::open(file)?;
        whole.clone().absorb(file, &header, self.path())?;

        let mut batch = Vec::new();
        let damage = source.each_sound_match(&header, |mut result| {
            result.replay = source.compressed_replay(result.index)?;
            batch.push(result);
            if batch.len() == BATCH { self.insert(&std::mem::take(&mut batch)) } else { Ok(()) }
        })?;
        if let Some(damage) = damage.describe() {
            Notice::Warning.tell(format!("{} is damaged, so these are left out: {damage}", file.display()));
        }
        self.insert(&batch)
    }
}
