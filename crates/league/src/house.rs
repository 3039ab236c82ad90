//! House bots: the organiser's own entrants, against which the others can be measured.

use std::path::Path;
use std::time::Duration;

use rectangles_bots::{Bot, BotSpec};

use crate::failure::{Failure, Result};
use crate::league::League;
use crate::limits::MAX_NAME_CHARS;
use crate::store::{Db, Version};
use crate::trouble::Work;

/// From easy to hard. Three let the first entrant play at once.
pub const DEFAULT_HOUSE: [&str; 3] = ["spiral", "diamond", "mondrian"];

/// Loads the stored house bots.
pub fn load_stored(league: &League) -> Result<()> {
    for entrant in league.store.read(|db| db.entrants())? {
        let (Some(version), Some(spec)) = (entrant.playing_version(), entrant.house_spec) else { continue };
        if let Err(failure) = load(league, &BotSpec::parse(&spec)) {
            league.hold(Work::Build(version), &failure, Duration::ZERO);
        }
    }
    Ok(())
}

/// A house bot that has changed becomes a new version.
pub fn load(league: &League, spec: &BotSpec) -> Result<()> {
    let _copies = league.bots.keep_copies();
    let bot = league.bots.build_house_bot(spec).map_err(|error| about(spec, error.into()))?;
    let version = league.change(|db| store(db, spec, &bot))?;
    league.bots.add(version.id, bot);
    Ok(())
}

/// Makes these the house bots, or changes nothing. The others are withdrawn, and their results still count.
pub fn choose(league: &League, specs: &[BotSpec]) -> Result<()> {
    let _copies = league.bots.keep_copies();
    let bots = specs.iter().map(|spec| league.bots.build_house_bot(spec)).collect::<Result<Vec<_>, _>>()?;
    let versions = league.change(|db| {
        let versions = specs.iter().zip(&bots).map(|(spec, bot)| store(db, spec, bot)).collect::<Result<Vec<_>>>()?;
        for entrant in db.entrants()?.iter().filter(|entrant| entrant.is_house()) {
            db.set_withdrawn(entrant.id, versions.iter().all(|version| version.entrant != entrant.id))?;
        }
        Ok(versions)
    })?;
    for (version, bot) in versions.iter().zip(bots) {
        league.bots.add(version.id, bot);
    }
    Ok(())
}

fn store(db: &Db, spec: &BotSpec, bot: &Bot) -> Result<Version> {
    // The next start may be from another folder.
    let is_a_file = bot.file.is_some() || bot.program().is_some();
    let path = spec.as_path().filter(|_| is_a_file).and_then(|path| path.canonicalize().ok());
    let stored_spec = path.map_or_else(|| spec.clone(), |path| spec.moved_to(&path)).to_string();
    let last_part = Path::new(&bot.name).file_name().unwrap_or_default().to_string_lossy();
    let name: String = last_part.chars().take(MAX_NAME_CHARS).collect();

    let entrant = match db.entrants()?.into_iter().find(|entrant| entrant.house_spec.as_ref() == Some(&stored_spec)) {
        Some(known) => known,
        None => db.add_entrant(&name, Some(&stored_spec)).map_err(|failure| about(spec, failure))?,
    };
    let version = db.version_with(entrant.id, &bot.fingerprint(), None)?;
    db.play_version(&version)?;
    Ok(version)
}

fn about(spec: &BotSpec, failure: Failure) -> Failure {
    Failure { message: format!("house bot {spec}: {}", failure.message), ..failure }
}
