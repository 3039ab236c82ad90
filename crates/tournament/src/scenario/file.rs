//! Finds, reads and writes scenario files.

use std::path::Path;

use include_dir::{Dir, File};
use rectangles_base::{Fields, Node, Result, Source, quoted, same_name, seen_from};
use rectangles_bots::BotSpec;
use rectangles_core::{PLAYERS, RULES, Rule, RuleKind, RuleLists, RuleValue};

use super::set_up::{MAX_SETTINGS, Scenario};

const KIND: &str = "Scenario";
const LOCAL_FOLDER: &str = "scenarios";
const MAX_BOTS: usize = 1_000;
const FIELDS: [&str; 9] = ["about", "bots", "seed", "rules", "players", "games", "gauntlet", "fixed", "sample"];
/// These stand among the rules.
const LIMITS: [&str; 3] = ["start_ms", "move_ms", "total_ms"];

/// The `scenarios` folder, which the program embeds.
pub struct ShippedScenarios(pub Dir<'static>);

impl ShippedScenarios {
    pub fn names(&self) -> Vec<&'static str> {
        self.0.files().map(name_of).collect()
    }

    /// A file, by its path in the folder.
    pub fn file(&'static self, path: &str) -> Option<&'static str> {
        self.0.get_file(path)?.contents_utf8()
    }

    /// The scenario at a path, or of a name in `./scenarios` or among these. `None` if the word is none of those.
    pub fn find(&self, word: &str) -> Result<Option<Scenario>> {
        let in_local_folder = Path::new(LOCAL_FOLDER).join(format!("{word}.ron"));
        for path in [Path::new(word), &in_local_folder] {
            if path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
                return read_file(path);
            }
        }

        let name = word.trim_start_matches("scenarios/").trim_end_matches(".ron");
        let shipped = self.0.files().find(|file| same_name(name_of(file), name));
        match shipped.and_then(File::contents_utf8) {
            Some(text) => read(Source::new(word, text).root()?, None).map(Some),
            None => Ok(None),
        }
    }

    /// The scenario that one word names, or else a scenario of these bots.
    pub fn from_words(&self, words: &[String]) -> Result<Scenario> {
        if let [word] = words
            && let Some(scenario) = self.find(word)?
        {
            return Ok(scenario);
        }
        Ok(Scenario { bots: words.iter().map(|word| BotSpec::parse(word)).collect(), ..Scenario::default() })
    }
}

fn name_of(file: &File<'static>) -> &'static str {
    file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// `None` for a recipe or a manifest.
fn read_file(path: &Path) -> Result<Option<Scenario>> {
    let source = Source::read(path)?;
    let root = source.root()?;
    let is_scenario = root.choice("kind of file", &[KIND, "Recipe", "Manifest"])? == 0;
    if is_scenario { read(root, path.parent()).map(Some) } else { Ok(None) }
}

fn read(root: Node, folder: Option<&Path>) -> Result<Scenario> {
    let fields = root.file_fields(&FIELDS)?;
    let bots = fields.require("bots")?.list_of("bots", MAX_BOTS)?;
    let scenario = Scenario {
        about: fields.read("about", Node::string)?.unwrap_or_default(),
        bots: bots.into_iter().map(|node| read_bot(node, folder)).collect::<Result<_>>()?,
        seed: fields.read("seed", |node| node.whole("seed", 0..=u64::MAX))?,
        players: axis(&fields, "players", |node| node.whole("players", PLAYERS))?,
        games: fields.read("games", |node| node.whole("games", 1..=u64::MAX))?,
        gauntlet: fields.read("gauntlet", Node::flag)?.unwrap_or_default(),
        fixed: fields.read("fixed", |node| node.whole("fixed", PLAYERS))?,
        sample: fields.read("sample", |node| node.whole("sample", 1..=u64::MAX))?,
        ..Scenario::default()
    };

    let Some(given) = fields.read("rules", |node| node.fields(&keys_of_rules()))? else { return Ok(scenario) };
    let mut rules = RuleLists::default();
    for (rule, values) in rules.iter_mut() {
        let read = |node| read_value(rule, node);
        *values = if rule.follows_size() {
            Vec::from_iter(given.read(rule.name, read)?)
        } else {
            axis(&given, rule.name, read)?
        };
    }
    let [start_ms, move_ms, total_ms] = LIMITS.map(|name| given.read(name, |node| node.whole(name, 0..=u32::MAX)));
    Ok(Scenario { rules, start_ms: start_ms?, move_ms: move_ms?, total_ms: total_ms?, ..scenario })
}

fn keys_of_rules() -> Vec<&'static str> {
    RULES.iter().map(|rule| rule.name).chain(LIMITS).collect()
}

/// A path is taken from the scenario's folder if it is there, so that the two can move together.
fn read_bot(node: Node, folder: Option<&Path>) -> Result<BotSpec> {
    let spec = BotSpec::parse(&node.string()?);
    if let (Some(folder), Some(path)) = (folder, spec.as_path())
        && !folder.as_os_str().is_empty()
        && folder.join(path).exists()
    {
        return Ok(spec.moved_to(&folder.join(path)));
    }
    Ok(spec)
}

fn read_value(rule: &Rule, node: Node) -> Result<RuleValue> {
    match &rule.kind {
        RuleKind::Size => {
            rule.parse(&node.string().unwrap_or_else(|_| node.written().to_owned())).map_err(|cause| node.error(cause))
        }
        RuleKind::Number(range) => node.whole(rule.name, range.clone()).map(RuleValue::Number),
        RuleKind::Limit => node
            .optional()
            .map_or(Ok(RuleValue::NoLimit), |limit| limit.whole(rule.name, 0..=u32::MAX).map(RuleValue::Number)),
        RuleKind::Choice(words) => {
            Ok(RuleValue::Choice(words[node.choice(&format!("value of {}", rule.name), words)?]))
        }
    }
}

/// A field that is one value or a list of them.
fn axis<'a, T>(fields: &Fields<'a>, name: &str, read: impl FnMut(Node<'a>) -> Result<T>) -> Result<Vec<T>> {
    let nodes = fields.read(name, |node| node.list_of("values", MAX_SETTINGS))?;
    nodes.unwrap_or_default().into_iter().map(read).collect()
}

impl Scenario {
    /// The text of a file for `folder`. Bots that are files are named so that they are found from there.
    pub fn to_ron(&self, folder: &Path) -> String {
        let mut fields = vec!["version: 1".to_owned()];
        if !self.about.is_empty() {
            fields.push(format!("about: {}", quoted(&self.about)));
        }
        let bots: Vec<String> = self.bots.iter().map(|spec| quoted(&spec_from(folder, spec).to_string())).collect();
        fields.push(format!("bots: [{}]", bots.join(", ")));

        let mut rules = Vec::new();
        for (name, values) in self.settings() {
            let field = format!("{name}: {}", values_text(values));
            if keys_of_rules().contains(&name) { rules.push(field) } else { fields.push(field) }
        }
        if !rules.is_empty() {
            fields.push(format!("rules: ({})", rules.join(", ")));
        }
        format!("{KIND}(\n    {},\n)\n", fields.join(",\n    "))
    }
}

/// One value, or a list. Only a size such as `80x40` needs quotes.
fn values_text(values: Vec<String>) -> String {
    let in_ron = |value: String| if value.contains('x') { quoted(&value) } else { value };
    let values: Vec<String> = values.into_iter().map(in_ron).collect();
    match &values[..] {
        [only] => only.clone(),
        _ => format!("[{}]", values.join(", ")),
    }
}

fn spec_from(folder: &Path, spec: &BotSpec) -> BotSpec {
    match spec.as_path().and_then(|path| seen_from(folder, path)) {
        Some(path) => spec.moved_to(&path),
        None => spec.clone(),
    }
}
