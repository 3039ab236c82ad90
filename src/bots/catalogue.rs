//! Finds the bot that a word names: in `./bots`, in the program, or at a path.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::{Bot, Brain, name_repeats, recipe, split_overrides};
use crate::files::{Error, Result, Source, same_name, unknown};
use crate::sim::{Job, Recipe, Registry, Strategy};

pub(super) static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/bots");
const LOCAL_FOLDER: &str = "bots";

/// The text of a shipped recipe.
pub fn shipped_source(name: &str) -> Option<&'static str> {
    SHIPPED.files().find(|file| ron_stem(file.path()).is_some_and(|stem| same_name(stem, name)))?.contents_utf8()
}

fn ron_stem(path: &Path) -> Option<&str> {
    path.extension().filter(|extension| extension.eq_ignore_ascii_case("ron")).and(path.file_stem()?.to_str())
}

#[derive(Clone)]
pub struct Catalogue {
    pub registry: Registry,
}

impl Catalogue {
    pub fn new(registry: Registry) -> Self {
        Self { registry }
    }

    /// Every name that is a bot, in alphabetical order.
    pub fn names(&self) -> BTreeSet<String> {
        let local = local_files();
        let files = SHIPPED.files().map(|file| file.path()).chain(local.iter().map(PathBuf::as_path));
        let stages =
            self.registry.all().iter().filter(|strategy| strategy.job == Job::Stage).map(|strategy| strategy.name);
        files.filter_map(ron_stem).chain(stages).map(str::to_owned).collect()
    }

    /// The bots for a match or a tournament, with repeated names numbered.
    pub fn find_all(&self, specs: &[String]) -> Result<Vec<Bot>> {
        let mut bots = specs.iter().map(|spec| self.find(spec)).collect::<Result<Vec<_>>>()?;
        name_repeats(&mut bots);
        Ok(bots)
    }

    pub fn find(&self, spec: &str) -> Result<Bot> {
        let (word, overrides) = split_overrides(spec);
        let mut bot = self.find_plain(word)?;
        if let Some(overrides) = overrides {
            bot.apply_overrides(overrides)?;
            bot.name += &spec[word.len()..];
            bot.spec = spec.to_owned();
        }
        Ok(bot)
    }

    fn find_plain(&self, word: &str) -> Result<Bot> {
        let path = Path::new(word);
        let stage = |strategies: &[Arc<Strategy>]| {
            let strategy =
                strategies.iter().rfind(|strategy| strategy.job == Job::Stage && same_name(strategy.name, word))?;
            let brain = Brain::Recipe(Arc::new(Recipe::of_stage(strategy)));
            Some(Bot {
                name: word.to_owned(),
                spec: word.to_owned(),
                about: strategy.about.to_owned(),
                file: None,
                brain,
            })
        };
        if let Some(file) =
            local_files().into_iter().find(|file| ron_stem(file).is_some_and(|stem| same_name(stem, word)))
        {
            self.read(word, &Source::read(&file)?, Some(&file), &self.registry)
        } else if let Some(bot) = stage(self.registry.added()) {
            Ok(bot)
        } else if let Some(text) = shipped_source(word) {
            self.read(word, &Source::new(format!("{word}.ron"), text), None, &self.registry.only_shipped())
        } else if let Some(bot) = stage(self.registry.all()) {
            Ok(bot)
        } else if ron_stem(path).is_some() {
            self.read(word, &Source::read(path)?, Some(path), &self.registry)
        } else {
            Err(Error::Input(unknown("bot", word, self.names()) + " `rectangles bots` lists them all."))
        }
    }

    fn read(&self, word: &str, source: &Source, file: Option<&Path>, registry: &Registry) -> Result<Bot> {
        let root = source.root()?;
        root.choice("kind of bot file", &["Recipe"])?;
        let fields = root.file_fields(&[&["name", "about"], recipe::FIELDS].concat())?;
        let brain = Brain::Recipe(Arc::new(recipe::read(&fields, registry)?));
        Ok(Bot {
            name: fields.read("name", |name| name.string())?.unwrap_or_else(|| word.to_owned()),
            spec: word.to_owned(),
            about: fields.read("about", |about| about.string())?.unwrap_or_default(),
            file: file.map(Path::to_owned),
            brain,
        })
    }
}

fn local_files() -> Vec<PathBuf> {
    let entries = Path::new(LOCAL_FOLDER).read_dir().into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}
