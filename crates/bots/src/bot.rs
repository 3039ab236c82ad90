//! A bot that has been found and read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rectangles_base::{Error, Notice, Result, seen_from};
use rectangles_sim::recipe::{Recipe, Slot, Tunables};

use super::cache::Cache;
use super::data_files::DataFiles;
use super::data_version::DataVersion;
use super::external::{build, launcher, usage};
use super::folder::is_ron;
use super::limits::{Clock, HostOptions};
use super::program::{Program, extension};
use super::sources::{code_in, used_files};
use super::spec::BotSpec;
use super::submission::{Installed, fingerprint_of_copy, install, needs_a_copy};
use super::version::{Snapshot, recipe_fingerprint};
use super::{manifest, python};

#[derive(Clone)]
pub struct Bot {
    /// What tables call it.
    pub name: String,
    /// What enters it on a command line in the current folder.
    pub spec: BotSpec,
    pub about: String,
    /// Its recipe, manifest or zip, unless it is built in or has none.
    pub file: Option<PathBuf>,
    pub kind: BotKind,
    /// The recipe that its program serves, if it is an uploaded one.
    pub(super) served_recipe: Option<Arc<Recipe>>,
    /// An outside bot has one once it is prepared.
    pub(super) version: Option<Arc<Version>>,
}

/// An outside bot as it was before it first ran.
pub(super) struct Version {
    fingerprint: String,
    /// Its code and its data, if it runs where they are. `None` if it runs from a copy.
    in_place: Option<(Snapshot, Arc<DataVersion>)>,
    /// As it was found, which a copy has since replaced.
    found: Arc<Program>,
}

#[derive(Clone)]
pub enum BotKind {
    Recipe(Arc<Recipe>),
    Program(Arc<Program>),
}

impl Bot {
    pub fn program(&self) -> Option<&Arc<Program>> {
        match &self.kind {
            BotKind::Recipe(_) => None,
            BotKind::Program(program) => Some(program),
        }
    }

    /// Its recipe, also if a program serves that.
    pub fn recipe(&self) -> Option<&Arc<Recipe>> {
        match &self.kind {
            BotKind::Recipe(recipe) => Some(recipe),
            BotKind::Program(_) => self.served_recipe.as_ref(),
        }
    }

    /// Whether the copy that it plays from, if it has one, is still whole. If not, it must be found and prepared again.
    pub fn is_intact(&self) -> bool {
        self.program().and_then(|program| program.copy.as_ref()).is_none_or(|copy| copy.is_intact())
    }

    /// Builds an outside bot, makes sure that there is something to start, and notes which version it is.
    pub(super) fn prepare(&mut self, host: HostOptions, cache: &Cache) -> Result<()> {
        let Some(found) = self.program().cloned() else { return Ok(()) };
        let conditions = host.conditions(self.spec.is_handed_in());
        let is_confined = conditions.sandbox_memory_mb.is_some();
        if conditions.clock == Clock::Cpu && !is_confined && !usage::is_available() {
            return Err(Error::Failed(
                "--clock cpu needs Linux, with its list of a process's children in /proc".to_owned(),
            ));
        }
        if host.memory_mb.is_some() && !is_confined && !self.spec.is_from_a_list() {
            Notice::Warning.tell(format!("--memory-mb holds for {} only if you add --sandbox", self.name));
        }

        let python = host.python.map(Path::to_owned).or_else(|| found.python.clone());
        let mut program = Program { conditions, python, ..Program::clone(&found) };
        // It is found once, so that no match is played with another.
        if program.python.is_none() && extension(Path::new(&program.words[0])) == "py" {
            program.python = python::find();
        }
        let version = if is_confined || needs_a_copy(&program) {
            let Installed { program: copy, fingerprint } = install(&self.name, &program, host, cache)?;
            program = copy;
            Version { fingerprint, in_place: None, found }
        } else {
            let code = self.build_in_place(&program, host)?;
            let data = DataVersion::read(&program.folder, DataFiles::of(&program, &used_files(&program)), cache);
            let fingerprint = format!("{}-{}", code.fingerprint(&program), data.fingerprint);
            Version { fingerprint, in_place: Some((code, Arc::new(data))), found }
        };
        launcher::check(&program).map_err(|error| error.about(&self.name))?;
        self.kind = BotKind::Program(Arc::new(program));
        self.version = Some(Arc::new(version));
        Ok(())
    }

    /// Returns its files as they were built.
    fn build_in_place(&self, program: &Program, host: HostOptions) -> Result<Snapshot> {
        let before = Snapshot::of(used_files(program));
        let Some(words) = program.build.as_ref().filter(|_| !host.is_already_built) else { return Ok(before) };
        Notice::Note.tell(format!("Building {}.", self.name));
        let run_build = || build(&self.name, program, words, host).map_err(|error| error.about(&self.name));
        run_build()?;
        // The compiler may have read a source before it was saved.
        if before.check().is_err() {
            run_build()?;
        }
        Ok(Snapshot::of(used_files(program)))
    }

    /// Whether preparing this bot ran the other's build too, and its files have not been saved since.
    pub(super) fn has_built(&self, other: &Self) -> bool {
        let (Some(own), Some(others), Some((code, _))) = (self.program(), other.program(), self.in_place()) else {
            return false;
        };
        own.folder == others.folder && own.build == others.build && code.check() == Ok(0)
    }

    /// Fails if an outside bot's files are no longer what was prepared. Otherwise it gives a count that rises whenever
    /// its code is saved, so two equal counts show that only the prepared version ran in between.
    pub fn check_unchanged(&self) -> Result<u64> {
        let Some((code, data)) = self.in_place() else { return Ok(0) };
        let changed = |file: &Path, advice: &str| {
            Error::Failed(format!(
                "{} changed while it was playing ({} was saved), so the run stops here. \
                 Every match that was counted is of the version from before{advice}",
                self.name,
                file.display()
            ))
        };
        if let Some(file) = data.edited_file() {
            return Err(changed(&file, ". If the bot writes that file itself, delete it before the next run"));
        }
        code.check().map_err(|file| changed(file, ""))
    }

    /// A hash of all that decides how it plays. An outside bot must have been prepared.
    pub fn fingerprint(&self) -> String {
        match self.recipe() {
            Some(recipe) => recipe_fingerprint(recipe),
            None => self.version.as_ref().map(|version| version.fingerprint.clone()).unwrap_or_default(),
        }
    }

    /// Whether it plays from a copy or from memory, and its files now say something else.
    pub fn differs_from(&self, found_now: &Self) -> bool {
        match (&self.version, self.program(), found_now.program()) {
            (Some(version), Some(own), Some(program)) if version.in_place.is_none() => {
                fingerprint_of_copy(program, own.conditions).is_none_or(|now| now != version.fingerprint)
            }
            (Some(version), _, Some(program)) => *program != version.found,
            _ => self.fingerprint() != found_now.fingerprint(),
        }
    }

    /// Its recipe, manifest or zip, and its code.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.file.clone());
        if let Some(program) = self.program_as_found() {
            files.extend(used_files(program));
            if program.home.is_own {
                files.extend(code_in(&program.folder));
            }
        }
        files
    }

    /// A folder with a `bot.ron` holds nothing but that bot.
    pub(super) fn has_named_manifest(&self) -> bool {
        let file = self.file.as_deref().filter(|file| is_ron(file));
        file.and_then(Path::file_stem).is_some_and(|stem| stem.eq_ignore_ascii_case("bot"))
    }

    pub(super) fn in_place(&self) -> Option<&(Snapshot, Arc<DataVersion>)> {
        self.version.as_ref()?.in_place.as_ref()
    }

    pub(super) fn program_as_found(&self) -> Option<&Arc<Program>> {
        self.version.as_ref().map(|version| &version.found).or(self.program())
    }

    /// The text of a file in `folder` that plays the same, with every parameter spelled out.
    pub fn to_ron(&self, folder: &Path) -> String {
        match &self.kind {
            BotKind::Recipe(recipe) => recipe.to_ron(&self.about),
            BotKind::Program(program) => {
                let found = self.program_as_found().unwrap_or(program);
                let runs_in = seen_from(folder, &found.folder).unwrap_or_else(|| found.folder.clone());
                manifest::write(
                    &Program { params: program.params.clone(), ..Program::clone(found) },
                    &self.about,
                    &runs_in,
                )
            }
        }
    }
}

impl Tunables for Bot {
    fn has_dropped(&self, key: &str) -> bool {
        self.recipe().is_some_and(|recipe| recipe.has_dropped(key))
    }

    fn slots(&mut self) -> Vec<Slot<'_>> {
        match &mut self.kind {
            BotKind::Recipe(recipe) => Arc::make_mut(recipe).slots(),
            BotKind::Program(program) => {
                let params = Arc::make_mut(program).params.iter_mut();
                params.map(|param| Slot::number(&param.name, param.spec, &mut param.value)).collect()
            }
        }
    }
}
