//! Finds the bot that a spec names. Every command and the window go through this, and it starts nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rectangles_base::{Error, Result, Source, same_name, unknown};
use rectangles_sim::recipe::{Overrides, RecipeFile, Registry, Tunables};

use super::bot::{Bot, BotKind};
use super::cache::Cache;
use super::class::{self, Downloads, Item, Leaning, Role, list_in, survey};
use super::folder;
use super::limits::{HostOptions, Sandbox};
use super::manifest::Manifest;
use super::naming::make_names_unique;
use super::program::{Home, Kit, Program};
use super::spec::{BotSpec, Target};
use super::submission::{self, Room};

/// Bots in this folder are found by their names.
const LOCAL_FOLDER: &str = "bots";

#[derive(Clone, Default)]
pub struct Resolver {
    pub registry: Registry,
    /// What a submission is given if it lacks its kit.
    pub kits: &'static [Kit],
    pub cache: Cache,
    pub downloads: Downloads,
    /// The interpreter of Python bots, if one was chosen.
    pub python: Option<PathBuf>,
    /// The choice of sandbox that holds wherever a set-up makes none of its own.
    pub sandbox: Sandbox,
    pub memory_mb: Option<u32>,
}

/// Where a spec leads.
enum Location {
    Command(Program),
    BuiltIn(RecipeFile),
    /// A file or folder in `./bots`, found by its name.
    Local(PathBuf),
    Path(PathBuf),
    /// Something in a download, with its spec there.
    Member(BotSpec, class::Source),
}

impl Resolver {
    pub fn new(registry: Registry, kits: &'static [Kit]) -> Self {
        Self { registry, kits, ..Self::default() }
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
            Location::Local(path) | Location::Path(path) => self.read(spec, &path)?,
            Location::Member(member, source) => self.read_member(spec, &member, source)?,
        };
        match &mut bot.kind {
            BotKind::Program(program) => {
                let program = Arc::make_mut(program);
                program.kits = self.kits;
                program.python.clone_from(&self.python);
            }
            // A recipe is data, wherever it comes from.
            BotKind::Recipe(_) => bot.spec = bot.spec.listed(false),
        }
        if let Some(overrides) = spec.overrides() {
            let name = bot.name.clone();
            let (new_name, parameters) = overrides.take(BotSpec::NAME_KEY);
            if parameters != Overrides::default() && bot.program().is_some_and(|program| program.params.is_empty()) {
                return Err(Error::Input(format!(
                    "{name} has no parameters, so it cannot take `{parameters}`. A program needs a manifest for that. \
                     For a script, that is a file such as Manifest(command: {:?}, params: {{\"side\": 8}})",
                    spec.target().to_string()
                )));
            }
            bot.apply_overrides(&name, &parameters)?;
            bot.name =
                new_name.filter(|new| !new.is_empty()).map_or_else(|| format!("{name}:{overrides}"), str::to_owned);
        }
        Ok(bot)
    }

    /// The bots for a match, built and with names that differ.
    pub fn find_all(&self, specs: &[BotSpec], host: HostOptions) -> Result<Vec<Bot>> {
        let mut bots = specs.iter().map(|spec| self.find(spec)).collect::<Result<Vec<_>>>()?;
        self.prepare_all(&mut bots, host)?;
        Ok(bots)
    }

    /// Gives the bots of a match names that differ, and prepares each.
    pub fn prepare_all(&self, bots: &mut [Bot], host: HostOptions) -> Result<()> {
        make_names_unique(&mut Vec::from_iter(&mut *bots), &[]);
        for index in 0..bots.len() {
            let (earlier, rest) = bots.split_at_mut(index);
            self.prepare_after(&Vec::from_iter(&*earlier), &mut rest[0], host)?;
        }
        Ok(())
    }

    /// Prepares a bot, without repeating a build that an earlier one has run.
    pub fn prepare_after(&self, earlier: &[&Bot], bot: &mut Bot, host: HostOptions) -> Result<()> {
        let is_already_built = host.is_already_built || earlier.iter().any(|other| other.has_built(bot));
        self.prepare(bot, HostOptions { is_already_built, ..host })
    }

    /// Builds a bot, and makes sure that there is something to start.
    pub fn prepare(&self, bot: &mut Bot, host: HostOptions) -> Result<()> {
        bot.prepare(self.host_for(host), &self.cache)
    }

    /// The options that bots are really run with. `--sandbox` holds for all that a window opens later.
    pub fn host_for(&self, host: HostOptions) -> HostOptions {
        let is_decided_here = self.sandbox == Sandbox::All || host.sandbox == Sandbox::default();
        let sandbox = if is_decided_here { self.sandbox } else { host.sandbox };
        HostOptions { sandbox, memory_mb: host.memory_mb.or(self.memory_mb), ..host }
    }

    /// Deletes all else from a cache that only this program uses. Nothing may be building.
    pub fn keep_only_copies_of(&self, bots: &[&Bot]) {
        let folders: Vec<&Path> = bots.iter().filter_map(|bot| Some(&*bot.program()?.folder)).collect();
        self.cache.keep_only(&folders);
    }

    /// A bot as it is shipped, whatever is in `./bots` or added to the registry. It is for the arena's own use.
    pub fn shipped(&self, name: &str) -> Bot {
        let recipe = self.registry.only_shipped().built_in_bot(name).expect("the arena asks only for shipped bots");
        recipe_bot(&BotSpec::parse(name), recipe)
    }

    /// What these specs enter in a tournament: all that is in each folder of bots or download, and else the bot itself.
    pub fn expand(&self, specs: &[BotSpec]) -> Result<Vec<Item>> {
        let folders: Vec<&Path> = specs.iter().filter_map(BotSpec::as_path).filter(|path| path.is_dir()).collect();
        let mut items = Vec::new();
        for spec in specs {
            let parent = spec.as_path().and_then(Path::parent);
            let has_neighbours = folders.iter().filter(|folder| folder.parent() == parent).count() > 1;
            match self.list(spec, if has_neighbours { Leaning::One } else { Leaning::Many })? {
                Some(listed) => items.extend(listed),
                None => items.push(Item { spec: spec.clone(), role: Role::Entered }),
            }
        }
        Ok(items)
    }

    /// All that is in a folder of bots or a download, or `None` if the spec is one bot.
    pub fn list(&self, spec: &BotSpec, leaning: Leaning) -> Result<Option<Vec<Item>>> {
        let may_be_a_list = spec.overrides().is_none() && !spec.is_from_a_list();
        let Some(Ok(Location::Path(path))) = may_be_a_list.then(|| self.locate(spec)) else { return Ok(None) };
        let files_of = |entrant: &BotSpec| self.files_of(entrant);
        let items = match self.downloads.items(&path, &self.cache, &files_of)? {
            Some(items) => items,
            None if let Some(folder) = list_in(&path, leaning) => survey(&folder, &[], files_of),
            None => return Ok(None),
        };
        if items.iter().any(Item::is_entered) {
            return Ok(Some(items));
        }

        let mut message = "has no bots".to_owned();
        for Item { spec, role } in items {
            if let Role::LeftOut(reason) = role {
                message += &format!("\n{spec} {reason}");
            }
        }
        Err(Error::in_file(&path, message))
    }

    /// The command lines that playing these bots would run, builds too. There are none for recipes.
    pub fn commands_of(&self, specs: &[BotSpec]) -> Result<Vec<String>> {
        let mut commands = Vec::new();
        for entrant in self.expand(specs)?.iter().filter(|item| item.is_entered()) {
            let bot = match self.find(&entrant.spec) {
                Err(Error::Input(_)) if matches!(entrant.role, Role::Recognised) => continue,
                found => found?,
            };
            for line in bot.program().map(|program| program.command_lines()).unwrap_or_default() {
                if !commands.contains(&line) {
                    commands.push(line);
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
            Ok(Location::Local(path) | Location::Path(path)) => vec![folder::bot_file(&path).unwrap_or(path)],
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
            Target::Path(path) if path.exists() => Ok(Location::Path(path.clone())),
            Target::Path(path) => match self.downloads.member(path, &self.cache, &|entrant| self.files_of(entrant))? {
                Some((member, source)) => Ok(Location::Member(member, source)),
                None => existing(path),
            },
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
        let with_ending = ["py", "js", "cpp", "java", "ron"].map(|ending| path.with_extension(ending));
        if let Some(file) = with_ending.iter().find(|file| file.is_file()) {
            return Err(Error::Input(format!("there is no bot `{name}`; did you mean `{}`?", file.display())));
        }
        Err(Error::Input(unknown("bot", name, self.names()) + " `rectangles bots` lists them all."))
    }

    fn read(&self, spec: &BotSpec, path: &Path) -> Result<Bot> {
        if submission::is_archive(path) {
            let unpacked =
                submission::unpack(path, Room::FOR_A_BOT, &self.cache).map_err(|error| about(path, error))?;
            return Ok(Bot { file: Some(path.to_owned()), ..self.read_folder(spec, &unpacked.folder, path)? });
        }
        if path.is_dir() {
            return self.read_folder(spec, path, path);
        }
        if folder::is_ron(path) {
            return self.read_ron(spec, path, false);
        }
        if let Some(kind) = submission::wrong_kind(path) {
            return Err(Error::Input(format!("{} {kind}", path.display())));
        }
        if !submission::is_compiled(path) {
            return Ok(program_bot(spec, Program::of_file(path)));
        }
        let program = submission::of_source_file(path).map_err(|cause| Error::in_file(path, cause))?;
        Ok(program_bot(spec, program))
    }

    /// A person's bot is called as the course system calls them, whatever its own files say.
    fn read_member(&self, spec: &BotSpec, member: &BotSpec, source: class::Source) -> Result<Bot> {
        let shown = spec.as_path().unwrap_or(Path::new(""));
        let mut spec = spec.clone().listed(true);
        if let Some(person) = member.person() {
            spec = spec.of_person(person.clone());
        }
        let bot = match source {
            class::Source::Gathered(gathered) => {
                self.read_folder(&spec, &gathered.map_err(|cause| Error::in_file(shown, cause))?.folder, shown)?
            }
            class::Source::Loose(path) => self.read(&spec, &path).map_err(|error| shown_as(shown, &path, error))?,
        };
        Ok(Bot { name: member.title(), ..bot })
    }

    /// `shown` is what messages call the folder.
    fn read_folder(&self, spec: &BotSpec, folder: &Path, shown: &Path) -> Result<Bot> {
        let mut folder = folder.to_owned();
        if folder::bot_file(&folder).is_err() {
            if let Some(people) = class::people_in(&folder).filter(|&people| people > 1) {
                let cause = format!(
                    "is a download with the work of {people} people, and not one bot. `check` and `tournament` take it"
                );
                return Err(Error::in_file(shown, cause));
            }
            if submission::is_still_packed(&folder) {
                let gathered = submission::gather(&[(folder, PathBuf::new())], &self.cache);
                folder = gathered.map_err(|error| about(shown, error))?.folder;
            }
            folder = submission::inner_folder(&folder);
        }

        let read_ron = |file: &Path| self.read_ron(spec, file, true).map_err(|error| shown_as(shown, &folder, error));
        if let Ok(file) = folder::bot_file(&folder) {
            return read_ron(&file);
        }
        match (submission::of_folder(&folder), &folder::candidates(&folder)[..]) {
            (Ok(program), _) => Ok(program_bot(spec, program)),
            (Err(_), [only]) if folder::is_of_kind(only, "Recipe") => read_ron(only),
            (Err(cause), _) => Err(Error::in_file(shown, cause)),
        }
    }

    fn read_ron(&self, spec: &BotSpec, file: &Path, has_own_folder: bool) -> Result<Bot> {
        let source = Source::read(file)?;
        let root = source.root()?;
        let is_recipe = root.choice("kind of bot file", &["Recipe", "Manifest"])? == 0;
        if is_recipe {
            return Ok(Bot {
                file: Some(file.to_owned()),
                ..recipe_bot(spec, RecipeFile::read(root, &self.registry)?)
            });
        }

        let folder = file.parent().unwrap_or(Path::new(""));
        let Manifest { name, about, mut program } = Manifest::read(root, file)?;
        if has_own_folder || file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("bot")) {
            program.home = Home::own(folder);
        }
        Ok(Bot { file: Some(file.to_owned()), ..new_bot(spec, name, about, BotKind::Program(Arc::new(program))) })
    }
}

/// Names the file that a cause is about.
fn about(path: &Path, error: Error) -> Error {
    if let Error::Input(cause) = error { Error::in_file(path, cause) } else { error }
}

/// A message should name what the user knows, and not its copy in the cache.
fn shown_as(shown: &Path, real: &Path, error: Error) -> Error {
    match error {
        Error::Input(message) if !real.starts_with(shown) => {
            Error::Input(message.replace(&*real.to_string_lossy(), &shown.to_string_lossy()))
        }
        other => other,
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
    Bot { name, spec: spec.clone(), about, file: None, kind, served_recipe: None, version: None }
}
