//! Finds, reads and writes scenario files.

use std::fmt::Write;
use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{MOST_SETTINGS, Scenario};
use crate::bots::split_overrides;
use crate::files::{Fields, Node, Result, Source, quoted, same_name, seen_from};
use crate::game::{Collisions, PLAYERS, ROBOTS};

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
const KIND: &str = "Scenario";
const RULES: [&str; 9] =
    ["size", "robots", "collisions", "vision", "stall_rounds", "max_rounds", "start_ms", "move_ms", "total_ms"];

pub fn shipped_names() -> Vec<&'static str> {
    SHIPPED.files().filter_map(|file| file.path().file_stem()?.to_str()).collect()
}

/// A built-in file, by its path in `scenarios`.
pub fn shipped_file(path: &str) -> Option<&'static str> {
    SHIPPED.get_file(path)?.contents_utf8()
}

impl Scenario {
    /// The scenario at a path, or of a name in `./scenarios` or among the shipped ones. `None` if the word is none of those.
    pub fn find(word: &str) -> Result<Option<Self>> {
        let is_ron = |path: &Path| {
            path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        };
        if let Some(path) =
            [word.into(), Path::new("scenarios").join(format!("{word}.ron"))].into_iter().find(|path| is_ron(path))
        {
            let source = Source::read(&path)?;
            let root = source.root()?;
            let is_scenario = root.choice("kind of file", &[KIND, "Recipe", "Manifest"])? == 0;
            return is_scenario.then(|| read(root, path.parent())).transpose();
        }
        let name = word.trim_start_matches("scenarios/").trim_end_matches(".ron");
        let shipped = SHIPPED
            .files()
            .find(|file| file.path().file_stem().is_some_and(|stem| same_name(&stem.to_string_lossy(), name)));
        shipped
            .and_then(|file| file.contents_utf8())
            .map(|text| read(Source::new(word, text).root()?, None))
            .transpose()
    }

    /// The text of a file for `folder`. Bots that are files are named so that they are found from there.
    pub fn to_ron(&self, folder: &Path) -> String {
        let bots: Vec<String> = self.bots.iter().map(|spec| quoted(&spec_from(folder, spec))).collect();
        let mut text = format!("{KIND}(\n    version: 1,\n");
        if !self.about.is_empty() {
            _ = writeln!(text, "    about: {},", quoted(&self.about));
        }
        _ = writeln!(text, "    bots: [{}],", bots.join(", "));
        let mut rules = Vec::new();
        for (name, values) in self.settings() {
            let values: Vec<String> =
                values.into_iter().map(|value| if value.contains('x') { quoted(&value) } else { value }).collect();
            let field = if let [value] = &values[..] {
                format!("{name}: {value}")
            } else {
                format!("{name}: [{}]", values.join(", "))
            };
            if RULES.contains(&name) { rules.push(field) } else { _ = writeln!(text, "    {field},") }
        }
        if !rules.is_empty() {
            _ = writeln!(text, "    rules: ({}),", rules.join(", "));
        }
        text + ")\n"
    }
}

fn spec_from(folder: &Path, spec: &str) -> String {
    let word = split_overrides(spec).0;
    seen_from(folder, Path::new(word))
        .map_or(spec.to_owned(), |path| format!("{}{}", path.display(), &spec[word.len()..]))
}

fn read(root: Node, folder: Option<&Path>) -> Result<Scenario> {
    let fields = root.file_fields(&["about", "bots", "seed", "rules", "players", "games", "gauntlet", "sample"])?;
    // A path is taken from the scenario's folder if it is there, so that the two can move together.
    let bot = |node: Node| {
        let spec = node.string()?;
        let beside =
            folder.filter(|folder| !spec.starts_with("cmd:") && folder.join(split_overrides(&spec).0).exists());
        Ok(beside.map_or(spec.clone(), |folder| folder.join(&spec).display().to_string()))
    };
    let scenario = Scenario {
        about: fields.read("about", Node::string)?.unwrap_or_default(),
        bots: fields.require("bots")?.list_of("bots", 1_000)?.into_iter().map(bot).collect::<Result<_>>()?,
        seed: fields.read("seed", |node| node.whole("seed", 0..=u64::MAX))?,
        players: axis(&fields, "players", |node| node.whole("players", PLAYERS))?,
        games: fields.read("games", |node| node.whole("games", 1..=u64::MAX))?,
        gauntlet: fields.read("gauntlet", Node::flag)?.unwrap_or_default(),
        sample: fields.read("sample", |node| node.whole("sample", 1..=u64::MAX))?,
        ..Scenario::default()
    };
    let Some(rules) = fields.read("rules", |node| node.fields(&RULES))? else { return Ok(scenario) };
    let count = |name: &str, least: u32| rules.read(name, |node| node.whole(name, least..=u32::MAX));
    let collisions =
        |node: Node| Ok(Collisions::ALL[node.choice("collision rule", &Collisions::ALL.map(Collisions::name))?]);
    Ok(Scenario {
        size: axis(&rules, "size", |node| node.written().trim_matches('"').parse().map_err(|cause| node.error(cause)))?,
        robots: axis(&rules, "robots", |node| node.whole("robots", ROBOTS))?,
        collisions: axis(&rules, "collisions", collisions)?,
        vision: axis(&rules, "vision", |node| {
            node.optional().map(|node| node.whole("vision", 0..=u32::MAX)).transpose()
        })?,
        stall_rounds: count("stall_rounds", 1)?,
        max_rounds: count("max_rounds", 1)?,
        start_ms: count("start_ms", 0)?,
        move_ms: count("move_ms", 0)?,
        total_ms: count("total_ms", 0)?,
        ..scenario
    })
}

/// A field that is one value or a list of them.
fn axis<'a, T>(fields: &Fields<'a>, name: &str, read: impl FnMut(Node<'a>) -> Result<T>) -> Result<Vec<T>> {
    let nodes = fields.read(name, |node| node.list_of("values", MOST_SETTINGS))?;
    nodes.unwrap_or_default().into_iter().map(read).collect()
}
