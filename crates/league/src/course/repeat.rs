//! A milestone's matches are those of a `tournament` command, so that anyone can repeat a mark.

use std::collections::btree_map::Entry::Vacant;
use std::collections::{BTreeMap, HashSet};
use std::io::{Seek, Write};

use rectangles_bots::BotSpec;
use rectangles_core::Rules;
use rectangles_tournament::scenario::{Scenario, command_line};
use rectangles_tournament::{Plan, Setting, without_formulas};

use super::gradebook::Gradebook;
use crate::export::{Csv, Zip, folder_name};
use crate::failure::Result;
use crate::store::{Attempt, Db, Opponent};

/// A tournament's seeds depend on the bots' names, so every version and every opponent plays under these.
const NAMES: [&str; 2] = ["entry", "opponent"];
/// The entrant's place among a plan's bots.
pub const ENTRY_BOT: usize = 0;

const README: &str = "\
grades.csv is the gradebook.

marks.csv has a line for each mark, with a command that plays its matches again. Run the command in this folder. The
bot that is called `entry` should win as often as the line says. A bot that uses chance must take it from the seed
that it is given, as the kits do, or its matches will differ.

On a cluster, add `--out mark.db --slurm 4` to share a command's matches among 4 tasks.

The commands show the milestones' seeds, so keep them from entrants until the due dates.
";

pub fn plan_of(rules: Rules, seed: u64) -> Plan {
    Plan {
        seed,
        bots: NAMES.map(str::to_owned).to_vec(),
        settings: vec![Setting { rules, players: 2 }],
        games: 1,
        fixed_bots: 0,
        has_common_seeds: false,
        sample: None,
        is_chained: false,
        adjudicate: false,
    }
}

/// The gradebook, the version that each mark names, and the command that repeats it.
pub fn marks_zip<W: Write + Seek>(db: &Db, gradebook: &Gradebook, out: W) -> Result<W> {
    let settings = db.settings()?;
    let mut zip = Zip::new(out);
    let mut index = Csv::new(&["entrant", "milestone", "status", "version", "wins", "played", "command"])?;
    let mut versions = BTreeMap::new();
    let mut opponents = BTreeMap::new();
    let mut taken = HashSet::new();
    let mut listed = HashSet::new();

    let marks = gradebook.rows.iter().flat_map(|row| gradebook.milestones.iter().zip(&row.milestones));
    for (milestone, grade) in marks {
        let (Some(Attempt { entry, opponent, wins, played, .. }), Some(game)) = (grade.attempt, settings.game) else {
            continue;
        };
        if played == 0 || !listed.insert((milestone.id, entry.version)) {
            continue;
        }
        let entrant = db.entrant(entry.entrant)?;
        if let Vacant(place) = versions.entry(entry.version) {
            let folder = folder_name(&format!("{} v{}", entrant.name, entry.number), &mut taken);
            let upload = db.file_of(db.version(entry.version)?.upload.unwrap_or_default())?;
            place.insert(zip.add_bot(&format!("versions/{folder}"), &upload)?);
        }
        if let Vacant(place) = opponents.entry(opponent) {
            let word = match db.opponent(opponent)? {
                Opponent { file: Some(file), .. } => zip.add_bot(&format!("opponents/{opponent}"), &file)?,
                Opponent { name, .. } => name,
            };
            place.insert(word);
        }

        let bots = [&versions[&entry.version], &opponents[&opponent]];
        let bots = [0, 1].map(|bot| BotSpec::parse(bots[bot]).with_override(BotSpec::NAME_KEY, NAMES[bot]));
        let scenario = Scenario::of_match(bots.to_vec(), &game.rules, settings.allowances.limits(), milestone.seed);
        let command = command_line("tournament", &Scenario { games: Some(played.into()), ..scenario }.words());
        let names = (without_formulas(&entrant.name), without_formulas(&milestone.name));
        index.add((names, grade.status.name(), entry.number, wins, played, command))?;
    }
    zip.add("grades.csv", &gradebook.csv()?)?;
    zip.add("marks.csv", &index.finish()?)?;
    zip.add("README.txt", README.as_bytes())?;
    zip.finish()
}
