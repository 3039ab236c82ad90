//! Finds the bot that a spec names. Every command and the window go through this, and it starts nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rectangles_base::{Error, Result, Source, same_name, unknown};
use rectangles_sim::recipe::{RecipeFile, Registry, Tunables};

use super::bot::{Bot, BotKind};
use super::folder;
use super::limits::HostOptions;
use super::manifest::Manifest;
use super::naming::make_names_unique;
use super::program::Program;
use super::spec::{BotSpec, Target};

/// Bots in this folder are found by their names.
const LOCAL_FOLDER: &str = "bots";

#[derive(Clone, Default)]
pub struct Resolver {
    pub registry: Registry,
}

/// Where a spec leads.
enum Location {
    Command(Program),
    BuiltIn(RecipeFile),
    /// A file or folder in `./bots`, found by its name.
    Local(PathBuf),
    Path(PathBuf),
}

impl Resolver {
    pub fn new(registry: Registry) -> Self {
        Self { registry }
    }

    /// Every name that is a bot, in alphabetical order.
    pub fn names(&self) -> BTreeSet<String> {
        let built_in = self.registry.built_in_names().into_iter().map(str::to_owned);
        built_in.chain(local_bots().into_iter().map(|(name, _)| name)).collect()
    }

    pub fn find(&self, spec: &BotSpec) -> Result<Bot> {
        let mut bot = match self.locate(spec)? {
            Location::Command(program) => program_bot(spec, program),
            Location::BuiltIn(recipe) => recipe_bot(spec, recipe),
            Location::Local(path) | Location::Path(path) => self.read(spec, &folder::bot_file(&path)?)?,
        };
        if let Some(overrides) = spec.overrides() {
            let name = bot.name.clone();
            bot.apply_overrides(&name, overrides)?;
            bot.name = format!("{name}:{overrides}");
        }
        Ok(bot)
    }

    /// The bots for a match, built and with names that differ.
    pub fn find_all(&self, specs: &[BotSpec], host: HostOptions) -> Result<Vec<Bot>> {
        let mut bots = specs.iter().map(|spec| self.find(spec)).collect::<Result<Vec<_>>>()?;
        make_names_unique(&mut Vec::from_iter(&mut bots), &[]);
        for bot in &mut bots {
            bot.prepare(host)?;
        }
        Ok(bots)
    }

    /// A bot as it is shipped, whatever is in `./bots` or added to the registry. It is for the arena's own use.
    pub fn shipped(&self, name: &str) -> Bot {
        let recipe = self.registry.only_shipped().built_in_bot(name).expect("the arena asks only for shipped bots");
        recipe_bot(&BotSpec::parse(name), recipe)
    }

    /// The bots that a spec enters in a tournament: those in it if it is a folder of bots, and else itself.
    pub fn expand(&self, spec: &BotSpec) -> Result<Vec<BotSpec>> {
        match self.locate(spec) {
            Ok(Location::Path(path)) if spec.overrides().is_none() && folder::holds_many(&path) => self.bots_in(&path),
            _ => Ok(vec![spec.clone()]),
        }
    }

    /// The command lines that playing these bots would run, builds too. There are none for recipes.
    pub fn commands_of(&self, specs: &[BotSpec]) -> Result<Vec<String>> {
        let mut commands = Vec::new();
        for spec in specs {
            for entrant in self.expand(spec)? {
                let bot = self.find(&entrant)?;
                for line in bot.program().map(|program| program.command_lines()).unwrap_or_default() {
                    if !commands.contains(&line) {
                        commands.push(line);
                    }
                }
            }
        }
        Ok(commands)
    }

    /// The files that a bot is made of. For one that does not load, that is the file with the mistake.
    pub fn files_of(&self, spec: &BotSpec) -> Vec<PathBuf> {
        if let Ok(bot) = self.find(spec) {
            return bot.own_files();
        }
        match self.locate(spec) {
            Ok(Location::Local(path) | Location::Path(path)) => folder::bot_file(&path).into_iter().collect(),
            // A file that is missing now may be saved later.
            _ => spec.as_path().filter(|path| path.extension().is_some()).map(Path::to_owned).into_iter().collect(),
        }
    }

    fn locate(&self, spec: &BotSpec) -> Result<Location> {
        match spec.target() {
            Target::Command(line) => match Program::of_command(line) {
                Ok(program) => Ok(Location::Command(program)),
                Err(cause) => Err(Error::Input(format!("{spec}: {cause}"))),
            },
            Target::Path(path) => existing(path),
            Target::Name(name) => self.locate_name(name),
        }
    }

    fn locate_name(&self, name: &str) -> Result<Location> {
        if let Some((_, path)) = local_bots().into_iter().find(|(local, _)| same_name(local, name)) {
            return Ok(Location::Local(path));
        }
        if let Some(recipe) = self.registry.built_in_bot(name) {
            return Ok(Location::BuiltIn(recipe));
        }
        let path = Path::new(name);
        if path.exists() || path.extension().is_some() {
            return existing(path);
        }
        Err(Error::Input(unknown("bot", name, self.names()) + " `rectangles bots` lists them all."))
    }

    fn read(&self, spec: &BotSpec, file: &Path) -> Result<Bot> {
        if !folder::is_ron(file) {
            return Ok(program_bot(spec, Program::of_file(file)));
        }

        let source = Source::read(file)?;
        let root = source.root()?;
        let is_recipe = root.choice("kind of bot file", &["Recipe", "Manifest"])? == 0;
        let bot = if is_recipe {
            recipe_bot(spec, RecipeFile::read(root, &self.registry)?)
        } else {
            let Manifest { name, about, program } = Manifest::read(root, file.parent().unwrap_or(Path::new("")))?;
            new_bot(spec, name, about, BotKind::Program(Arc::new(program)))
        };
        Ok(Bot { file: Some(file.to_owned()), ..bot })
    }

    /// A script that a manifest beside it runs is entered only once.
    fn bots_in(&self, path: &Path) -> Result<Vec<BotSpec>> {
        let mut specs = Vec::new();
        let mut files_of_others = Vec::new();
        for candidate in folder::candidates(path) {
            let belongs_to_another = candidate.canonicalize().is_ok_and(|file| files_of_others.contains(&file));
            if belongs_to_another || folder::is_of_kind(&candidate, "Scenario") {
                continue;
            }
            let spec = BotSpec::of_path(&candidate);
            files_of_others.extend(self.files_of(&spec).iter().flat_map(|file| file.canonicalize()));
            specs.push(spec);
        }

        if specs.is_empty() {
            return Err(Error::in_file(
                path,
                "has no bots: no recipes, manifests, scripts or subfolders with a manifest",
            ));
        }
        Ok(specs)
    }
}

fn existing(path: &Path) -> Result<Location> {
    if path.exists() { Ok(Location::Path(path.to_owned())) } else { Err(Error::in_file(path, "there is no such file")) }
}

/// The bots in `./bots`, each with the name that finds it.
fn local_bots() -> Vec<(String, PathBuf)> {
    let with_name = |path: PathBuf| Some((path.file_stem()?.to_str()?.to_owned(), path));
    folder::candidates(Path::new(LOCAL_FOLDER)).into_iter().filter_map(with_name).collect()
}

fn recipe_bot(spec: &BotSpec, file: RecipeFile) -> Bot {
    new_bot(spec, file.name, file.about, BotKind::Recipe(Arc::new(file.recipe)))
}

fn program_bot(spec: &BotSpec, program: Program) -> Bot {
    new_bot(spec, None, String::new(), BotKind::Program(Arc::new(program)))
}

/// A bot whose file gives it no name is called as it was typed.
fn new_bot(spec: &BotSpec, name: Option<String>, about: String, kind: BotKind) -> Bot {
    let name = name.unwrap_or_else(|| spec.target().to_string());
    Bot { name, spec: spec.clone(), about, file: None, kind, version: None }
}
