//! Finds the bot that a word names: in `./bots`, in the program, or at a path.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::outside::manifest;
use super::{Bot, Brain, Program, folder, name_repeats, recipe, split_overrides};
use crate::files::{Error, Result, Source, same_name, unknown};
use crate::sim::{Job, Recipe, Registry, Strategy};

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/bots");
const LOCAL_FOLDER: &str = "bots";

/// The text of a shipped recipe.
pub(super) fn shipped_source(name: &str) -> Option<&'static str> {
    SHIPPED.files().find(|file| ron_stem(file.path()).is_some_and(|stem| same_name(stem, name)))?.contents_utf8()
}

pub(super) fn ron_stem(path: &Path) -> Option<&str> {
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
        let shipped = SHIPPED.files().filter_map(|file| ron_stem(file.path()));
        let stages =
            self.registry.all().iter().filter(|strategy| strategy.job == Job::Stage).map(|strategy| strategy.name);
        shipped.chain(stages).map(str::to_owned).chain(local_bots().into_iter().map(|(name, _)| name)).collect()
    }

    /// The bots for a match, built and with repeated names numbered.
    pub fn find_all(&self, specs: &[String]) -> Result<Vec<Bot>> {
        let mut bots = specs.iter().map(|spec| self.find(spec)).collect::<Result<Vec<_>>>()?;
        name_repeats(&mut bots);
        bots.iter().try_for_each(Bot::prepare)?;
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

    /// The files that a bot is made of. For one that does not load, that is the file with the mistake.
    pub fn files_of(&self, spec: &str) -> Vec<PathBuf> {
        let word = split_overrides(spec).0;
        self.find_plain(word).map(|bot| bot.own_files()).unwrap_or_else(|_| {
            let path =
                local_bots().into_iter().find(|(name, _)| same_name(name, word)).map_or(word.into(), |(_, path)| path);
            Vec::from_iter(folder::bot_file(&path).ok().filter(|file| file.extension().is_some()))
        })
    }

    fn find_plain(&self, word: &str) -> Result<Bot> {
        let bot = |about: &str, brain| Bot {
            name: word.to_owned(),
            spec: word.to_owned(),
            about: about.to_owned(),
            file: None,
            brain,
        };
        let stage = |strategies: &[Arc<Strategy>]| {
            let strategy =
                strategies.iter().rfind(|strategy| strategy.job == Job::Stage && same_name(strategy.name, word))?;
            Some(bot(strategy.about, Brain::Recipe(Arc::new(Recipe::of_stage(strategy)))))
        };
        let at_path = |path: &Path| match folder::bot_file(path)? {
            file if ron_stem(&file).is_some() => self.read(word, &Source::read(&file)?, Some(&file), &self.registry),
            file => Ok(bot("", Brain::Program(Arc::new(Program::of_file(&file))))),
        };
        let path = Path::new(word);
        if let Some(line) = word.strip_prefix("cmd:") {
            let program = Program::of_command(line).map_err(|cause| Error::Input(format!("{word}: {cause}")))?;
            Ok(bot("", Brain::Program(Arc::new(program))))
        } else if let Some((_, file)) = local_bots().into_iter().find(|(name, _)| same_name(name, word)) {
            at_path(&file)
        } else if let Some(bot) = stage(self.registry.added()) {
            Ok(bot)
        } else if let Some(text) = shipped_source(word) {
            self.read(word, &Source::new(format!("{word}.ron"), text), None, &self.registry.only_shipped())
        } else if let Some(bot) = stage(self.registry.all()) {
            Ok(bot)
        } else if path.exists() {
            at_path(path)
        } else if path.extension().is_some() || path.components().count() > 1 {
            Err(Error::in_file(path, "there is no such file"))
        } else {
            Err(Error::Input(unknown("bot", word, self.names()) + " `rectangles bots` lists them all."))
        }
    }

    fn read(&self, word: &str, source: &Source, file: Option<&Path>, registry: &Registry) -> Result<Bot> {
        let root = source.root()?;
        let is_recipe = root.choice("kind of bot file", &["Recipe", "Manifest"])? == 0;
        let fields = root.file_fields(
            &[&["name", "about"][..], if is_recipe { recipe::FIELDS } else { manifest::FIELDS }].concat(),
        )?;
        let brain = if is_recipe {
            Brain::Recipe(Arc::new(recipe::read(&fields, registry)?))
        } else {
            Brain::Program(Arc::new(manifest::read(&fields, file.and_then(Path::parent).unwrap_or(Path::new("")))?))
        };
        Ok(Bot {
            name: fields.read("name", |name| name.string())?.unwrap_or_else(|| word.to_owned()),
            spec: word.to_owned(),
            about: fields.read("about", |about| about.string())?.unwrap_or_default(),
            file: file.map(Path::to_owned),
            brain,
        })
    }
}

/// The bots in `./bots`, each with the name that finds it.
fn local_bots() -> Vec<(String, PathBuf)> {
    let named = |path: PathBuf| Some((path.file_stem()?.to_str()?.to_owned(), path));
    folder::candidates(Path::new(LOCAL_FOLDER)).into_iter().filter_map(named).collect()
}
