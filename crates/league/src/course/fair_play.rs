//! Compares the versions that play in a league.

use std::path::Path;

use rectangles_base::Error;
use rectangles_bots::{BotSpec, Cache, Resolver};
use rectangles_tournament::scenario::Scenario;
use rectangles_tournament::similar::{Comparison, Findings};

use crate::export::place_of_bot;
use crate::failure::{Failure, Result};
use crate::store::{Store, make_private_folder};

/// The bots are confined, and play under the league's rules.
pub fn similar(store: &Store, comparison: Comparison) -> Result<Findings> {
    let (settings, entrants) = store.read(|db| Ok((db.settings()?, db.entrants()?)))?;
    let scratch = tempfile::tempdir().map_err(Failure::internal)?;
    make_private_folder(scratch.path())?;

    let mut subjects = Vec::new();
    for entrant in entrants.into_iter().filter(|entrant| !entrant.is_house()) {
        let Some(version) = entrant.playing_version() else { continue };
        let upload = store.read(|db| db.file_of(db.version(version)?.upload.unwrap_or_default()))?;
        let (bot, file) = place_of_bot(&entrant.id.to_string(), &upload);
        write(&scratch.path().join(file), &upload.bytes)?;
        subjects.push((entrant.name, BotSpec::of_path(&scratch.path().join(bot)).listed(true)));
    }

    let rules = settings.game.map(|game| game.rules).unwrap_or_default();
    // The league deletes from its own cache whatever it does not need itself.
    let resolver = Resolver {
        cache: Cache::at(&scratch.path().join("cache")),
        python: settings.python,
        ..comparison.resolver.clone()
    };
    let scenario = Scenario::of_match(Vec::new(), &rules, settings.allowances.limits(), 0);
    Ok(Comparison { resolver: &resolver, ..comparison }.of(&subjects, &scenario)?)
}

fn write(file: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = std::fs::create_dir_all(file.parent().unwrap_or(file)).and_then(|()| std::fs::write(file, bytes));
    written.map_err(|error| Error::writing(file, error))
}
