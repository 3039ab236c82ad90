//! House bots: the organiser's own entrants, against which the others can be measured.

use std::path::Path;

use rectangles_base::Notice;
use rectangles_bots::BotSpec;

use crate::failure::{Failure, Result};
use crate::league::League;
use crate::limits::MAX_NAME_CHARS;

/// From easy to hard. Three let the first entrant play at once.
pub const DEFAULT_HOUSE: [&str; 3] = ["spiral", "diamond", "mondrian"];

/// The specs of the house bots that play now.
pub fn playing(league: &League) -> Result<Vec<BotSpec>> {
    let entrants = league.store.read(|db| db.entrants())?.into_iter().filter(|entrant| !entrant.is_withdrawn);
    Ok(entrants.filter_map(|entrant| entrant.house_spec).map(|spec| BotSpec::parse(&spec)).collect())
}

/// Loads the stored house bots. One that has changed becomes a new version.
pub fn load_stored(league: &League) -> Result<()> {
    for spec in playing(league)? {
        if let Err(failure) = add(league, &spec) {
            Notice::Warning.tell(format!("the house bot {spec} does not play: {}", failure.message));
        }
    }
    Ok(())
}

/// Makes these the house bots. The others are withdrawn, and their results still count.
pub fn choose(league: &League, specs: &[BotSpec]) -> Result<()> {
    let chosen = specs.iter().map(|spec| add(league, spec)).collect::<Result<Vec<_>>>()?;
    league.change(|db| {
        for entrant in db.entrants()?.iter().filter(|entrant| entrant.is_house()) {
            db.set_withdrawn(entrant.id, !chosen.contains(&entrant.id))?;
        }
        Ok(())
    })
}

fn add(league: &League, spec: &BotSpec) -> Result<u32> {
    let _copies = league.bots.keep_copies();
    let bot = league.bots.build_house_bot(spec)?;
    // The next start may be from another folder.
    let is_a_file = bot.file.is_some() || bot.program().is_some();
    let path = spec.as_path().filter(|_| is_a_file).and_then(|path| path.canonicalize().ok());
    let stored_spec = path.map_or_else(|| spec.clone(), |path| spec.moved_to(&path)).to_string();
    let last_part = Path::new(&bot.name).file_name().unwrap_or_default().to_string_lossy();
    let name: String = last_part.chars().take(MAX_NAME_CHARS).collect();

    let version = league.change(|db| {
        let known = db.entrants()?.into_iter().find(|entrant| entrant.house_spec.as_ref() == Some(&stored_spec));
        let about_it =
            |failure: Failure| Failure { message: format!("house bot {spec}: {}", failure.message), ..failure };
        let entrant = known.map_or_else(|| db.add_entrant(&name, Some(&stored_spec)), Ok).map_err(about_it)?;
        let version = db.version_with(entrant.id, &bot.fingerprint(), None)?;
        // It is ready before the scheduler can see it.
        league.bots.add(version.id, bot);
        db.play_version(&version)?;
        Ok(version)
    })?;
    Ok(version.entrant)
}
